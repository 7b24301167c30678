#pragma once

#include "core/ai/Simulation.h"

#include <garrison/garrison.h>

namespace garrison {

/// A layout's entities keep their handles through reloads, by `id`. That of an added one counts the run's `add` steps,
/// so it is the same after a rollback and on every peer.
class Handles {
public:
    /// Takes the layout's own world, at a load or a reload.
    void follow(const World& authored);

    static garrison_id ofAddition(int serial) { return kAdded | static_cast<garrison_id>(serial); }
    garrison_id of(const State& state, EntityId entity) const
    {
        if (m_authored.has(entity))
            return m_authored[entity];
        const int index = entity.index() - m_authored.count();
        return index >= 0 && index < state.additions.count() ? ofAddition(state.additions[index].serial) : 0;
    }
    /// kNone if it never was one, or is one no more. The entity may be absent.
    EntityId find(const State& state, garrison_id handle)
    {
        return handle < m_entities.size() ? m_entities[static_cast<int>(handle)] : findAdded(state, handle);
    }

private:
    static constexpr garrison_id kAdded = 1U << 31U;

    EntityId findAdded(const State& state, garrison_id handle);

    Named<garrison_id> m_byId;
    ById<EntityId, garrison_id> m_authored;
    Array<EntityId> m_entities; ///< By handle.
    Array<std::pair<garrison_id, EntityId>> m_added; ///< Sorted,
    std::uint64_t m_additionsStamp = 0; ///< for a state with this.
};

} // namespace garrison
