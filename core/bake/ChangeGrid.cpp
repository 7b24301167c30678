#include "core/bake/ChangeGrid.h"

#include "core/base/Random.h"

#include <utility>

namespace garrison {

namespace {

constexpr int kGridSide = 128; // squares
constexpr float kNarrowestSquare = 4; // metres

} // namespace

ChangeGrid::ChangeGrid(const Bounds& bounds)
    : m_origin(flat(bounds.min))
    , m_width(std::max(kNarrowestSquare, std::max(bounds.size().x, bounds.size().z) / kGridSide))
{
    m_hashes.fill(kGridSide * kGridSide, 0);
    m_marks.fill(m_hashes.count(), Mark::Quiet);
}

glm::ivec2 ChangeGrid::squareAt(Vec2 point) const
{
    return {glm::clamp((point - m_origin) / m_width, Vec2(0), Vec2(kGridSide - 1))};
}

void ChangeGrid::add(const Bounds& box, std::uint64_t hash)
{
    const glm::ivec2 low = squareAt(flat(box.min));
    const glm::ivec2 high = squareAt(flat(box.max));
    for (int z = low.y; z <= high.y; ++z) {
        for (int i = z * kGridSide + low.x; i <= z * kGridSide + high.x; ++i)
            m_hashes[i] = mixBits(m_hashes[i] + hash);
    }
}

void ChangeGrid::compare(const Array<std::uint64_t>& earlier, float reach)
{
    m_reach = static_cast<int>(std::min<float>(reach / m_width, kGridSide)) + 1;
    for (int i = 0; i < m_hashes.count(); ++i) {
        if (m_hashes[i] != earlier[i])
            markSquare({i % kGridSide, i / kGridSide});
    }
}

void ChangeGrid::markSquare(glm::ivec2 square)
{
    if (std::exchange(m_marks[square.y * kGridSide + square.x], Mark::Changed) == Mark::Changed)
        return;
    const glm::ivec2 low = glm::max(square - m_reach, 0);
    const glm::ivec2 high = glm::min(square + m_reach, kGridSide - 1);
    for (int z = low.y; z <= high.y; ++z) {
        for (int i = z * kGridSide + low.x; i <= z * kGridSide + high.x; ++i)
            m_marks[i] = std::max(m_marks[i], Mark::Disturbed);
    }
}

bool ChangeGrid::isDisturbed(Vec2 a, Vec2 b) const
{
    const glm::ivec2 low = squareAt(glm::min(a, b));
    const glm::ivec2 high = squareAt(glm::max(a, b));
    for (int z = low.y; z <= high.y; ++z) {
        for (int i = z * kGridSide + low.x; i <= z * kGridSide + high.x; ++i) {
            if (m_marks[i] != Mark::Quiet)
                return true;
        }
    }
    return false;
}

} // namespace garrison
