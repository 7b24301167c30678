#include "core/analysis/playtest/Scorekeeper.h"

#include "core/ai/Questions.h"

#include <algorithm>
#include <utility>

namespace garrison {

Scorekeeper::Scorekeeper(const Territory& territory, BotRun& run)
    : m_territory(territory)
    , m_world(*territory.world)
    , m_run(run)
{
    for (ById<EntityId, char>* flags : {&m_isMet, &m_isAlerted, &m_isKilled, &m_isBeaten})
        flags->fill(m_world.entities.count());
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

bool Scorekeeper::isWaived(EntityId placer) const
{
    return std::ranges::count(m_run.gaveUpOn, m_territory.encounterOf[placer]) > 0;
}

void Scorekeeper::record(const Frame& frame, std::span<const Event> events)
{
    constexpr int kFramesBetweenLooks = 15;
    if (frame.now() % kFramesPerSecond == 0)
        m_run.pacing.push_back({.position = m_world.level->toWorld(frame.positionOf(m_territory.players.front()))});
    for (const Event& event : events)
        recordEvent(frame, event);
    countEnemies(frame);
    if (frame.now() % kFramesBetweenLooks == 0)
        inspectEnemies(frame);
}

void Scorekeeper::recordEvent(const Frame& frame, const Event& event)
{
    const bool isOnBot = m_territory.isBot(event.who);
    if (isOnBot && event.kind == EventKind::Healed
        && event.health >= m_world.types[m_world.entities[event.who].type].health)
        m_wounds.erase(event.who);
    if ((event.kind != EventKind::Damaged && event.kind != EventKind::Died)
        || (!isOnBot && !m_territory.isBot(event.by)))
        return;
    if (isOnBot && event.kind == EventKind::Died)
        return recordDeath(frame, event);
    const EntityId enemy = isOnBot ? event.by : event.who;
    const int encounter = isPlacer(enemy) ? encounterOf(enemy) : kNone;
    EncounterScore nobody;
    EncounterScore& score = encounter != kNone && !m_isBeaten[enemy] ? m_run.encounters[encounter] : nobody;
    if (encounter != kNone)
        m_isMet[enemy] = 1;

    if (isOnBot) {
        for (float* total :
             {&score.damageTaken, &m_run.damageTaken, &m_run.pacing.back().damage, &m_wounds[event.who][encounter]})
            *total += event.amount;
    } else if (event.kind == EventKind::Died && encounter != kNone && !isWaived(enemy)) {
        ++score.kills;
        ++m_run.kills;
        m_isKilled[enemy] = 1;
    }
}

/// The last blow may be a stray one, so a death goes to the encounter that took the most health.
void Scorekeeper::recordDeath(const Frame& frame, const Event& event)
{
    const std::map<int, float> wounds = std::exchange(m_wounds[event.who], {});
    const auto worst = std::ranges::max_element(wounds, {}, &std::pair<const int, float>::second);
    const int encounter = worst == wounds.end() ? kNone : worst->first;
    m_run.deaths.push_back({event.by == kNone ? "" : m_world.nameOf(event.by), event.frame,
                            m_world.level->toWorld(frame.positionOf(event.who)),
                            encounter == kNone ? "" : m_run.encounters[encounter].name});
    if (encounter == kNone)
        return;
    constexpr int kMostDeathsEach = 10;
    if (++m_run.encounters[encounter].deaths == kMostDeathsEach * m_run.players)
        m_run.gaveUpOn.push_back(m_run.encounters[encounter].name);
    for (const EntityId placer : m_world.entities.ids())
        m_isBeaten[placer] = m_isBeaten[placer] || (m_isKilled[placer] && m_encounters[placer] != encounter);
}

void Scorekeeper::countEnemies(const Frame& frame)
{
    std::ranges::fill(m_fighters, 0);
    int fighting = 0;
    for (const BodyId index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        if (enemy.target == kNone || !m_territory.isBot(enemy.target))
            continue;
        const int encounter = encounterOf(enemy.entity);
        EncounterScore& score = m_run.encounters[encounter];
        m_fighters.setCount(m_run.encounters.count());
        score.frames += m_fighters[encounter]++ == 0 && !m_isBeaten[enemy.entity] ? 1 : 0;
        score.alerted += std::exchange(m_isAlerted[enemy.entity], 1) ? 0 : 1;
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
    const Body* bot = frame.state.bodyOf(m_territory.players.front());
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

void Scorekeeper::finish(const State& last)
{
    // One that has killed the bot, has never been beaten and is still after it is a fight that was left unfinished.
    for (const BodyId id :
         m_run.ending == Ending::Finished && m_territory.exits.empty() ? last.enemies : Array<BodyId>()) {
        const Body& enemy = last.bodies[id];
        if (m_territory.isBot(enemy.target) && !m_isKilled[enemy.entity] && deathsAgainst(enemy.entity) > 0
            && !isWaived(enemy.entity))
            m_run.gaveUpOn.push_back(m_territory.encounterOf[enemy.entity]);
    }
    m_run.averageLive = static_cast<float>(static_cast<double>(m_liveFrames) / std::max(1, m_run.frames));
    for (const EntityId entity : m_world.entities.ids()) {
        if (isPlacer(entity) && !m_isMet[entity] && m_territory.progression.state.entities[entity].enabled)
            m_run.neverMet.push_back(m_world.nameOf(entity));
    }
}

} // namespace garrison
