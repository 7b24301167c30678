#pragma once

#include "core/ai/Frame.h"
#include "core/analysis/playtest/Playtest.h"
#include "core/analysis/playtest/Territory.h"

#include <map>

namespace garrison {

/// Watches a run frame by frame, and writes down how it went.
class Scorekeeper {
public:
    Scorekeeper(const Territory& territory, BotRun& run);

    void record(const Frame& frame, std::span<const Event> events);
    void finish(const State& last);

    /// Whether the bot has seen a placer's enemy, or traded a hit with it.
    bool hasMet(EntityId placer) const { return m_isMet[placer] != 0; }
    /// How often the bot has died in an enemy's encounter.
    int deathsAgainst(EntityId entity) const;
    /// Whether the bots have died so often in an enemy's encounter that they are let off the rest of it.
    bool isWaived(EntityId placer) const;

private:
    /// Its index in BotRun::encounters, which gains it if need be.
    int encounterOf(EntityId placer);
    bool isPlacer(EntityId entity) const;
    void recordEvent(const Frame& frame, const Event& event);
    void recordDeath(const Frame& frame, const Event& event);
    void countEnemies(const Frame& frame);
    void inspectEnemies(const Frame& frame);

    const Territory& m_territory;
    const World& m_world;
    BotRun& m_run;
    ById<EntityId, char> m_isMet;
    ById<EntityId, int> m_stuckLooks; ///< How many looks in a row have found it stuck. It stops at the one that counts.
    ById<EntityId, int> m_encounters; ///< kNone until asked for.
    ById<EntityId, char> m_isAlerted;
    ById<EntityId, char> m_isKilled;
    /// It was killed before a death in another encounter, so to fight it again is no part of what its own costs.
    ById<EntityId, char> m_isBeaten;
    std::map<EntityId, std::map<int, float>> m_wounds; ///< By bot and encounter, since that bot was last whole.
    Array<int> m_fighters; ///< By encounter, in this frame.
    std::int64_t m_liveFrames = 0;
};

} // namespace garrison
