#include "core/analysis/reports/ground/Presence.h"

#include "core/ai/Questions.h"

#include <algorithm>

namespace garrison {

namespace {

/// A condition on where the player stands, asked of the stand-in as it is now.
using Condition = std::function<bool()>;

/// Traces one condition that starts something, and a wider one that keeps it going, over the samples near them.
class PresenceTracer {
public:
    PresenceTracer(StandIn& standIn, const WalkableGround& ground, EntityId volume, Condition starts, Condition keeps)
        : m_standIn(standIn)
        , m_ground(ground)
        , m_volume(volume)
        , m_starts(std::move(starts))
        , m_keeps(std::move(keeps))
    {
        const Volume* shape = volume == kNone ? nullptr : &standIn.frame().world.fields<Volume>(volume);
        m_isThin = shape
            && (shape->shape == Shape::Sphere ? 2 * shape->radius : std::min(shape->size.x, shape->size.z))
                < 1.5 * ground.spacing();
    }

    Presence trace(const Array<int>& nearby, std::span<const int> firstSamples)
    {
        Presence presence;
        if (nearby.empty())
            return presence;
        m_first = nearby.front();
        m_marks.fill(nearby.back() - m_first + 1);
        Array<int> fresh;
        for (const int sample : nearby) {
            m_standIn.stand({spotIn(sample), m_ground[sample].spot.cell});
            if (m_keeps())
                mark(sample, m_starts() ? kStarts | kKeeps | kLasts : kKeeps);
            if (has(sample, kStarts))
                presence.starting.push_back(sample);
        }
        for (const int sample : nearby) {
            const bool isArrival = std::ranges::count(firstSamples, sample) > 0
                || std::ranges::any_of(m_ground[sample].previous, [&](int from) { return !has(from, kKeeps); });
            if (isArrival && isMargin(sample))
                mark(fresh[fresh.add(sample)], kFresh);
        }
        spreadOverMargin(fresh, kFresh);
        presence.lasting = spreadOverMargin(presence.starting, kLasts);
        std::ranges::sort(presence.lasting);
        findPassages(presence);
        return presence;
    }

private:
    static constexpr int kStarts = 1;
    static constexpr int kKeeps = 2;
    static constexpr int kLasts = 4;
    static constexpr int kFresh = 8; ///< The player can get here without having started it.

    bool has(int sample, int flag) const
    {
        return sample >= m_first && sample - m_first < m_marks.count() && (m_marks[sample - m_first] & flag) != 0;
    }
    void mark(int sample, int flags) { m_marks[sample - m_first] |= static_cast<std::uint8_t>(flags); }
    bool isMargin(int sample) const { return has(sample, kKeeps) && !has(sample, kStarts); }

    /// A tripwire may pass between the samples' own spots, so those beside it step onto it.
    Vec3 spotIn(int sample) const
    {
        const NavPoint spot = m_ground[sample].spot;
        if (!m_isThin)
            return spot.position;
        const Vec3 inside =
            atHeight(clampIntoVolume(m_standIn.frame().world, m_volume, flat(spot.position)), spot.position.y);
        const bool isNear = glm::distance(inside, spot.position) < 0.75f * m_ground.spacing();
        return isNear && m_standIn.nav().canWalkStraight(spot, inside) ? inside : spot.position;
    }

    Array<int> spreadOverMargin(Array<int> samples, int flag)
    {
        for (int i = 0; i < samples.count(); ++i) {
            for (const int next : m_ground[samples[i]].next) {
                if (isMargin(next) && !has(next, flag))
                    mark(samples[samples.add(next)], flag);
            }
        }
        return samples;
    }

    /// Halves the step until it has the first point at which the condition is `wanted`.
    Passage passage(int from, int to, const Condition& condition, bool wanted)
    {
        Vec3 before = spotIn(from);
        Vec3 after = spotIn(to);
        for (int i = 0; i < 4; ++i) {
            const Vec3 middle = (before + after) / 2.0f;
            m_standIn.stand({middle});
            (condition() == wanted ? after : before) = middle;
        }
        return {from, to, after};
    }

    void findPassages(Presence& presence)
    {
        for (const int sample : presence.starting) {
            for (const int from : m_ground[sample].previous) {
                if (!has(from, kKeeps) || has(from, kFresh))
                    presence.entries.push_back(passage(from, sample, m_starts, true));
            }
        }
        for (const int sample : presence.lasting) {
            for (const int to : m_ground[sample].next) {
                if (!has(to, kKeeps))
                    presence.exits.push_back(passage(sample, to, m_keeps, false));
            }
        }
    }

    StandIn& m_standIn;
    const WalkableGround& m_ground;
    EntityId m_volume;
    bool m_isThin;
    Condition m_starts;
    Condition m_keeps;
    int m_first = 0;
    Array<std::uint8_t> m_marks; ///< By sample, from m_first.
};

Array<int> samplesAroundVolume(const World& world, const WalkableGround& ground, EntityId volume)
{
    const Bounds bounds = world.boundsOfVolume(volume);
    return ground.around(flat(bounds.centre()), glm::length(flat(bounds.size())) / 2);
}

} // namespace

bool isSetOffByPlayer(const Placer& placer)
{
    return placer.trigger == Trigger::Distance || placer.trigger == Trigger::Volume;
}

Presence presenceOfPlacer(StandIn& standIn, const WalkableGround& ground, std::span<const int> starts, EntityId placer)
{
    const Frame& frame = standIn.frame();
    const Placer& fields = frame.world.fields<Placer>(placer);
    const Placed& placed = frame.world.entities[placer];
    const EntityId volume = fields.trigger == Trigger::Volume ? placed.volume : kNone;
    Array<int> nearby;
    if (volume != kNone) {
        nearby = samplesAroundVolume(frame.world, ground, volume);
    } else if (fields.trigger == Trigger::Distance) {
        const auto range = static_cast<float>(std::max(fields.spawnRange, fields.resolvedDespawnRange()));
        const bool followsPlayer = placed.reference == standIn.player().entity;
        nearby = ground.around(flat(referencePointOf(frame, placer)), followsPlayer ? kInfinity : range);
    }
    const auto spawns = [&] { return checkSpawnTrigger(frame, placer).holds(); };
    const auto keeps = [&] { return checkKeepTrigger(frame, placer).holds(); };
    return PresenceTracer(standIn, ground, volume, spawns, keeps).trace(nearby, starts);
}

Presence presenceInVolume(StandIn& standIn, const WalkableGround& ground, EntityId volume)
{
    const Frame& frame = standIn.frame();
    const auto isInside = [&] { return frame.world.volumeContains(volume, frame.middleOf(standIn.player())); };
    return PresenceTracer(standIn, ground, volume, isInside, isInside)
        .trace(samplesAroundVolume(frame.world, ground, volume), {});
}

} // namespace garrison
