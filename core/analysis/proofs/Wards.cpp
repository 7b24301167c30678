#include "core/analysis/proofs/Wards.h"

#include "core/base/DisjointSets.h"

namespace garrison {

namespace {

/// Acts that share an entity are one group. Groups and zones make a graph, and the groups on any cycle are one ward.
class WardFinder {
public:
    explicit WardFinder(Playbook& playbook)
        : m_book(playbook)
        , m_world(*playbook.world)
        , m_firstAct(playbook.zones.count())
        , m_firstEntity(m_firstAct + playbook.acts.count())
        , m_count(m_firstEntity + m_world.entities.count())
        , m_groups(m_count)
    {
    }

    void run(int wardSize)
    {
        groupByEntities();
        spanFromStart();
        joinCycles();
        number(wardSize);
        confine();
    }

private:
    bool isZone(int node) const { return node < m_firstAct; }
    int groupOf(EntityId entity) { return m_groups.rootOf(m_firstEntity + entity.index()); }

    void tie(const Act& act, int node)
    {
        const auto add = [&](EntityId entity) {
            // The player's checkpoint is the one thing that all wards share.
            const bool isBystander = act.isAnywhere && m_world.entities[entity].kind == Kind::Checkpoint
                && m_world.wiring.into(entity).empty();
            if (entity != m_book.player && !isBystander) {
                node = node == kNone ? groupOf(entity) : node;
                m_groups.join(groupOf(entity), node);
            }
        };
        std::ranges::for_each(act.scope.heeded, add);
        std::ranges::for_each(act.barriers, add);
        if (act.link != kNone)
            add(act.link);
    }

    void groupByEntities()
    {
        for (int index = 0; index < m_book.acts.count(); ++index)
            tie(m_book.acts[index], m_firstAct + index);
        tie(m_book.dying, kNone);
        for (const Act& restoring : m_book.restorings)
            tie(restoring, kNone);
        m_neighbours.setCount(m_count);
        for (int index = 0; index < m_book.acts.count(); ++index) {
            const Act& act = m_book.acts[index];
            const int group = m_groups.rootOf(m_firstAct + index);
            for (const int zone : {act.from, act.to}) {
                if (zone != kNone && !act.isAnywhere) {
                    m_neighbours[zone].push_back(group);
                    m_neighbours[group].push_back(zone);
                }
            }
        }
        std::ranges::for_each(m_neighbours, sortUnique<int>);
    }

    void spanFromStart()
    {
        m_parents.fill(m_count, kNone);
        m_depths.fill(m_count, kNone);
        m_order = {m_groups.rootOf(m_firstAct + m_book.arrivals.front())};
        m_depths[m_order.front()] = 0;
        for (int i = 0; i < m_order.count(); ++i) {
            for (const int next : m_neighbours[m_order[i]]) {
                if (m_depths[next] == kNone) {
                    m_depths[next] = m_depths[m_order[i]] + 1;
                    m_parents[next] = m_order[i];
                    m_order.push_back(next);
                }
            }
        }
    }

    void joinCycles()
    {
        for (const int group : m_order) {
            for (const int zone : isZone(group) ? std::span<const int>() : m_neighbours[group]) {
                for (int one = group, other = zone; one != other;) {
                    int& deeper = m_depths[one] > m_depths[other] ? one : other;
                    deeper = m_parents[deeper];
                    if (!isZone(deeper))
                        m_groups.join(deeper, group);
                }
            }
        }
    }

    void number(int wardSize)
    {
        Array<int> entities(static_cast<std::size_t>(m_count));
        for (const EntityId entity : m_world.entities.ids())
            entities[groupOf(entity)] += m_book.bearing.matters[entity];
        Array<int> wardOfGroup(entities.size(), kNone);
        Array<int> sizes;
        m_book.wardOfZone.fill(m_firstAct);
        for (const int node : m_order) {
            const int group = m_groups.rootOf(isZone(node) ? m_parents[node] : node);
            if (isZone(node))
                m_book.wardOfZone[node] = wardOfGroup[group];
            if (wardOfGroup[group] != kNone)
                continue;
            const int entry = m_parents[node];
            const int parent = entry == kNone ? kNone : m_book.wardOfZone[entry];
            const bool fits = parent != kNone && (entities[group] == 0 || sizes[parent] + entities[group] <= wardSize);
            wardOfGroup[group] = fits ? parent : m_book.wards.add({parent, entry});
            sizes.setCount(m_book.wards.count());
            sizes[wardOfGroup[group]] += entities[group];
        }
        // What has no place of its own goes with the start.
        for (int index = 0; index < m_book.acts.count(); ++index)
            m_book.acts[index].ward = std::max(0, wardOfGroup[m_groups.rootOf(m_firstAct + index)]);
        for (const EntityId entity : m_world.entities.ids())
            m_book.wardOf.push_back(std::max(0, wardOfGroup[groupOf(entity)]));
        for (const int arrival : std::span(m_book.arrivals).subspan(1)) {
            const Act& act = m_book.acts[arrival];
            for (int ward = act.ward; ward != kNone && m_book.wards[ward].checkpoint == kNone;
                 ward = m_book.wards[ward].parent)
                m_book.wards[ward].checkpoint = act.deed.by;
        }
    }

    void confine()
    {
        const auto isOutside = [&](int zone, int ward) {
            return m_book.wardOfZone[zone] != ward && m_book.wards[ward].entry != zone;
        };
        std::erase_if(m_book.acts, [&](const Act& act) { return act.isAnywhere && isOutside(act.from, act.ward); });
        const auto assign = [&](Act& act) {
            for (const EntityId entity : act.scope.heeded)
                act.ward = entity == m_book.player ? act.ward : m_book.wardOf[entity];
        };
        assign(m_book.dying);
        std::ranges::for_each(m_book.restorings, assign);
        for (Act& act : m_book.acts)
            std::erase_if(act.outrun, [&](EntityId sender) { return m_book.wardOf[sender] != act.ward; });
        for (int zone = 0; zone < m_book.zones.count(); ++zone)
            std::erase_if(m_book.timersIn[zone],
                          [&](EntityId sender) { return isOutside(zone, m_book.wardOf[sender]); });
    }

    Playbook& m_book;
    const World& m_world;
    /// The nodes are the zones, then the acts, and then the entities. A group is the root of its acts and entities.
    int m_firstAct;
    int m_firstEntity;
    int m_count;
    DisjointSets m_groups;
    Array<Array<int>> m_neighbours;
    Array<int> m_order; ///< The zones and groups that are joined to the start, nearest first.
    Array<int> m_parents;
    Array<int> m_depths;
};

} // namespace

void divideIntoWards(Playbook& playbook, int wardSize)
{
    WardFinder(playbook).run(wardSize);
}

} // namespace garrison
