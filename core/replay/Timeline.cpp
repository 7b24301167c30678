#include "core/replay/Timeline.h"

#include <algorithm>
#include <chrono>

namespace garrison {

namespace {

constexpr std::size_t kMostRetraces = 64;
constexpr KeyframeLimits kBriefKeyframes{.mostBytes = std::size_t{8} << 20U};

} // namespace

Timeline::Timeline(std::shared_ptr<const World> world, Scenario scenario, KeyframeLimits limits)
    : Timeline(Script(std::move(world), std::move(scenario)), limits)
{
}

Timeline::Timeline(Script script, KeyframeLimits limits)
    : m_script(std::move(script))
    , m_recorder(m_script.start())
    , m_present(m_script.start())
    , m_history(m_present.world(), m_present.state().frame + 1)
    , m_keyframes(m_present.state(), limits)
{
}

Timeline Timeline::endingAt(std::shared_ptr<const World> world, Scenario scenario, int frame)
{
    Timeline timeline(std::move(world), std::move(scenario), kBriefKeyframes);
    timeline.m_history = History(timeline.world(), timeline.firstFrame(), Recall::Brief);
    timeline.seek(frame);
    return timeline;
}

std::unique_ptr<Timeline> Timeline::fork() const
{
    auto copy = std::make_unique<Timeline>(Timeline(m_script, {}));
    copy->m_partsAt = m_partsAt;
    copy->m_recorder.state() = m_recorder.state();
    copy->m_present.state() = m_present.state();
    copy->m_present.meet(copy->m_recorder.state());
    copy->m_trace = m_trace;
    copy->m_history = m_history;
    copy->m_keyframes = m_keyframes;
    // Setting the navmeshes up would otherwise be measured as part of the next frame.
    for (int agent = 0; agent < sharedWorld()->navGraphs.count(); ++agent)
        copy->m_recorder.query().nav(agent);
    return copy;
}

void Timeline::recordNext()
{
    using Clock = std::chrono::steady_clock;
    std::array<Clock::time_point, kSystemCount + 1> starts{};
    const Hooks hooks{
        .onSystem = [&starts](System system) { starts[static_cast<std::size_t>(system)] = Clock::now(); }};
    const std::span<const Event> events = m_script.advance(m_recorder, hooks);
    if (!m_partsAt && m_script.hasParted(m_recorder))
        m_partsAt = m_recorder.state().frame;

    SystemTimes times{};
    for (std::size_t i = 0; i < kSystemCount; ++i)
        times[i] = std::chrono::duration<float, std::milli>(starts[i + 1] - starts[i]).count();
    if (std::ranges::count(events, EventKind::Added, &Event::kind) > 0)
        m_present.meet(m_recorder.state());
    m_history.append(m_recorder.world(), m_recorder.state(), events, m_recorder.counts(), times);
    m_keyframes.offer(m_recorder.state());
}

void Timeline::seek(int frame)
{
    if (m_retraces.size() > kMostRetraces)
        m_retraces.clear();
    while (m_history.lastFrame() < frame)
        recordNext();
    const State& keyframe = m_keyframes.before(frame - tracedFrames());
    if (frame < this->frame() || keyframe.frame > this->frame())
        replayFrom(keyframe, frame);
    else
        runPresentTo(frame);
}

void Timeline::replayFrom(const State& keyframe, int frame)
{
    m_present.state() = keyframe;
    m_present.query();
    m_trace = {};
    runPresentTo(frame);
}

void Timeline::runPresentTo(int frame)
{
    for (int next = this->frame() + 1; next <= frame; ++next)
        m_script.advance(m_present, {.trace = next > frame - tracedFrames() ? &m_trace : nullptr});
}

Simulation& Timeline::asideBefore(int frame)
{
    if (!m_aside)
        m_aside.emplace(sharedWorld());
    m_aside->state() = m_keyframes.before(frame - 1);
    return *m_aside;
}

void Timeline::rewrite(Scenario scenario)
{
    const std::optional<int> changed = firstChangedFrame(this->scenario(), scenario);
    if (!changed || *changed < firstFrame()) {
        *this = Timeline(sharedWorld(), std::move(scenario));
        return;
    }
    const int lastKept = *changed - 1;
    m_script.rewrite(std::move(scenario));
    if (lastKept >= m_history.lastFrame())
        return;

    m_retraces.clear();
    m_partsAt = m_partsAt > lastKept ? std::nullopt : m_partsAt;
    m_history.forgetAfter(lastKept);
    m_keyframes.forgetAfter(lastKept);
    if (frame() > lastKept)
        seek(lastKept);
    m_recorder.state() = frame() == lastKept ? state() : m_keyframes.before(lastKept);
    while (m_recorder.state().frame < lastKept)
        m_script.advance(m_recorder);
}

void Timeline::forgetOlderHalf()
{
    const int first = m_keyframes.before(std::min((firstFrame() + m_history.lastFrame()) / 2, frame() - 1)).frame + 1;
    m_keyframes.forgetBefore(first - 1);
    m_history.forgetBefore(first);
}

std::span<const Event> Timeline::eventsIn(int frame)
{
    if (m_history.recall() == Recall::Whole)
        return m_history.eventsBetween(frame, frame);
    const auto [entry, isNew] = m_eventsRunAgain.try_emplace(frame);
    if (isNew) {
        Simulation& again = asideBefore(frame);
        std::span<const Event> events;
        while (again.state().frame < frame)
            events = m_script.advance(again);
        entry->second.assign(events.begin(), events.end());
    }
    return entry->second;
}

const ThinkRecord* Timeline::thinkOf(EntityId placer) const
{
    const Body* enemy = state().bodyOf(placer);
    const auto found = m_trace.thinks.find(placer);
    if (!enemy || found == m_trace.thinks.end())
        return nullptr;
    // An older record is there or not according to the way that the present was reached.
    const ThinkRecord& record = found->second;
    return record.frame == state().mindOf(*enemy).lastThink && record.frame > frame() - tracedFrames() ? &record
                                                                                                       : nullptr;
}

const MarkupRanking* Timeline::markupChoiceOf(EntityId placer)
{
    const Body* enemy = state().bodyOf(placer);
    const EntityId set = query().givenMarkupSetOf(placer);
    if (!enemy || set == kNone)
        return nullptr;
    const int interval = framesIn(world().fields<MarkupSet>(set).interval);
    // It asks at its first think after it is due, or as it spawns.
    const int due = std::clamp(state().mindOf(*enemy).askMarkupAt - interval, enemy->bornAt, frame());
    const int asked = std::min(frame(), due + world().settings().thinkFrames);
    const std::optional<MarkupRanking>& choice = retrace(placer, due, asked).markup;
    return choice ? &*choice : nullptr;
}

const Retrace& Timeline::retrace(EntityId character, int first, int last)
{
    const auto [entry, isNew] = m_retraces.try_emplace({character, first, last});
    Retrace& found = entry->second;
    if (!isNew)
        return found;
    Simulation& again = asideBefore(first);
    Trace trace{.only = character};
    const State& past = again.state();
    const auto moveNow = [&]() -> const MovePlan* {
        const Body* body = past.bodyOf(character);
        const int move = body ? past.mindOf(*body).manoeuvre.move : kNone;
        return move == kNone ? nullptr : &world().behaviours[body->behaviour].moves[move];
    };
    while (last == kNever ? past.frame < first || (past.frame < frame() && moveNow()) : past.frame < last) {
        found.moveBefore = moveNow();
        m_script.advance(again, {.trace = past.frame + 1 >= first ? &trace : nullptr});
    }
    const auto take = [character](auto& records, auto& into) {
        if (const auto record = records.find(character); record != records.end())
            into = std::move(record->second);
    };
    found.lastFrame = past.frame;
    take(trace.thinks, found.think);
    take(trace.markup, found.markup);
    take(trace.misses, found.miss);
    take(trace.noises, found.noise);
    take(trace.hits, found.hits);
    return found;
}

} // namespace garrison
