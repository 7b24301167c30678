#include "core/analysis/reports/ground/WalkableGround.h"

#include "core/base/DisjointSets.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <unordered_set>
#include <utility>

namespace garrison {

namespace {

constexpr float kUsualMostSamples = 250'000;
constexpr float kMostSamples = 4'000'000;

/// Orders squares row by row.
std::pair<int, int> rowAndColumn(glm::ivec2 square)
{
    return {square.y, square.x};
}

/// The part of a convex polygon whose coordinate on `axis` is from `low` to `high`.
Array<Vec2> sliceOf(Array<Vec2> polygon, int axis, float low, float high)
{
    for (const auto& [limit, sign] : {std::pair(low, 1.0f), std::pair(high, -1.0f)}) {
        Array<Vec2> kept;
        for (int i = 0; i < polygon.count(); ++i) {
            const Vec2 a = polygon[i];
            const Vec2 b = polygon[(i + 1) % polygon.count()];
            const float insideA = sign * (a[axis] - limit);
            const float insideB = sign * (b[axis] - limit);
            if (insideA >= 0)
                kept.push_back(a);
            if (insideA * insideB < 0)
                kept.push_back(glm::mix(a, b, insideA / (insideA - insideB)));
        }
        polygon = std::move(kept);
    }
    return polygon;
}

std::pair<float, float> extentOf(const Array<Vec2>& polygon, int axis)
{
    const auto [low, high] = std::ranges::minmax(polygon, {}, [&](Vec2 corner) { return corner[axis]; });
    return {low[axis], high[axis]};
}

float areaFromAbove(std::span<const Vec3> corners)
{
    float twice = 0;
    for (std::size_t i = 2; i < corners.size(); ++i)
        twice += cross(flat(corners[i - 1] - corners[0]), flat(corners[i] - corners[0]));
    return std::abs(twice) / 2;
}

Vec2 meanOf(std::span<const Vec3> corners)
{
    return flat(std::accumulate(corners.begin(), corners.end(), Vec3(0))) / static_cast<float>(corners.size());
}

} // namespace

WalkableGround::WalkableGround(const NavView& nav, std::span<const std::uint8_t> included, float spacing)
{
    const NavGraph& graph = nav.graph();
    const auto isIncluded = [&](int cell) { return included[static_cast<std::size_t>(cell)] != 0; };
    float area = 0;
    for (int cell = 0; cell < graph.cells.count(); ++cell)
        area += isIncluded(cell) ? graph.areaOf(cell) : 0;
    m_spacing = spacing > 0 ? std::max(spacing, std::sqrt(area / kMostSamples))
                            : std::max(1.0f, std::ceil(2 * std::sqrt(area / kUsualMostSamples)) / 2);

    for (int cell = 0; cell < graph.cells.count(); ++cell) {
        m_firstPatch.push_back(m_patches.count());
        if (isIncluded(cell))
            cutCell(graph, cell);
    }
    m_firstPatch.push_back(m_patches.count());

    const auto touching = findTouchingPatches(graph);
    gatherSamples(graph, touching);
    for (const auto& [a, b] : touching) {
        join(m_patches[a].sample, m_patches[b].sample);
        join(m_patches[b].sample, m_patches[a].sample);
    }
    for (int way = 0; way < 2 * graph.links.count(); ++way) {
        if (nav.isOpenWay(way))
            join(sampleAt(graph.startOf(way)), sampleAt(graph.endOf(way)));
    }
}

void WalkableGround::cutCell(const NavGraph& graph, int cell)
{
    Array<Vec2> polygon;
    for (const Corner& corner : graph.cornersOf(cell))
        polygon.push_back(corner.position);
    const auto forEachSlice = [&](const Array<Vec2>& whole, int axis, const auto& visit) {
        const auto [low, high] = extentOf(whole, axis);
        for (int i = squareOf(Vec2(low)).x; i <= squareOf(Vec2(high)).x; ++i) {
            const float edge = static_cast<float>(i) * m_spacing;
            if (const Array<Vec2> slice = sliceOf(whole, axis, edge, edge + m_spacing); slice.count() >= 3)
                visit(i, slice);
        }
    };
    if (polygon.count() < 3)
        return;
    forEachSlice(polygon, 1, [&](int row, const Array<Vec2>& strip) {
        forEachSlice(strip, 0, [&](int column, const Array<Vec2>& piece) {
            m_patches.push_back({kNone, cell, {column, row}, m_corners.count(), piece.count()});
            for (const Vec2 corner : piece)
                m_bounds.add(m_corners.emplace_back(graph.pointAt(cell, corner).position));
        });
    });
}

int WalkableGround::patchAt(int cell, glm::ivec2 square) const
{
    const auto end = m_patches.begin() + m_firstPatch[cell + 1];
    const auto found = std::ranges::lower_bound(m_patches.begin() + m_firstPatch[cell], end, rowAndColumn(square), {},
                                                [](const Patch& patch) { return rowAndColumn(patch.square); });
    return found != end && found->square == square ? static_cast<int>(found - m_patches.begin()) : kNone;
}

/// The point may be on the cell's edge, and that edge on a line of the grid.
int WalkableGround::patchNear(int cell, Vec2 point) const
{
    const float nudge = m_spacing / 100;
    for (const Vec2 shift : {Vec2(0), Vec2(1, 1), Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1)}) {
        if (const int patch = patchAt(cell, squareOf(point + shift * nudge)); patch != kNone)
            return patch;
    }
    return kNone;
}

Array<std::pair<int, int>> WalkableGround::findTouchingPatches(const NavGraph& graph) const
{
    Array<std::pair<int, int>> touching;
    const auto add = [&](int a, int b) {
        if (a != kNone && b != kNone && (touching.empty() || touching.back() != std::pair(a, b)))
            touching.emplace_back(a, b);
    };
    for (int patch = 0; patch < m_patches.count(); ++patch) {
        for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(-1, 1), glm::ivec2(0, 1), glm::ivec2(1, 1)})
            add(patch, patchAt(m_patches[patch].cell, m_patches[patch].square + step));
    }
    for (const Portal& portal : graph.portals) {
        const int steps = 1 + static_cast<int>(8 * glm::distance(portal.left, portal.right) / m_spacing);
        for (int i = 0; i <= steps; ++i) {
            const Vec2 point = glm::mix(portal.left, portal.right, static_cast<float>(i) / static_cast<float>(steps));
            add(patchNear(portal.from, point), patchNear(portal.to, point));
        }
    }
    return touching;
}

/// Patches that touch in one square are one sample, whose spot is the square's middle or that of its largest patch.
void WalkableGround::gatherSamples(const NavGraph& graph, std::span<const std::pair<int, int>> touching)
{
    Array<int> order;
    order.setCount(m_patches.count());
    std::iota(order.begin(), order.end(), 0);
    DisjointSets joined(m_patches.count());
    for (const auto& [a, b] : touching) {
        if (m_patches[a].square == m_patches[b].square)
            joined.join(a, b);
    }

    std::ranges::stable_sort(order, {}, [&](int patch) { return rowAndColumn(m_patches[patch].square); });
    Array<float> merits;
    for (const int index : order) {
        Patch& patch = m_patches[index];
        int& sample = m_patches[joined.rootOf(index)].sample;
        if (sample == kNone) {
            sample = m_samples.add({.square = patch.square});
            merits.push_back(-1);
        }
        patch.sample = sample;
        const float area = areaFromAbove(cornersOf(patch));
        m_samples[sample].area += area;
        const Vec2 middle = (Vec2(patch.square) + 0.5f) * m_spacing;
        const bool holdsMiddle = graph.clampInto(patch.cell, middle) == middle;
        if (const float merit = holdsMiddle ? kInfinity : area; merit > merits[sample]) {
            merits[sample] = merit;
            m_samples[sample].spot = graph.pointAt(patch.cell, holdsMiddle ? middle : meanOf(cornersOf(patch)));
        }
    }
}

void WalkableGround::join(int from, int to)
{
    if (from == kNone || to == kNone || from == to || std::ranges::count(m_samples[from].next, to) > 0)
        return;
    m_samples[from].next.push_back(to);
    m_samples[to].previous.push_back(from);
}

int WalkableGround::sampleAt(NavPoint point) const
{
    const int patch = point ? patchNear(point.cell, flat(point.position)) : kNone;
    return patch == kNone ? kNone : m_patches[patch].sample;
}

Array<int> WalkableGround::around(Vec2 centre, float radius) const
{
    Array<int> found;
    if (m_samples.empty())
        return found;
    const float reach = radius + 2 * m_spacing;
    const auto squareWithin = [&](Vec2 point) {
        return squareOf(glm::clamp(point, flat(m_bounds.min) - m_spacing, flat(m_bounds.max) + m_spacing));
    };
    const glm::ivec2 low = squareWithin(centre - reach);
    const glm::ivec2 high = squareWithin(centre + reach);
    for (int row = low.y; row <= high.y; ++row) {
        auto sample = std::ranges::lower_bound(m_samples, std::pair(row, low.x), {},
                                               [](const Sample& each) { return rowAndColumn(each.square); });
        for (; sample != m_samples.end() && sample->square.y == row && sample->square.x <= high.x; ++sample) {
            if (lengthSquared(flat(sample->spot.position) - centre) <= square(reach))
                found.push_back(static_cast<int>(sample - m_samples.begin()));
        }
    }
    return found;
}

float WalkableGround::areaOf(std::span<const int> samples) const
{
    return std::accumulate(samples.begin(), samples.end(), 0.0f,
                           [&](float sum, int sample) { return sum + m_samples[sample].area; });
}

Array<Array<int>> WalkableGround::clusters(const std::function<bool(int)>& isIn) const
{
    Array<int> samples;
    for (int sample = 0; sample < count(); ++sample) {
        if (isIn(sample))
            samples.push_back(sample);
    }
    return clustersOf(samples);
}

Array<Array<int>> WalkableGround::clustersOf(const Array<int>& samples) const
{
    const float sameStorey = 1.8f * m_spacing;
    Array<Array<int>> groups;
    Array<char> isTaken(samples.size());
    const auto take = [&](int sample) {
        const auto found = std::ranges::lower_bound(samples, sample);
        return found != samples.end() && *found == sample
            && !std::exchange(isTaken[static_cast<int>(found - samples.begin())], 1);
    };
    for (const int seed : samples) {
        if (!take(seed))
            continue;
        Array<int> group{seed};
        for (int i = 0; i < group.count(); ++i) {
            const Vec3 here = positionOf(group[i]);
            for (const int other : around(flat(here), m_spacing)) {
                if (std::abs(positionOf(other).y - here.y) < sameStorey && take(other))
                    group.push_back(other);
            }
        }
        groups.push_back(std::move(group));
    }
    std::ranges::stable_sort(groups, std::greater(), &Array<int>::count);
    return groups;
}

int WalkableGround::peakOf(std::span<const int> samples, const std::function<float(int)>& valueOf) const
{
    const float highest = valueOf(std::ranges::max(samples, {}, valueOf));
    Array<int> peaks;
    std::ranges::copy_if(samples, std::back_inserter(peaks), [&](int sample) { return valueOf(sample) == highest; });
    Vec3 middle(0);
    for (const int sample : peaks)
        middle += positionOf(sample) / static_cast<float>(peaks.count());
    return std::ranges::min(peaks, {}, [&](int sample) { return lengthSquared(positionOf(sample) - middle); });
}

void WalkableGround::walkOutward(int start, const std::function<bool(int, float)>& visit) const
{
    using Arrival = std::pair<float, int>;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> queue;
    std::unordered_set<int> settled;
    if (start != kNone)
        queue.emplace(0, start);
    while (!queue.empty()) {
        const auto [metres, sample] = queue.top();
        queue.pop();
        if (!settled.insert(sample).second)
            continue;
        if (!visit(sample, metres))
            return;
        for (const int next : m_samples[sample].next) {
            if (!settled.contains(next))
                queue.emplace(metres + glm::distance(positionOf(sample), positionOf(next)), next);
        }
    }
}

} // namespace garrison
