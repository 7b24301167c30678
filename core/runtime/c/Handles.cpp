#include "core/runtime/c/Handles.h"
#include <utility>

namespace garrison {

void Handles::follow(const World& authored)
{
    m_authored.clear();
    for (const Entity& entity : authored.layout.entities)
        m_authored.push_back(m_byId.try_emplace(entity.id, static_cast<garrison_id>(m_byId.size() + 1)).first->second);
    m_entities.fill(static_cast<int>(m_byId.size()) + 1);
    for (const EntityId entity : m_authored.ids())
        m_entities[static_cast<int>(m_authored[entity])] = entity;
    m_added.clear();
    m_additionsStamp = 0;
}

EntityId Handles::findAdded(const State& state, garrison_id handle)
{
    if (std::exchange(m_additionsStamp, state.additionsStamp) != state.additionsStamp) {
        m_added.clear();
        for (const Addition& addition : state.additions)
            m_added.emplace_back(ofAddition(addition.serial), EntityId(m_authored.count() + m_added.count()));
        std::ranges::sort(m_added);
    }
    const auto found = std::ranges::lower_bound(m_added, std::pair(handle, EntityId()));
    return found != m_added.end() && found->first == handle ? found->second : kNone;
}

} // namespace garrison
