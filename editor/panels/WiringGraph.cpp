#include "editor/panels/WiringGraph.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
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
        m_blockOf.fill(document.count(), kNone);
        m_isOrdered.fill(document.count());
        m_isGrouped.fill(document.count());
        for (const EntityLink& link : document.links()) {
            // Routes, markup and what an order names say where to stand, and pass nothing on.
            const Kind kind = document.entity(link.to).kind();
            if (!link.isCall
                && (kind == Kind::Route || kind == Kind::MarkupSet || link.field == "reference"
                    || link.field == "with"))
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
        std::set<WiringGraph::Edge> edges;
        for (const EntityLink& link : m_links) {
            if (m_blockOf[link.from] != kNone)
                edges.insert({m_blockOf[link.cause()], m_blockOf[link.effect()], link.isCall});
        }
        m_graph.edges.assign(edges.begin(), edges.end());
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

    /// Those of one kind with the same causes and effects, in causal order.
    Array<Array<int>> alikeIn(const Array<int>& group)
    {
        using Wiring = std::tuple<Kind, std::set<int>, std::set<int>>;
        std::map<Wiring, int> known;
        Array<Array<int>> sets;
        for (const int entity : inCausalOrder(group)) {
            Wiring wiring{m_document.entity(entity).kind(),
                          {m_causes[entity].begin(), m_causes[entity].end()},
                          {m_effects[entity].begin(), m_effects[entity].end()}};
            const auto [entry, isNew] = known.try_emplace(std::move(wiring), sets.count());
            if (isNew)
                sets.emplace_back();
            sets[entry->second].add(entity);
        }
        return sets;
    }

    void place(const Array<int>& group)
    {
        constexpr int kWidestBlock = 3;
        const int top = m_graph.rows;
        Array<int> freeRow;
        for (Array<int>& members : alikeIn(group)) {
            std::ranges::sort(members);
            int column = 0;
            std::optional<int> beside;
            for (const int cause : m_causes[members[0]]) {
                if (m_blockOf[cause] != kNone) {
                    const WiringGraph::Block& block = m_graph.blocks[m_blockOf[cause]];
                    const WiringGraph::Node& corner = m_graph.nodes[block.firstNode];
                    column = std::max(column, corner.column + block.columns);
                    beside = std::min(beside.value_or(m_graph.rows), corner.row);
                }
            }
            const int columns = std::clamp((members.count() + 2) / 3, 1, kWidestBlock);
            const int rows = (members.count() + columns - 1) / columns;
            freeRow.resize(static_cast<std::size_t>(std::max(freeRow.count(), column + columns)), top);
            const auto covered = freeRow.begin() + column;
            const int row = std::max(*std::max_element(covered, covered + columns), beside.value_or(top));
            std::fill_n(covered, columns, row + rows);

            const int block = m_graph.blocks.add({m_graph.nodes.count(), members.count(), columns});
            for (int i = 0; i < members.count(); ++i) {
                m_blockOf[members[i]] = block;
                m_graph.nodes.add({members[i], column + i % columns, row + i / columns});
            }
            m_graph.rows = std::max(m_graph.rows, row + rows);
            m_graph.columns = std::max(m_graph.columns, column + columns);
        }
    }

    const Document& m_document;
    std::vector<EntityLink> m_links;
    Array<Array<int>> m_effects;
    Array<Array<int>> m_causes;
    Array<int> m_blockOf;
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
