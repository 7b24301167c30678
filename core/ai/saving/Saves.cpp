#include "core/ai/Saves.h"

#include "core/ai/Frame.h"
#include "core/ai/saving/Soundness.h"
#include "core/base/Hash.h"

#include <cstring>

namespace garrison {

namespace {

/// The counters follow it, and then each array with its length in bytes in front.
struct SaveHeader {
    std::array<char, 8> magic{'G', 'R', 'S', 'N', 'S', 'T', 'A', '\n'};
    std::uint64_t fingerprint = 0;
    std::uint64_t hash = 0;
};

using PartSize = std::uint32_t;

} // namespace

std::uint64_t fingerprintOf(const World& world)
{
    assert(world.authoredCount == world.entities.count());
    Hash hash;
    hash.add(GARRISON_VERSION).addValue(int{sizeof(Body)}).addValue(int{sizeof(Mind)}).addValue(world.factions.count());
    hash.addValue(world.settings().maxThreats).addValue(world.settings().thinkFrames).addValue(world.mostAbilities);
    for (const EntityId entity : world.entities.ids()) {
        const Placed& placed = world.entities[entity];
        hash.add(world.authored(entity).id).addValue(placed.kind).addValue(placed.position).addValue(placed.type);
        hash.addValue(placed.obstacle).addValue(placed.points.count()).addValue(placed.waveCount);
        hash.addValue(placed.route).addValue(static_cast<int>(world.wiring.from(entity).size()));
    }
    for (const BodyType& type : world.types) {
        hash.addValue(type.agent).addValue(type.targetPoints.count());
    }
    for (const Behaviour& behaviour : world.behaviours)
        hash.addValue(behaviour.abilities.count()).addValue(behaviour.moves.count());
    for (const auto& graph : world.navGraphs)
        hash.add(std::as_bytes(std::span(graph->corners))).addValue(graph->links.count());
    return hash.value();
}

std::size_t writeSave(const State& state, std::uint64_t fingerprint, std::span<std::byte> buffer)
{
    std::size_t size = sizeof(SaveHeader) + sizeof(Counters);
    state.forEachPart([&](std::span<const std::byte> part) { size += sizeof(PartSize) + part.size(); });
    if (size > buffer.size())
        return size;

    auto end = buffer.begin();
    const auto put = [&](const auto& value) { end = std::ranges::copy(std::as_bytes(std::span(&value, 1)), end).out; };
    put(SaveHeader{.fingerprint = fingerprint, .hash = state.hashValue()});
    put(static_cast<const Counters&>(state));
    state.forEachPart([&](std::span<const std::byte> part) {
        put(static_cast<PartSize>(part.size()));
        end = std::copy(part.begin(), part.end(), end);
    });
    return size;
}

std::vector<std::byte> saveOf(const State& state, std::uint64_t fingerprint)
{
    std::vector<std::byte> bytes(writeSave(state, fingerprint, {}));
    writeSave(state, fingerprint, bytes);
    return bytes;
}

std::uint64_t hashInSave(std::span<const std::byte> bytes)
{
    assert(bytes.size() >= sizeof(SaveHeader));
    SaveHeader header;
    std::memcpy(&header, bytes.data(), sizeof header);
    return header.hash;
}

static Result<> readSave(std::span<const std::byte> bytes, std::uint64_t fingerprint, State& state)
{
    bool isWhole = true;
    const auto take = [&](void* to, std::size_t size) {
        isWhole = isWhole && size <= bytes.size();
        if (isWhole && size > 0) {
            std::memcpy(to, bytes.data(), size);
            bytes = bytes.subspan(size);
        }
    };
    SaveHeader header;
    take(&header, sizeof header);
    if (!isWhole || header.magic != SaveHeader().magic)
        return fail("is not a Garrison save");
    if (header.fingerprint != fingerprint)
        return fail("is from another release, or another export of the level");

    take(static_cast<Counters*>(&state), sizeof(Counters));
    State::forEachArray(state, [&](auto& array) {
        PartSize size = 0;
        take(&size, sizeof size);
        isWhole = isWhole && size <= bytes.size() && size % sizeof *array.data() == 0;
        array.resize(isWhole ? size / sizeof *array.data() : 0);
        take(array.data(), size);
    });
    if (!isWhole || !bytes.empty() || state.entitiesInUse != state.entities.count()
        || state.obstaclesInUse != state.obstacles.count())
        return fail("is damaged: its parts do not fit its length");
    return state.hashValue() == header.hash ? Result<>() : fail("is damaged: its checksum does not match");
}

Result<> restoreSave(Simulation& simulation, std::span<const std::byte> bytes, std::uint64_t fingerprint, State& spare)
{
    if (Result<> read = readSave(bytes, fingerprint, spare); !read)
        return read;
    if (!canBeFollowed(simulation, spare))
        return fail("is damaged: its entities do not fit the level");
    std::swap(simulation.state(), spare);
    const Result<> sound = checkSoundness(simulation);
    if (sound)
        return {};
    std::swap(simulation.state(), spare);
    simulation.query();
    return failIn("is damaged", sound.error());
}

} // namespace garrison
