#include "core/ai/world/Roster.h"

#include "core/ai/Additions.h"
#include "core/base/Hash.h"

namespace garrison {

Roster::Roster(const World& original)
    : m_original(original)
    , m_world(original)
    , m_grower(std::in_place, m_world, original)
{
}

/// The agents stay: no state holds their numbers, and a workspace does.
void Roster::forgetAll()
{
    World fresh = m_original;
    fresh.agents = std::move(m_world.agents);
    fresh.navGraphs = std::move(m_world.navGraphs);
    fresh.foundLeaps = std::move(m_world.foundLeaps);
    m_world = std::move(fresh);
    m_grower.emplace(m_world, m_original);
    m_met.clear();
}

void Roster::placeAndName(const State& state)
{
    const auto serialOf = [&](EntityId entity) {
        const Addition* addition = state.additionOf(m_world, entity);
        return addition ? addition->serial : (m_world.wasAdded(entity) ? -1 : 0);
    };
    // The latest to have been added under a name has it.
    for (const EntityId entity : IdRange<EntityId>{m_world.authoredCount, m_world.entities.count()}) {
        const std::string& name = m_met[static_cast<std::size_t>(entity.index() - m_world.authoredCount)].entity.name;
        EntityId& named = m_world.named.try_emplace(name, entity).first->second;
        if (const EntityId authored = m_original.find(name); authored != kNone && serialOf(named) < 0)
            named = authored;
        named = serialOf(entity) > serialOf(named) ? entity : named;
        if (const Addition* addition = state.additionOf(m_world, entity)) {
            m_world.entities[entity].position = addition->position;
            m_world.entities[entity].facing = addition->facing;
            Entity& authored = m_world.layout.entities[static_cast<std::size_t>(entity.index())];
            authored.position = m_world.level->toWorld(addition->position);
            authored.yaw = yawOf(addition->facing);
        }
    }
}

void Roster::follow(State& state)
{
    if (state.additionsStamp == m_stamp && state.entities.count() == m_world.entities.count()
        && state.obstacles.count() == m_world.obstacles.count())
        return;
    m_stamp = state.additionsStamp;
    const auto isMet = [&](const Met& met, const Addition& addition) {
        return met.key == addition.key && met.text == state.textOf(addition);
    };
    if (const auto [met, addition] = std::ranges::mismatch(m_met, state.additions, isMet);
        met != m_met.end() && addition != state.additions.end())
        forgetAll();
    for (auto index = static_cast<int>(m_met.size()); index < state.additions.count(); ++index) {
        const Addition& addition = state.additions[index];
        m_met.push_back(
            {addition.key, std::string(state.textOf(addition)), *entityAddedBy(m_original, state.textOf(addition))});
        m_grower->add(m_met.back().entity, [&](const std::string& name) {
            m_met.back().factions.push_back(name);
            return state.factionNamed(m_world, name);
        });
    }
    placeAndName(state);

    state.entities.setCount(state.entitiesInUse);
    state.entities.resize(m_world.entities.size(), {.status = Status::Removed, .enabled = false, .absent = true});
    state.obstacles.setCount(state.obstaclesInUse);
    state.obstacles.insert(state.obstacles.end(), m_world.obstacles.begin() + state.obstaclesInUse,
                           m_world.obstacles.end());
}

EntityId Roster::enrol(State& state, const Step& step)
{
    const std::string text = additionTextOf(step);
    const auto isSame = [&](const Addition& addition) { return state.textOf(addition) == text; };
    const auto index = static_cast<int>(std::ranges::find_if(state.additions, isSame) - state.additions.begin());
    const bool isNew = index == state.additions.count();
    if (isNew && (index == kMostAdditions || state.additionTexts.size() + text.size() > kMostAdditionBytes))
        return kNone;
    if (isNew) {
        // The numbers of its factions depend on those named before.
        Hash key;
        key.addValue(index > 0 ? state.additions.back().key : 0)
            .add(text)
            .add(std::as_bytes(std::span(state.newFactions)));
        state.additions.push_back(
            {.key = key.value(), .textAt = state.additionTexts.count(), .textSize = static_cast<int>(text.size())});
        state.additionTexts.insert(state.additionTexts.end(), text.begin(), text.end());
    }
    Addition& addition = state.additions[index];
    addition.position = m_world.level->toLevel(step.to.value_or(Position(0)));
    addition.facing = facingOf(static_cast<float>(step.yaw.value_or(0)));
    addition.serial = ++state.addsMade;
    state.additionsStamp =
        Hash().addValue(state.additionsStamp).addValue(addition).addValue(state.bodies.count()).value();
    follow(state);

    const EntityId entity(m_world.authoredCount + index);
    if (isNew) {
        ++state.entitiesInUse;
        state.obstaclesInUse += m_world.entities[entity].obstacle != kNone ? 1 : 0;
        // The world may have met it in another run of these frames, and then did not ask.
        for (const std::string& name : m_met[static_cast<std::size_t>(index)].factions)
            state.factionNamed(m_world, name);
    }
    return entity;
}

} // namespace garrison
