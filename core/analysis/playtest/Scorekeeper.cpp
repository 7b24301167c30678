#include "core/analysis/playtest/Scorekeeper.h"

#include "core/ai/Questions.h"

#include <algorithm>

namespace garrison {

Scorekeeper::Scorekeeper(const Territory& territory, BotRun& run)
    : m_territory(territory)
    , m_world(*territory.world)
    , m_run(run)
{
    m_isMet.fill(m_world.entities.count());
    m_stuckLooks.fill(m_world.entities.count());
    m_encounters.fill(m_world.entities.count(), kNone);
}

bool Scorekeeper::isPlacer(EntityId entity) const
{
    return entity != kNone && m_world.entities[entity].kind == Kind::Placer;
}

int Scorekeeper::encounterOf(EntityId placer)
{
    if (m_encounters[placer] == kNone) {
        const std::string& name = m_territory.encounterOf[placer];
        const auto known = std::ranges::find(m_run.encounters, name, &EncounterScore::name);
        m_encounters[placer] = known == m_run.encounters.end() ? m_run.encounters.add({name})
                                                               : static_cast<int>(known - m_run.encounters.begin());
    }
    return m_encounters[placer];
}

int Scorekeeper::deathsAgainst(EntityId entity) const
{
    const auto score = std::ranges::find(m_run.encounters, m_territory.encounterOf[entity], &EncounterScore::name);
    return score == m_run.encounters.end() ? 0 : score->deaths;
}

void Scorekeeper::record(const Frame& frame, std::span<const Event> events)
{
    constexpr int kFramesBetweenLooks = 15;
    if (frame.now() % kFramesPerSecond == 0)
        m_run.pacing.push_back({.position = m_world.level->toWorld(frame.positionOf(m_territory.player()))});
    for (const Event& event : events)
        recordEvent(frame, event);
    countEnemies(frame);
    if (frame.now() % kFramesBetweenLooks == 0)
        inspectEnemies(frame);
}

void Scorekeeper::recordEvent(const Frame& frame, const Event& event)
{
    const EntityId bot = m_territory.player();
    if ((event.kind != EventKind::Damaged && event.kind != EventKind::Died) || (event.who != bot && event.by != bot))
        return;
    const EntityId enemy = event.who == bot ? event.by : event.who;
    EncounterScore nobody;
    EncounterScore& score = isPlacer(enemy) ? m_run.encounters[encounterOf(enemy)] : nobody;
    if (isPlacer(enemy))
        m_isMet[enemy] = 1;

    if (event.who != bot) {
        const int kills = event.kind == EventKind::Died && isPlacer(enemy) ? 1 : 0;
        score.kills += kills;
        m_run.kills += kills;
    } else if (event.kind == EventKind::Damaged) {
        for (float* total : {&score.damageTaken, &m_run.damageTaken, &m_run.pacing.back().damage})
            *total += event.amount;
    } else {
        m_mostDeaths = std::max(m_mostDeaths, ++score.deaths);
        const Vec3 place = frame.state.bodies[frame.state.entities[bot].body].position;
        m_run.deaths.push_back(
            {enemy == kNone ? "" : m_world.nameOf(enemy), event.frame, m_world.level->toWorld(place)});
    }
}

void Scorekeeper::countEnemies(const Frame& frame)
{
    std::ranges::fill(m_fighters, 0);
    int fighting = 0;
    for (const BodyId index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        if (enemy.target != m_territory.player())
            continue;
        const int encounter = encounterOf(enemy.entity);
        m_fighters.setCount(m_run.encounters.count());
        m_run.encounters[encounter].frames += m_fighters[encounter]++ == 0 ? 1 : 0;
        ++fighting;
    }
    const int live = frame.state.enemies.count();
    m_liveFrames += live;
    m_run.peakLive = std::max(m_run.peakLive, live);
    Pace& pace = m_run.pacing.back();
    pace.live = std::max(pace.live, live);
    if (fighting > pace.fighting) {
        pace.fighting = fighting;
        pace.encounter = static_cast<int>(std::ranges::max_element(m_fighters) - m_fighters.begin());
    }
}

void Scorekeeper::inspectEnemies(const Frame& frame)
{
    constexpr float kMeetingRange = 50; // metres
    constexpr int kLooksToBeSure = 3; // One that is just getting free of a crowd can look stuck for a moment.
    const Body* bot = frame.state.bodyOf(m_territory.player());
    for (const BodyId index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        if (bot && !m_isMet[enemy.entity] && glm::distance(bot->position, enemy.position) < kMeetingRange)
            m_isMet[enemy.entity] = isInSight(frame, {frame.eyeOf(*bot), frame.eyeOf(enemy)}) ? 1 : 0;
        int& looks = m_stuckLooks[enemy.entity];
        if (looks == kLooksToBeSure)
            continue;
        looks = frame.state.isStuck(enemy) ? looks + 1 : 0;
        if (looks == kLooksToBeSure)
            m_run.stuck.push_back({m_world.nameOf(enemy.entity), frame.now(), m_world.level->toWorld(enemy.position)});
    }
}

void Scorekeeper::finish()
{
    m_run.averageLive = static_cast<float>(static_cast<double>(m_liveFrames) / std::max(1, m_run.frames));
    for (const EntityId entity : m_world.entities.ids()) {
        if (isPlacer(entity) && !m_isMet[entity] && m_territory.progression.state.entities[entity].enabled)
            m_run.neverMet.push_back(m_world.nameOf(entity));
    }
}

} // namespace garrison
