#include "core/ai/shared/BodyGrid.h"

#include <bit>
#include <numeric>

namespace garrison {

void BodyGrid::build(float squareSize)
{
    // Few enough for a square's number to fit in 32 bits. Whoever is farther out shares the last row or column.
    constexpr float kMostSquaresAcross = 60000;
    if (count() <= kFew)
        return;
    Vec2 high(-kInfinity);
    m_origin = Vec2(kInfinity);
    for (const Entry& entry : m_added) {
        m_origin = glm::min(m_origin, entry.position);
        high = glm::max(high, entry.position);
    }
    m_squaresPerMetre = 1 / squareSize;
    m_lastSquare = glm::min((high - m_origin) * m_squaresPerMetre, kMostSquaresAcross);
    m_stride = static_cast<std::uint32_t>(m_lastSquare.x) + 1;
    m_mask = std::bit_ceil(static_cast<std::uint32_t>(2 * count())) - 1;

    m_starts.assign(m_mask + 2, 0);
    for (Entry& entry : m_added) {
        const glm::uvec2 square = squareOf(entry.position);
        entry.slot = (square.y * m_stride + square.x) & m_mask;
        ++m_starts[entry.slot];
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    const auto makeRoom = [&](auto&... lists) { (lists.resize(m_added.size() + kLanes), ...); };
    makeRoom(m_x, m_z, m_rows, m_bodies);
    for (auto entry = m_added.rbegin(); entry != m_added.rend(); ++entry) {
        const std::size_t place = --m_starts[entry->slot];
        m_x[place] = entry->position.x;
        m_z[place] = entry->position.y;
        m_rows[place] = static_cast<float>(squareOf(entry->position).y);
        m_bodies[place] = entry->body.index();
    }
}

} // namespace garrison
