#pragma once

#include "core/ai/State.h"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace garrison {

/// Bodies by where they stand on the ground plane. It is quick enough to build afresh in every frame.
///
/// Squares are numbered row by row and the numbers folded into a table a few times the size of the crowd, so a row
/// of a query is one run of memory and an empty level costs nothing.
class BodyGrid {
public:
    void clear() { m_added.clear(); }
    void add(Vec2 position, BodyId body) { m_added.push_back({position, 0, body}); }
    void build(float squareSize);
    int count() const { return m_added.count(); }

    /// Calls `visit(body)` for each body that was added within `radius`.
    template <typename Visit>
    void forEachNear(Vec2 centre, float radius, Visit visit) const
    {
        const float limit = square(radius);
        const bool isFew = m_added.count() <= kFew;
        const glm::uvec2 low = isFew ? glm::uvec2(0) : squareOf(centre - radius);
        const glm::uvec2 high = isFew ? glm::uvec2(0) : squareOf(centre + radius);
        const std::uint32_t width = high.x - low.x;
        if (isFew || width >= m_mask || high.y - low.y > m_added.size()) {
            for (const Entry& entry : m_added) {
                if (lengthSquared(entry.position - centre) <= limit)
                    visit(entry.body);
            }
            return;
        }
        std::array<int, 32> found; // NOLINT(cppcoreguidelines-pro-type-member-init)
        std::size_t count = 0;
        const auto visitFound = [&] {
            for (const int body : std::span(found).first(std::exchange(count, 0)))
                visit(BodyId(body));
        };
        for (std::uint32_t row = low.y; row <= high.y; ++row) {
            const std::uint32_t first = row * m_stride + low.x;
            const auto scan = [&](std::uint32_t from, std::uint32_t to) {
                const Entry* end = m_sorted.data() + m_starts[to + 1];
                for (const Entry* entry = m_sorted.data() + m_starts[from]; entry != end; ++entry) {
                    // Who is within the circle cannot be predicted, so they are counted instead of branched on.
                    found[count] = entry->body.index();
                    count += std::size_t{lengthSquared(entry->position - centre) <= limit}
                        & std::size_t{entry->square - first <= width};
                    if (count == found.size())
                        visitFound();
                }
            };
            const std::uint32_t from = first & m_mask;
            scan(from, std::min(from + width, m_mask));
            if (from + width > m_mask)
                scan(0, (from + width) & m_mask);
        }
        visitFound();
    }

private:
    static constexpr int kFew = 12;

    struct Entry {
        Vec2 position;
        std::uint32_t square;
        BodyId body;
    };

    glm::uvec2 squareOf(Vec2 point) const
    {
        return {glm::ivec2(glm::clamp((point - m_origin) * m_squaresPerMetre, Vec2(0), m_lastSquare))};
    }

    Array<Entry> m_added;
    Array<Entry> m_sorted;
    std::vector<std::uint32_t> m_starts;
    Vec2 m_origin{0};
    Vec2 m_lastSquare{0};
    float m_squaresPerMetre = 1;
    std::uint32_t m_stride = 1;
    std::uint32_t m_mask = 0;
};

} // namespace garrison
