#include "core/geometry/RayTree.h"

#include "core/geometry/Float4.h"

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
            for (int i = 0; i < 3; ++i) {
                const Vec3 corner = mesh.corner(triangle, i);
                item.bounds.add(Float4::load({corner.x, corner.y, corner.z, 0}));
            }
        }
        if (!items.empty())
            addNode(groupOf(items), 0);
    }

private:
    /// Bounds, with an axis to a lane.
    struct Box {
        Float4 low = Float4::all(kInfinity);
        Float4 high = Float4::all(-kInfinity);

        void add(Float4 point) { add({point, point}); }
        void add(const Box& other)
        {
            low = min(other.low, low);
            high = max(other.high, high);
        }
        Float4 centre() const { return (low + high) * Float4::all(0.5f); }
        /// Not for an empty one.
        float halfArea() const
        {
            const FourFloats size = (high - low).values();
            return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
        }
    };
    struct Item {
        Box bounds;
        int triangle;
    };
    struct Group {
        std::span<Item> items;
        Box bounds;
    };
    struct Bin {
        Box bounds;
        std::size_t count = 0;

        void add(const Bin& other)
        {
            bounds.add(other.bounds);
            count += other.count;
        }
        float cost() const
        {
            const std::size_t leaves = (count + kLeafSize - 1) / kLeafSize;
            return bounds.halfArea() * static_cast<float>(static_cast<int>(leaves));
        }
    };

    static constexpr std::size_t kLeafSize = 4;
    static constexpr std::size_t kBins = 12;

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
        Box centres;
        for (const Item& item : items)
            centres.add(item.bounds.centre());
        const Float4 scale =
            Float4::all(static_cast<float>(kBins) - 0.01f) / max(centres.high - centres.low, Float4::all(1e-6f));
        const auto binOf = [&](const Item& item, std::size_t axis) {
            return static_cast<std::size_t>(
                static_cast<int>(((item.bounds.centre() - centres.low) * scale).values()[axis]));
        };
        std::array<std::array<Bin, kBins>, 3> binsByAxis;
        for (const Item& item : items) {
            binsByAxis[0][binOf(item, 0)].add({item.bounds, 1});
            binsByAxis[1][binOf(item, 1)].add({item.bounds, 1});
            binsByAxis[2][binOf(item, 2)].add({item.bounds, 1});
        }

        float bestCost = kInfinity;
        std::size_t bestAxis = 0;
        std::size_t bestBin = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::array<Bin, kBins>& bins = binsByAxis[axis];
            std::array<float, kBins> costsAbove;
            Bin above;
            for (std::size_t bin = kBins - 1; bin > 0; --bin) {
                above.add(bins[bin]);
                costsAbove[bin] = above.count > 0 ? above.cost() : kInfinity;
            }
            // The first bin is never empty.
            Bin below;
            for (std::size_t bin = 1; bin < kBins; ++bin) {
                below.add(bins[bin - 1]);
                if (const float cost = below.cost() + costsAbove[bin]; cost < bestCost)
                    std::tie(bestCost, bestAxis, bestBin) = std::tuple(cost, axis, bin);
            }
        }
        if (bestBin == 0)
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
        const bool isHalving = depth >= RayTree::kHeuristicDepth;
        std::array<Group, RayTree::kWidth> groups{whole};
        std::size_t count = 1;
        for (; count < groups.size(); ++count) {
            Group& widest = *std::ranges::max_element(std::span(groups).first(count), {}, [&](const Group& group) {
                if (group.items.size() <= kLeafSize)
                    return -1.0f;
                return isHalving ? static_cast<float>(group.items.size()) : group.bounds.halfArea();
            });
            const std::span<Item> items = widest.items;
            if (items.size() <= kLeafSize)
                break;
            const std::size_t half = isHalving ? items.size() / 2 : partition(items);
            widest = groupOf(items.first(half));
            groups[count] = groupOf(items.subspan(half));
        }

        // The first child is visited first, and the one with the largest triangles is the likeliest to end a ray soon.
        std::ranges::stable_sort(std::span(groups).first(count), std::greater(), [](const Group& group) {
            return group.bounds.halfArea() / static_cast<float>(group.items.size() + 1);
        });
        const int index = m_tree.m_nodes.add({});
        RayTree::Node node{};
        for (std::size_t child = 0; child < groups.size(); ++child) {
            const Group& group = groups[child];
            for (std::size_t axis = 0; axis < 3; ++axis) {
                node.boxes[child / 4][2 * axis][child % 4] = group.bounds.low.values()[axis];
                node.boxes[child / 4][2 * axis + 1][child % 4] = group.bounds.high.values()[axis];
            }
            if (child < count)
                node.children[child] =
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
