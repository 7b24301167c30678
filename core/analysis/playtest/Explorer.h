#pragma once

#include "core/analysis/playtest/Scorekeeper.h"

namespace garrison {

/// Something for the bot to go and do.
struct Errand {
    enum class Aim { Explore, SetOff, Kill, Leave };

    Aim aim = Aim::Explore;
    NavPoint spot;
    EntityId entity; ///< What to set off or kill.
    int sample = kNone; ///< The ground to explore.
};

/// The bot's memory of where it has been and what it has tried, and its choice of what to do next.
class Explorer {
public:
    struct Stroll {
        Vec3 to;
        std::optional<double> yaw;
    };

    Explorer(const Territory& territory, const PlaytestOptions& options, const Scorekeeper& scorekeeper);

    /// If so, it does only what the way there needs.
    bool makesForAnExit() const { return !m_territory.exits.empty(); }
    bool hasLeft() const { return m_hasLeft; }

    void record(const Frame& frame, std::span<const Event> events);
    /// Takes the ground a short walk around the bot as explored.
    void lookAround(const Frame& frame, const Body& bot);
    bool hasExplored(int sample) const { return m_seen[sample] == Ground::Explored; }

    /// About the nearest thing that is new. Failing that, what a death has undone and the way on may depend on.
    /// A drop is left until nothing else remains, and a boss fight is not left while it is getting anywhere.
    std::optional<Errand> choose(const Frame& frame, const Body& bot, Random& random) const;
    /// Empty if the bot cannot walk to anywhere that reaches the target, or has given it up.
    std::optional<Errand> errandToKill(const Frame& frame, const Body& bot, const Body& target) const;
    /// To kill the enemy that an errand has just set off, if that has to die. It may go again if the bot walks off.
    std::optional<Errand> followUp(const Frame& frame, const Body& bot, const Errand& errand) const;
    bool isStillWorthDoing(const Frame& frame, const Errand& errand) const;
    /// The errand is over, whether or not it worked.
    void close(const Errand& errand);
    void shun(EntityId entity, int untilFrame) { m_notes[entity].shunnedUntil = untilFrame; }
    bool isShunned(EntityId entity, int now) const { return now < m_notes[entity].shunnedUntil; }

    /// Whether waiting may bring something new: a wave, a delayed call, or an enemy that has to die and is out of
    /// reach.
    bool isExpectingMore(const Frame& frame) const;
    /// The last frame in which the run got anywhere that it had not been.
    int lastProgress() const { return m_lastProgress; }
    /// Somewhere near, and no drop away, to stroll to while it waits.
    Stroll strollFrom(const Frame& frame, const Body& bot, Random& random) const;

    /// Whether it has been to an exit, and into every part of the level in which it missed some ground.
    bool hasOnlyLeftCornersBehind(const Frame& frame) const;
    void describeGround(BotRun& run) const;
    /// The names of the shut doors that the bot can walk up to, and that have unexplored ground behind them.
    Array<std::string> doorsInTheWay(const Frame& frame) const;

private:
    enum class Urgency { NewThings, WayOn, LastResort };
    enum class Ground : char { Unseen, Explored, GivenUp };

    struct Note {
        bool isDone = false; ///< It has fired, died or been visited at some time in the run.
        int attempts = 0; ///< Since the bot last respawned.
        int shunnedUntil = kNever;
    };

    std::optional<Errand> errandFor(const Frame& frame, const Body& bot, EntityId entity, Urgency urgency) const;
    std::optional<Errand> errandToSetOff(const Frame& frame, const Body& bot, EntityId entity, Urgency urgency) const;
    std::optional<Errand> nearestErrand(const Frame& frame, const Body& bot, Urgency urgency, bool mayDrop,
                                        Random& random) const;
    std::optional<Errand> dashThroughClosingDoor(const Frame& frame, const Body& bot) const;
    const Body* bossAtHand(const Frame& frame) const;
    bool leadsOn(const Frame& frame, EntityId entity) const;

    const Territory& m_territory;
    const World& m_world;
    const WalkableGround& m_ground;
    const Scorekeeper& m_scorekeeper;
    float m_attackRange;
    Array<Ground> m_seen; ///< By sample.
    ById<EntityId, Note> m_notes;
    int m_lookedFrom = kNone;
    int m_lastProgress = 0;
    bool m_hasLeft = false;
};

/// Where a player stands on its navmesh, even before its first step. Not set if it is off the navmesh.
NavPoint footingOf(const Frame& frame, const Body& player);

} // namespace garrison
