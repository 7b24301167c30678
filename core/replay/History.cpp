#include "core/replay/History.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <set>

namespace garrison {

namespace {

bool endsWithTable(const Array<Track::ThreatEntry>& past, std::span<const Threat> table)
{
    if (past.empty() || past.back().target == kNone)
        return table.empty();
    const auto start = std::ranges::find_if(
        past.rbegin(), past.rend(), [&](const Track::ThreatEntry& entry) { return entry.frame != past.back().frame; });
    return std::equal(start.base(), past.end(), table.begin(), table.end(),
                      [](const Track::ThreatEntry& was, const Threat& is) {
                          return was.target == is.target && was.threat == is.threat;
                      });
}

void noteThreats(Track& track, int frame, std::span<const Threat> table)
{
    if (endsWithTable(track.threats, table))
        return;
    if (table.empty())
        track.threats.push_back({.frame = frame});
    for (const Threat& entry : table)
        track.threats.push_back({frame, entry.target, entry.threat});
}

template <typename T>
void dropAfter(Array<T>& items, int frame)
{
    items.erase(std::ranges::upper_bound(items, frame, {}, &T::frame), items.end());
}

/// Keeps those that are still in force then, and gives the rest's memory back.
template <typename T>
void dropBefore(Array<T>& items, int frame)
{
    if (const auto later = std::ranges::upper_bound(items, frame, {}, &T::frame); later != items.begin())
        items = {std::ranges::lower_bound(items, std::prev(later)->frame, {}, &T::frame), items.end()};
}

template <typename T>
std::size_t bytesOf(const Array<T>& items)
{
    return items.capacity() * sizeof(T);
}

} // namespace

float FrameSample::totalMs() const
{
    return std::accumulate(times.begin(), times.end(), 0.0f);
}

History::History(const World& world, int firstFrame, Recall recall)
    : m_recall(recall)
    , m_firstFrame(firstFrame)
    , m_lastFrame(firstFrame - 1)
{
    meet(world);
}

void History::meet(const World& world)
{
    m_tracks.setCount(std::max(m_tracks.count(), world.entities.count()));
    m_characters.clear();
    for (const EntityId entity : world.entities.ids()) {
        if (world.has(entity, Trait::Character))
            m_characters.push_back(entity);
    }
}

void History::append(const World& world, const State& state, std::span<const Event> events, const FrameCounts& counts,
                     const SystemTimes& times)
{
    ++m_lastFrame;
    if (m_recall == Recall::Brief)
        return keepLatestOf(events);
    if (std::ranges::count(events, EventKind::Added, &Event::kind) > 0 || m_tracks.count() < world.entities.count())
        meet(world);
    FrameSample sample{.digest = digestOf(world, state, events),
                       .live = state.enemies.count(),
                       .queued = state.spawnQueue.count(),
                       .counts = counts,
                       .times = times};
    for (const Event& event : events) {
        if (event.kind == EventKind::Spawned)
            sample.spawnCostMs += static_cast<float>(world.types[world.entities[event.who].type].authored.spawnCostMs);
    }
    extendTracks(world, state, sample);
    m_events.insert(m_events.end(), events.begin(), events.end());
    m_samples.push_back(sample);
}

void History::keepLatestOf(std::span<const Event> events)
{
    // Thinning out only when the array is full, and then leaving it half empty, makes this cheap for each event.
    if (m_events.size() + events.size() > m_events.capacity()) {
        std::set<std::pair<EventKind, EntityId>> seen;
        Array<Event> latest;
        for (auto event = m_events.rbegin(); event != m_events.rend(); ++event) {
            if (seen.emplace(event->kind, event->who).second)
                latest.push_back(*event);
        }
        m_events.assign(latest.rbegin(), latest.rend());
        m_events.reserve(2 * (m_events.size() + events.size()));
    }
    m_events.insert(m_events.end(), events.begin(), events.end());
}

void History::extendTracks(const World& world, const State& state, FrameSample& sample)
{
    for (const EntityId entity : m_characters) {
        Track& track = m_tracks[entity];
        const Body* body = state.bodyOf(entity);
        const Track::Stretch was = track.stretches.empty() ? Track::Stretch() : track.stretches.back();
        if (!body && !was.alive)
            continue;
        const bool isEnemy = body && body->role == Role::Enemy;
        const Track::Stretch is{state.frame, body ? body->target : kNone, body != nullptr,
                                isEnemy && state.isStuck(*body)};
        if (is.alive != was.alive || is.target != was.target || is.stuck != was.stuck)
            track.stretches.push_back(is);
        if (is.stuck && !was.stuck && sample.stuck == kNone)
            sample.stuck = entity;
        if (body)
            track.deeds.note(world, state, *body);
        noteThreats(track, state.frame, isEnemy ? state.threatsOf(world, *body) : std::span<const Threat>());
    }
}

std::uint64_t History::digestOf(const World& world, const State& state, std::span<const Event> events)
{
    std::uint64_t sum = m_likeness.of(world, state);
    for (const Event& event : events) {
        sum += mixBits(mixBits(m_likeness.keyOf(event.who) + static_cast<std::uint64_t>(event.kind))
                       + m_likeness.keyOf(event.other()));
    }
    return sum;
}

void History::forgetAfter(int frame)
{
    if (frame >= lastFrame())
        return;
    assert(m_recall == Recall::Whole);
    m_lastFrame = frame;
    m_samples.setCount(frame + 1 - m_firstFrame);
    dropAfter(m_events, frame);
    for (Track& track : m_tracks) {
        dropAfter(track.stretches, frame);
        dropAfter(track.threats, frame);
        track.deeds.forgetAfter(frame);
    }
}

void History::forgetBefore(int frame)
{
    assert(m_recall == Recall::Whole && frame >= m_firstFrame && frame <= m_lastFrame);
    m_samples = {m_samples.begin() + (frame - m_firstFrame), m_samples.end()};
    m_firstFrame = frame;
    m_events = {std::ranges::lower_bound(m_events, frame, {}, &Event::frame), m_events.end()};
    for (Track& track : m_tracks) {
        dropBefore(track.stretches, frame);
        dropBefore(track.threats, frame);
        track.deeds.forgetBefore(frame);
    }
}

std::span<const Event> History::eventsBetween(int first, int last) const
{
    const auto begin = std::ranges::lower_bound(m_events, first, {}, &Event::frame);
    return {begin, std::ranges::upper_bound(begin, m_events.end(), last, {}, &Event::frame)};
}

const Event* History::latest(EventKind kind, EntityId who, int frame) const
{
    const std::span<const Event> past = eventsBetween(0, frame);
    const auto found = std::find_if(past.rbegin(), past.rend(),
                                    [&](const Event& event) { return event.kind == kind && event.who == who; });
    return found == past.rend() ? nullptr : &*found;
}

const Track& History::trackOf(EntityId entity) const
{
    static const Track kEmpty;
    return m_tracks.has(entity) ? m_tracks[entity] : kEmpty;
}

std::size_t History::byteSize() const
{
    std::size_t bytes = bytesOf(m_samples) + bytesOf(m_events) + bytesOf(m_tracks);
    for (const Track& track : m_tracks)
        bytes += bytesOf(track.stretches) + bytesOf(track.threats) + track.deeds.byteSize();
    return bytes;
}

std::optional<int> firstDifference(const History& a, const History& b)
{
    for (int frame = std::max(a.firstFrame(), b.firstFrame()); frame <= std::min(a.lastFrame(), b.lastFrame());
         ++frame) {
        if (a.sampleOf(frame).digest != b.sampleOf(frame).digest)
            return frame;
    }
    return std::nullopt;
}

} // namespace garrison
