#include "editor/panels/WiringGraph.h"

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

class GraphArranger {
public:
    explicit GraphArranger(const Document& document)
        : m_document(document)
    {
        m_effects.setCount(document.count());
        m_causes.setCount(document.count());
        m_nodeOf.fill(document.count(), kNone);
        m_isOrdered.fill(document.count());
        m_isGrouped.fill(document.count());
        for (const EntityLink& link : document.links()) {
            // Routes and markup say where to stand, and pass nothing on.
            const Kind kind = document.entity(link.to).kind();
            if (!link.isCall() && (kind == Kind::Route || kind == Kind::MarkupSet || link.field == "reference"))
                continue;
            m_links.push_back(link);
            m_effects[link.cause()].add(link.effect());
            m_causes[link.effect()].add(link.cause());
        }
    }

    WiringGraph arrange(bool selectedOnly)
    {
        for (int entity = 0; entity < m_document.count(); ++entity) {
            if (m_isGrouped[entity] != 0 || m_effects[entity].empty())
                continue;
            const Array<int> group = groupOf(entity);
            if (!selectedOnly || std::ranges::any_of(group, [&](int member) { return m_document.isSelected(member); }))
                place(group);
        }
        for (const EntityLink& link : m_links) {
            if (m_nodeOf[link.from] != kNone)
                m_graph.edges.add({m_nodeOf[link.cause()], m_nodeOf[link.effect()], link.isCall()});
        }
        return m_graph;
    }

private:
    Array<int> groupOf(int start)
    {
        Array<int> group{start};
        m_isGrouped[start] = 1;
        for (int i = 0; i < group.count(); ++i) {
            for (const Array<int>* neighbours : {&m_effects[group[i]], &m_causes[group[i]]}) {
                for (const int next : *neighbours) {
                    if (std::exchange(m_isGrouped[next], char(1)) == 0)
                        group.add(next);
                }
            }
        }
        std::ranges::stable_partition(group, [&](int member) { return m_causes[member].empty(); });
        return group;
    }

    /// The members with each before its effects, but for the edges that close a cycle.
    Array<int> inCausalOrder(const Array<int>& group)
    {
        Array<int> order;
        std::vector<std::pair<int, int>> stack;
        const auto enter = [&](int entity) {
            if (m_isOrdered[entity] == 0) {
                m_isOrdered[entity] = 1;
                stack.emplace_back(entity, m_effects[entity].count());
            }
        };
        for (const int root : group) {
            for (enter(root); !stack.empty();) {
                if (auto& [entity, left] = stack.back(); left > 0) {
                    enter(m_effects[entity][--left]);
                } else {
                    order.add(entity);
                    stack.pop_back();
                }
            }
        }
        std::ranges::reverse(order);
        return order;
    }

    void place(const Array<int>& group)
    {
        const int top = m_graph.rows;
        Array<int> freeRow;
        for (const int entity : inCausalOrder(group)) {
            int column = 0;
            std::optional<int> beside;
            for (const int cause : m_causes[entity]) {
                if (const int node = m_nodeOf[cause]; node != kNone) {
                    column = std::max(column, m_graph.nodes[node].column + 1);
                    beside = std::min(beside.value_or(m_graph.rows), m_graph.nodes[node].row);
                }
            }
            freeRow.resize(std::max(freeRow.size(), static_cast<std::size_t>(column) + 1), top);
            const int row = std::max(freeRow[column], beside.value_or(top));
            freeRow[column] = row + 1;
            m_nodeOf[entity] = m_graph.nodes.add({entity, column, row});
            m_graph.rows = std::max(m_graph.rows, row + 1);
            m_graph.columns = std::max(m_graph.columns, column + 1);
        }
    }

    const Document& m_document;
    std::vector<EntityLink> m_links;
    Array<Array<int>> m_effects;
    Array<Array<int>> m_causes;
    Array<int> m_nodeOf;
    Array<char> m_isOrdered;
    Array<char> m_isGrouped;
    WiringGraph m_graph;
};

} // namespace

WiringGraph WiringGraph::of(const Document& document, bool selectedOnly)
{
    return GraphArranger(document).arrange(selectedOnly);
}

} // namespace garrison
