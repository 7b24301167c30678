#include "core/ai/AreaIndex.h"

namespace garrison {

namespace {

// Each area goes into the finest grid whose squares are at least half its radius, so it touches 25 at most.
constexpr unsigned kAreaScales = 8;

float squareSizeAt(unsigned scale)
{
    return static_cast<float>(16U << scale);
}

glm::ivec2 squareAt(Vec2 point, unsigned scale)
{
    return {glm::floor(point / squareSizeAt(scale))};
}

std::uint64_t squareKey(glm::ivec2 square, unsigned scale)
{
    const auto bits = [](int value) { return static_cast<std::uint64_t>(value) & 0xfffffff; };
    return std::uint64_t{scale} << 56 | bits(square.x) << 28 | bits(square.y);
}

} // namespace

void AreaIndex::add(EntityId id, Vec2 centre, float radius)
{
    unsigned scale = 0;
    while (scale < kAreaScales && radius > 2 * squareSizeAt(scale))
        ++scale;
    if (scale == kAreaScales) {
        m_everywhere.push_back(id);
        return;
    }
    m_scalesInUse |= 1U << scale;
    const float margin = radius + 0.01f;
    const glm::ivec2 low = squareAt(centre - margin, scale);
    const glm::ivec2 high = squareAt(centre + margin, scale);
    for (int z = low.y; z <= high.y; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            const Vec2 corner = Vec2(x, z) * squareSizeAt(scale);
            if (glm::distance(glm::clamp(centre, corner, corner + squareSizeAt(scale)), centre) <= margin)
                m_squares[squareKey({x, z}, scale)].push_back(id);
        }
    }
}

void AreaIndex::find(Vec2 point, Array<EntityId>& found) const
{
    found.insert(found.end(), m_everywhere.begin(), m_everywhere.end());
    for (unsigned scale = 0; scale < kAreaScales; ++scale) {
        if ((m_scalesInUse >> scale & 1) == 0)
            continue;
        if (const auto square = m_squares.find(squareKey(squareAt(point, scale), scale)); square != m_squares.end())
            found.insert(found.end(), square->second.begin(), square->second.end());
    }
}

} // namespace garrison
