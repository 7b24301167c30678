#include "core/ai/triggers/Waves.h"

#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/triggers/Calls.h"

namespace garrison {

namespace {

bool isUnderWay(const EntityState& spawner)
{
    return spawner.status == Status::Running || spawner.status == Status::Pausing;
}

void deliverAll(const Frame& frame, std::span<const Edge> edges)
{
    for (const Edge& edge : edges)
        deliverNow(frame, edge, frame.workspace.cause.instigator);
}

void startNextWave(const Frame& frame, EntityId spawner)
{
    int& wave = frame.state.entities[spawner].wave;
    setStatus(frame, spawner, Status::Running);
    if (wave == frame.world.entities[spawner].waveCount)
        return;
    frame.report({.kind = EventKind::WaveStarted, .who = spawner, .wave = ++wave});
    deliverAll(frame, frame.world.wiring.ofWave(spawner, wave));
}

bool isWaveOver(const Frame& frame, std::span<const Edge> wave)
{
    bool isOver = true;
    for (const Edge& edge : wave) {
        // One that was reset or enabled in mid-wave would be waited for and never come.
        if (frame.state.entities[edge.to].status == Status::Idle)
            deliverAll(frame, {&edge, 1});
        isOver = isOver && frame.state.countsAsDead(frame.world, edge.to);
    }
    return isOver;
}

} // namespace

void startWaves(const Frame& frame, EntityId spawner)
{
    EntityState& state = frame.state.entities[spawner];
    if (isUnderWay(state) || state.firedAt == frame.now())
        return;
    state.wave = 0;
    deliverAll(frame, frame.world.wiring.from(spawner, Moment::WavesBegin));
    startNextWave(frame, spawner);
}

void advanceWaves(const Frame& frame, EntityId spawner)
{
    const EntityState& state = frame.state.entities[spawner];
    // All that it does goes back to the call that started it.
    const Because started(frame, state.cause);
    if (state.status == Status::Running && isWaveOver(frame, frame.world.wiring.ofWave(spawner, state.wave))) {
        setStatus(frame, spawner,
                  state.wave == frame.world.entities[spawner].waveCount ? Status::Done : Status::Pausing);
        if (state.status == Status::Done) {
            deliverAll(frame, frame.world.wiring.from(spawner, Moment::WavesEnd));
            fire(frame, spawner, state.cause.instigator);
        }
    }
    if (state.status == Status::Pausing
        && frame.now() >= state.changedAt + framesIn(frame.world.fields<WaveSpawner>(spawner).pause))
        startNextWave(frame, spawner);
}

void stopWaves(const Frame& frame, EntityId spawner)
{
    if (!isUnderWay(frame.state.entities[spawner]))
        return;
    setStatus(frame, spawner, Status::Idle);
    deliverAll(frame, frame.world.wiring.from(spawner, Moment::WavesEnd));
}

} // namespace garrison
