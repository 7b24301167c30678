#pragma once

#include "core/ai/State.h"
#include "core/geometry/Float4.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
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

    /// Calls `visit(body)` for each body that was added within `radius`, other than `except`.
    template <typename Visit>
    void forEachNear(Vec2 centre, float radius, Visit visit, BodyId except = kNone) const
    {
        const bool isFew = m_added.count() <= kFew;
        const glm::uvec2 low = isFew ? glm::uvec2(0) : squareOf(centre - radius);
        const glm::uvec2 high = isFew ? glm::uvec2(0) : squareOf(centre + radius);
        const std::uint32_t width = high.x - low.x;
        if (isFew || width >= m_mask || high.y - low.y > m_added.size()) {
            for (const Entry& entry : m_added) {
                if (lengthSquared(entry.position - centre) <= square(radius) && entry.body != except)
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
            const std::uint32_t slot = (row * m_stride + low.x) & m_mask;
            // A run that passes the end of the table goes on from its start.
            const bool wraps = slot + width > m_mask;
            const std::size_t end = m_starts[((slot + width) & m_mask) + 1] + (wraps ? m_added.size() : 0);
            std::size_t at = m_starts[slot];
            // Neither the length of a run nor who is in the circle can be predicted, so they are counted, not branched
            // on.
            do {
                const std::size_t first = at < m_added.size() ? at : at - m_added.size();
                const std::size_t taken = std::min({end - at, m_added.size() - first, kLanes});
                const unsigned lanes = lanesWithin(first, centre, radius, row) & ((1U << taken) - 1);
#pragma GCC unroll 4
                for (std::size_t lane = 0; lane < kLanes; ++lane) {
                    found[count] = m_bodies[first + lane];
                    count += lanes >> lane & unsigned{found[count] != except.index()};
                }
                if (count > found.size() - kLanes)
                    visitFound();
                at += taken;
            } while (at < end);
        }
        visitFound();
    }

private:
    static constexpr int kFew = 12;
    static constexpr std::size_t kLanes = 4;

    struct Entry {
        Vec2 position;
        std::uint32_t slot;
        BodyId body;
    };

    glm::uvec2 squareOf(Vec2 point) const
    {
        return {glm::ivec2(glm::clamp((point - m_origin) * m_squaresPerMetre, Vec2(0), m_lastSquare))};
    }

    /// A bit for each of the four from `first` that is in the circle and that row. Other rows share its slots.
    unsigned lanesWithin(std::size_t first, Vec2 centre, float radius, std::uint32_t row) const
    {
        const auto offsetsOf = [&](const std::vector<float>& values, float from) {
            FourFloats four; // NOLINT(cppcoreguidelines-pro-type-member-init)
            std::memcpy(four.data(), &values[first], sizeof four);
            return Float4::load(four) - Float4::all(from);
        };
        const Float4 x = offsetsOf(m_x, centre.x);
        const Float4 z = offsetsOf(m_z, centre.y);
        const Float4 rows = offsetsOf(m_rows, static_cast<float>(row));
        return atMost(x * x + z * z, Float4::all(square(radius))) & atMost(rows * rows, Float4::all(0));
    }

    Array<Entry> m_added;
    // In the order of their slots, with kLanes spare ones at the end.
    std::vector<float> m_x;
    std::vector<float> m_z;
    std::vector<float> m_rows;
    std::vector<int> m_bodies;
    std::vector<std::uint32_t> m_starts;
    Vec2 m_origin{0};
    Vec2 m_lastSquare{0};
    float m_squaresPerMetre = 1;
    std::uint32_t m_stride = 1;
    std::uint32_t m_mask = 0;
};

} // namespace garrison
