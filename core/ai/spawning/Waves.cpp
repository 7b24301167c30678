#include "core/ai/spawning/Waves.h"

#include "core/ai/Bodies.h"
#include "core/ai/spawning/Placers.h"
#include "core/ai/spawning/Verbs.h"
#include "core/ai/spawning/Wiring.h"

namespace garrison {

namespace {

bool isUnderWay(const EntityState& spawner)
{
    return spawner.status == Status::Running || spawner.status == Status::Pausing;
}

void tellDoors(const Frame& frame, int spawner, Verb verb)
{
    for (const int door : frame.world.entities[spawner].members)
        applyVerb(frame, door, verb, kNone);
}

void startNextWave(const Frame& frame, int spawner)
{
    const auto& waves = frame.world.entities[spawner].waves;
    int& wave = frame.state.entities[spawner].wave;
    setStatus(frame, spawner, Status::Running);
    if (wave == waves.count())
        return;
    frame.report({.kind = EventKind::WaveStarted, .who = spawner, .index = ++wave});
    for (const int placer : waves[wave - 1])
        callPlacer(frame, placer);
}

bool isWaveOver(const Frame& frame, std::span<const int> wave)
{
    bool isOver = true;
    for (const int placer : wave) {
        // One that was reset or enabled in mid-wave would be waited for and never come.
        if (frame.state.entities[placer].status == Status::Idle)
            callPlacer(frame, placer);
        isOver = isOver && frame.state.countsAsDead(frame.world, placer);
    }
    return isOver;
}

} // namespace

void startWaves(const Frame& frame, int spawner, int instigator)
{
    EntityState& state = frame.state.entities[spawner];
    if (isUnderWay(state) || state.firedAt == frame.now())
        return;
    state.instigator = instigator;
    state.wave = 0;
    tellDoors(frame, spawner, Verb::Shut);
    startNextWave(frame, spawner);
}

void advanceWaves(const Frame& frame, int spawner)
{
    const EntityState& state = frame.state.entities[spawner];
    const auto& waves = frame.world.entities[spawner].waves;
    if (state.status == Status::Running && (waves.empty() || isWaveOver(frame, waves[state.wave - 1]))) {
        setStatus(frame, spawner, state.wave == waves.count() ? Status::Done : Status::Pausing);
        if (state.status == Status::Done) {
            tellDoors(frame, spawner, Verb::Call);
            fire(frame, spawner, state.instigator);
        }
    }
    if (state.status == Status::Pausing
        && frame.now() >= state.changedAt + framesIn(frame.world.fields<WaveSpawner>(spawner).pause))
        startNextWave(frame, spawner);
}

void stopWaves(const Frame& frame, int spawner)
{
    if (!isUnderWay(frame.state.entities[spawner]))
        return;
    setStatus(frame, spawner, Status::Idle);
    tellDoors(frame, spawner, Verb::Call);
}

} // namespace garrison
