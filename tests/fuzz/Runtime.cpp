// The header is skipped, or the checksum would turn away every input that the fuzzer has changed.

#include "core/ai/Simulation.h"
#include "core/runtime/file/Envelope.h"
#include "core/runtime/file/RuntimeFile.h"
#include "tests/fuzz/Fuzz.h"

void garrison::fuzz::tryInput(std::string_view bytes)
{
    const auto level = decodeRuntimeBody(bytes.substr(std::min(bytes.size(), Envelope::kHeaderSize)));
    if (!level)
        return;
    const World& world = *level->world;
    for (int agent = 0; agent < world.navGraphs.count(); ++agent) {
        const NavView view = world.authoredNav(agent);
        for (const Placed& entity : world.entities)
            Pathfinder().findPath(view, world.entities[EntityId(0)].position, entity.position);
    }
    Simulation simulation(level->world);
    for (int frame = 0; frame < kFramesPerSecond; ++frame)
        simulation.step();
}

GARRISON_FUZZER
