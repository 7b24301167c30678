#pragma once

// Who calls whom, and when. The simulation, Why, the problems, the reports, the bot and the editor all read this list.

#include "core/layout/Layout.h"

#include <span>

namespace garrison {

/// When an entity makes a call. One entity's calls are listed in this order.
enum class Moment {
    Hurt, ///< A hit takes a placer's enemy to a share of its health.
    Alerted, ///< Its table gains a character, after having none.
    AbilityLands,
    WavesBegin,
    WaveBegins,
    WavesEnd, ///< After the last, or when the spawner is stopped.
    Fires,
};

/// The part of a call that is the same whether its ends are names or ids.
struct CallTerms {
    Moment moment = Moment::Fires;
    Verb verb = Verb::Call;
    int delay = 0; ///< frames
    float percent = 0; ///< For Moment::Hurt.
    int wave = 0; ///< For Moment::WaveBegins, from 1.
    std::string_view ability; ///< For Moment::AbilityLands.
    std::string_view with; ///< For an order.
};

struct NamedCall : CallTerms {
    std::string_view field; ///< The caller's field that holds it.
    std::string_view to;
    std::optional<Kind> onlyTo; ///< The kind that the field is for, if it is for one.
};

/// By moment, and within one in the order in which they are made. The names are views of the entity's own.
std::vector<NamedCall> callsOf(const Entity& entity);

/// Its `needs`. Null if its kind has none.
const std::vector<std::string>* needsOf(const Entity& entity);
inline std::vector<std::string>* needsOf(Entity& entity)
{
    return const_cast<std::vector<std::string>*>(needsOf(static_cast<const Entity&>(entity)));
}

/// A call whose target exists.
struct Edge : CallTerms {
    EntityId from;
    EntityId to;
    Effect effect = Effect::Nothing;

    bool starts() const { return infoOf(effect).starts; }
};
using EdgeId = Id<Edge>;

Array<EntityId> targetsOf(std::span<const Edge> edges);

class Wiring {
public:
    Wiring() = default;
    /// It keeps views of the layout's names.
    explicit Wiring(const Layout& layout);

    /// Gives kNone for a name that refers to nothing.
    using Finder = std::function<std::pair<EntityId, Kind>(std::string_view name)>;
    /// Takes in the entity with the next id, which nothing calls but itself. It keeps views of its names.
    void add(const Entity& entity, const Finder& find) { connect(m_ends.add({}), entity, find); }

    const ById<EdgeId, Edge>& edges() const { return m_edges; }
    const Edge& operator[](EdgeId edge) const { return m_edges[edge]; }
    EdgeId idOf(const Edge& edge) const { return m_edges.idOf(edge); }

    /// In the order of callsOf().
    std::span<const Edge> from(EntityId caller) const;
    std::span<const Edge> from(EntityId caller, Moment moment) const;
    /// `wave` is from 1.
    std::span<const Edge> ofWave(EntityId spawner, int wave) const;
    /// In the layout's order of their callers.
    const Array<EdgeId>& into(EntityId target) const { return m_ends[target].incoming; }

    /// Those whose deaths a death actor counts, each once.
    const Array<EntityId>& watchedBy(EntityId actor) const { return m_ends[actor].watched; }
    /// The death actors that count this one's death, in layout order.
    const Array<EntityId>& watchersOf(EntityId body) const { return m_ends[body].watchers; }
    /// How many deaths a death actor needs. A name that refers to nothing is not waited for.
    int needOf(EntityId actor) const { return m_ends[actor].need; }

    /// What must have fired before this one can, each once. A name that refers to nothing is not waited for.
    const Array<EntityId>& keysOf(EntityId entity) const { return m_ends[entity].keys; }
    /// Those that have this one among their keys.
    const Array<EntityId>& locksOf(EntityId key) const { return m_ends[key].locks; }

private:
    struct Ends {
        int firstEdge = 0;
        int edgeCount = 0;
        int need = 0;
        bool isLeftOut = false; ///< Of the variant, so that nothing can enable it.
        Array<EdgeId> incoming;
        Array<EntityId> watched;
        Array<EntityId> watchers;
        Array<EntityId> keys;
        Array<EntityId> locks;
    };

    void connect(EntityId caller, const Entity& entity, const Finder& find);

    ById<EdgeId, Edge> m_edges;
    ById<EntityId, Ends> m_ends;
};

} // namespace garrison
