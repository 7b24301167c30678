#include "core/geometry/RayTree.h"

#include <algorithm>
#include <tuple>

namespace garrison {

/// Splits triangles top down, by the surface area heuristic over bins.
class RayTreeBuilder {
public:
    RayTreeBuilder(RayTree& tree, const Mesh& mesh, std::span<const int> triangles)
        : m_tree(tree)
        , m_mesh(mesh)
    {
        std::vector<Item> items;
        items.reserve(triangles.size());
        for (const int triangle : triangles) {
            Item& item = items.emplace_back(Item{{}, triangle});
            for (int i = 0; i < 3; ++i)
                item.bounds.add(mesh.corner(triangle, i));
        }
        if (!items.empty())
            addNode(groupOf(items), 0);
    }

private:
    struct Item {
        Bounds bounds;
        int triangle;
    };
    struct Group {
        std::span<Item> items;
        Bounds bounds;
    };

    static constexpr std::size_t kLeafSize = 4;
    static constexpr std::size_t kBins = 12;
    // Below this depth groups are simply halved, which bounds the traversal's stack on any input.
    static constexpr int kHeuristicDepth = 24;

    static float halfArea(const Bounds& bounds)
    {
        const Vec3 size = bounds.size();
        return bounds.isEmpty() ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
    }

    static Group groupOf(std::span<Item> items)
    {
        Group group{items, {}};
        for (const Item& item : items)
            group.bounds.add(item.bounds);
        return group;
    }

    /// Reorders the items, and gives how many belong to the first half.
    static std::size_t partition(std::span<Item> items)
    {
        Bounds centres;
        for (const Item& item : items)
            centres.add(item.bounds.centre());
        const Vec3 scale = (static_cast<float>(kBins) - 0.01f) / glm::max(centres.size(), Vec3(1e-6f));
        const auto binOf = [&](const Item& item, int axis) {
            const float centre = (item.bounds.min[axis] + item.bounds.max[axis]) * 0.5f;
            return static_cast<std::size_t>(static_cast<int>((centre - centres.min[axis]) * scale[axis]));
        };
        const auto costOf = [](const Bounds& bounds, std::size_t count) {
            const std::size_t leaves = (count + kLeafSize - 1) / kLeafSize;
            return halfArea(bounds) * static_cast<float>(leaves);
        };

        float bestCost = kInfinity;
        int bestAxis = kNone;
        std::size_t bestBin = 0;
        for (int axis = 0; axis < 3; ++axis) {
            std::array<Bounds, kBins> bounds;
            std::array<std::size_t, kBins> counts{};
            for (const Item& item : items) {
                const std::size_t bin = binOf(item, axis);
                bounds[bin].add(item.bounds);
                ++counts[bin];
            }
            std::array<Bounds, kBins> above = bounds;
            for (std::size_t bin = kBins - 1; bin > 0; --bin)
                above[bin - 1].add(above[bin]);
            Bounds below;
            std::size_t count = 0;
            for (std::size_t bin = 1; bin < kBins; ++bin) {
                below.add(bounds[bin - 1]);
                count += counts[bin - 1];
                const float cost = costOf(below, count) + costOf(above[bin], items.size() - count);
                if (count > 0 && count < items.size() && cost < bestCost)
                    std::tie(bestCost, bestAxis, bestBin) = std::tuple(cost, axis, bin);
            }
        }
        if (bestAxis == kNone)
            return items.size() / 2;
        return items.size()
            - std::ranges::partition(items, [&](const Item& item) { return binOf(item, bestAxis) < bestBin; }).size();
    }

    int addLeaf(std::span<const Item> items)
    {
        RayTree::Leaf leaf{};
        leaf.triangles.fill(kNone);
        for (std::size_t lane = 0; lane < items.size(); ++lane) {
            leaf.triangles[lane] = items[lane].triangle;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const Vec3 point = m_mesh.corner(items[lane].triangle, static_cast<int>(corner));
                auto& axes = leaf.corners[corner];
                std::tie(axes[0][lane], axes[1][lane], axes[2][lane]) = std::tuple(point.x, point.y, point.z);
            }
        }
        return ~m_tree.m_leaves.add(leaf);
    }

    int addNode(const Group& whole, int depth)
    {
        std::array<Group, 4> groups{whole};
        for (std::size_t count = 1; count < groups.size(); ++count) {
            Group& widest = *std::ranges::max_element(groups, {}, [&](const Group& group) {
                if (group.items.size() <= kLeafSize)
                    return -1.0f;
                return depth < kHeuristicDepth ? halfArea(group.bounds) : static_cast<float>(group.items.size());
            });
            const std::span<Item> items = widest.items;
            if (items.size() <= kLeafSize)
                break;
            const std::size_t half = depth < kHeuristicDepth ? partition(items) : items.size() / 2;
            widest = groupOf(items.first(half));
            groups[count] = groupOf(items.subspan(half));
        }

        // The last child is visited first, and the one with the largest triangles is the likeliest to end a ray soon.
        std::ranges::stable_sort(groups, {}, [](const Group& group) {
            return halfArea(group.bounds) / static_cast<float>(group.items.size() + 1);
        });
        const int index = m_tree.m_nodes.add({});
        RayTree::Node node{};
        for (std::size_t lane = 0; lane < groups.size(); ++lane) {
            const Group& group = groups[lane];
            for (std::size_t axis = 0; axis < 3; ++axis) {
                node.planes[axis][lane] = group.bounds.min[static_cast<int>(axis)];
                node.planes[axis + 3][lane] = group.bounds.max[static_cast<int>(axis)];
            }
            if (!group.items.empty())
                node.children[lane] =
                    group.items.size() <= kLeafSize ? addLeaf(group.items) : addNode(group, depth + 1);
        }
        m_tree.m_nodes[index] = node;
        return index;
    }

    RayTree& m_tree;
    const Mesh& m_mesh;
};

RayTree::RayTree(const Mesh& mesh, std::span<const int> triangles)
{
    RayTreeBuilder(*this, mesh, triangles);
}

} // namespace garrison
