#include "core/import/WorldLoader.h"

#include "core/import/Import.h"
#include "core/import/NavMeshLoader.h"

#include <algorithm>

namespace garrison {

namespace {

/// Of the players and the enemies that are placed, those who do more than walk.
Array<Agent> leapingAgentsOf(const Layout& layout)
{
    Array<Agent> agents;
    const auto add = [&](const CharacterFields* character) {
        if (!character || agilityOf(*character) == Agility())
            return;
        const Agent agent{agentSizeOf(*character, layout.settings.nav), agilityOf(*character)};
        if (std::ranges::count(agents, agent) == 0)
            agents.push_back(agent);
    };
    const Definitions definitions = layout.allDefinitions();
    for (const Entity& entity : layout.entities) {
        add(entity.as<Player>());
        if (const Placer* placer = entity.as<Placer>())
            add(findNamed(definitions.enemyTypes, placer->enemy));
    }
    return agents;
}

} // namespace

Result<std::shared_ptr<const Level>> WorldLoader::level(const LevelSource& source, const Progress& progress)
{
    std::unique_lock lock(m_mutex);
    if (m_level && m_source == source)
        return m_level;
    const int timesForgotten = m_timesForgotten;
    lock.unlock();

    auto loaded = loadLevel(source, progress);
    if (!loaded)
        return fail(loaded.error());
    auto shared = std::make_shared<const Level>(std::move(*loaded));
    lock.lock();
    // A file that changed while it was being read may have been read too early.
    if (timesForgotten == m_timesForgotten) {
        m_source = source;
        m_level = shared;
    }
    return shared;
}

Result<std::shared_ptr<const World>> WorldLoader::world(const Layout& layout, const Progress& progress)
{
    return level(layout.level, progress).and_then([&](const auto& loaded) { return world(layout, loaded, progress); });
}

Result<std::shared_ptr<const World>> WorldLoader::world(const Layout& layout, const std::shared_ptr<const Level>& level,
                                                        const Progress& progress)
{
    Baked baked{level, bakeSettingsOf(layout.settings.nav, *level), {}, {}};
    std::unique_lock lock(m_mutex);
    if (m_baked.level == level && m_baked.settings == baked.settings)
        baked = m_baked;
    lock.unlock();

    const std::vector<AgentSize> sizes = agentSizesOf(layout);
    std::erase_if(baked.meshes, [&](const auto& mesh) { return std::ranges::count(sizes, mesh->agent()) == 0; });
    for (const AgentSize size : sizes) {
        if (std::ranges::count(baked.meshes, size, &NavMesh::agent) > 0)
            continue;
        auto mesh = loadNavMesh(*level, baked.settings, size, progress);
        if (!mesh)
            return fail(mesh.error());
        baked.meshes.push_back(std::move(*mesh));
    }
    baked.leaps = leapsFor(leapingAgentsOf(layout), baked);
    auto world = World::create(layout, level, baked.meshes, baked.leaps);
    lock.lock();
    m_baked = baked;
    return world;
}

Array<FoundLeaps> WorldLoader::leapsFor(const Array<Agent>& agents, const Baked& baked)
{
    Array<FoundLeaps> found;
    for (const Agent& agent : agents) {
        const auto& mesh = *std::ranges::find(baked.meshes, agent.size, &NavMesh::agent);
        const Agility agility = agent.agility;
        if (const FoundLeaps* known = FoundLeaps::among(baked.leaps, *mesh, agility))
            found.add(*known);
        else
            found.add({mesh, agility,
                       std::make_shared<const Array<Leap>>(loadLeaps(*baked.level, baked.settings, mesh, agility))});
    }
    return found;
}

void WorldLoader::forget()
{
    const std::lock_guard lock(m_mutex);
    ++m_timesForgotten;
    m_level = nullptr;
}

} // namespace garrison
