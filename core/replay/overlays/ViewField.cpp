#include "core/replay/overlays/ViewField.h"

#include "core/ai/Questions.h"
#include "core/base/Hash.h"
#include "core/replay/overlays/Sketch.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <unordered_map>
#include <utility>

namespace garrison {

namespace {

/// Each lies within the one before.
enum class Exposure { None, KeptInSight, Noticed, NoticedCrouching };

/// Shadows spread out from the eye, so the ground is tried in wedges and rings round it.
constexpr int kFieldWedges = 90;
constexpr float kFieldWedgeDegrees = 360.0f / kFieldWedges;
constexpr float kFinestFieldRing = 0.8f; // metres
constexpr float kFieldRingGrowth = 0.1f; // Of its radius.
/// How often the step between two spots that differ is halved to find the edge.
constexpr int kFieldHalvings = 4;

/// Leaves in `convex` what has dot(point, normal) >= offset, and puts the rest in `rest`.
void splitConvex(Array<Vec2>& convex, Vec2 normal, float offset, Array<Vec2>& rest)
{
    Array<Vec2> kept;
    kept.reserve(convex.size() + 1);
    rest.clear();
    for (int i = 0; i < convex.count(); ++i) {
        const Vec2 from = convex[i];
        const Vec2 to = convex[(i + 1) % convex.count()];
        const float here = glm::dot(from, normal) - offset;
        const float there = glm::dot(to, normal) - offset;
        (here >= 0 ? kept : rest).push_back(from);
        if ((here >= 0) != (there >= 0)) {
            kept.push_back(glm::mix(from, to, here / (here - there)));
            rest.push_back(kept.back());
        }
    }
    convex = std::move(kept);
}

/// The first and last wedge that a convex outline may touch. They may be below 0 or above the count.
std::pair<int, int> wedgesOver(const Array<Vec2>& outline)
{
    const float base = yawOf(outline.front());
    float least = 0;
    float most = 0;
    for (const Vec2 corner : outline) {
        const float off = wrapDegrees(yawOf(corner) - base);
        least = std::min(least, off);
        most = std::max(most, off);
    }
    if (most - least > 179)
        return {0, kFieldWedges - 1};
    const auto wedgeAt = [&](float off) { return static_cast<int>(std::floor((base + off) / kFieldWedgeDegrees)); };
    return {wedgeAt(least), wedgeAt(most)};
}

/// The nearest player or, in a layout without one, someone of the enemy's own build.
Body quarryFor(const Frame& frame, const Body& enemy)
{
    if (const Body* player = frame.nearestPlayer(enemy.position))
        return *player;
    const auto& players = frame.world.players;
    return {.type = players.empty() ? enemy.type : frame.world.entities[players.front()].type};
}

/// Points on the ground are measured from the enemy's feet.
class FieldPainter {
public:
    FieldPainter(const Frame& frame, const Body& enemy, float cutHeight)
        : m_frame(frame)
        , m_enemy(enemy)
        , m_quarry(quarryFor(frame, enemy))
        , m_nav(frame.nav(std::max(0, frame.typeOf(m_quarry).agent)))
        , m_range(frame.typeOf(enemy).aiRange + frame.typeOf(m_quarry).pointSpread)
        , m_cutHeight(cutHeight)
    {
    }

    DrawList paint()
    {
        const Vec3 reach = raised(Vec3(m_range), m_frame.typeOf(m_quarry).height);
        Array<int> cells;
        m_nav.graph().findCells({m_frame.eyeOf(m_enemy) - reach, m_frame.eyeOf(m_enemy) + reach}, cells);
        for (const int cell : cells) {
            if (m_nav.isOpen(cell))
                paintCell(cell);
        }
        return std::move(m_list);
    }

private:
    void paintCell(int cell)
    {
        m_cell = cell;
        Array<Vec2> outline;
        for (const Corner& corner : m_nav.graph().cornersOf(cell))
            outline.push_back(corner.position - flat(m_enemy.position));
        if (outline.count() < 3)
            return;
        Array<Vec2> strip;
        Array<Vec2> piece;
        const auto [first, last] = wedgesOver(outline);
        for (int wedge = first; wedge <= last; ++wedge) {
            const float yaw = static_cast<float>(wedge) * kFieldWedgeDegrees;
            strip = outline;
            splitConvex(strip, facingOf(yaw + 90), 0, piece);
            splitConvex(strip, facingOf(yaw + kFieldWedgeDegrees - 90), 0, piece);
            const Vec2 outward = facingOf(yaw + kFieldWedgeDegrees / 2);
            float nearest = kInfinity;
            for (const Vec2 corner : strip)
                nearest = std::min(nearest, glm::dot(corner, outward));
            for (float radius = 0; strip.count() >= 3 && radius <= m_range;) {
                radius += std::max(kFinestFieldRing, radius * kFieldRingGrowth);
                if (radius <= nearest)
                    continue;
                splitConvex(strip, outward, radius, piece);
                paintPiece(piece);
            }
        }
    }

    Vec3 groundAt(Vec2 point) const { return m_nav.graph().pointAt(m_cell, point + flat(m_enemy.position)).position; }

    /// Neighbouring pieces share their corners, and so the answers.
    Exposure exposureAt(Vec3 feet)
    {
        const glm::ivec3 rounded(glm::round(feet * Vec3(128, 4, 128)));
        const auto [known, isNew] = m_known.try_emplace(Hash().addValue(rounded).value());
        if (!isNew)
            return known->second;
        m_quarry.position = feet;
        m_quarry.facing = directionOr(flat(m_enemy.position - feet), m_enemy.facing);
        m_quarry.crouching = false;
        const View view = viewOf(m_frame, m_enemy, m_quarry);
        if (view != View::Notices)
            return known->second = view == View::None ? Exposure::None : Exposure::KeptInSight;
        m_quarry.crouching = true;
        return known->second =
                   viewOf(m_frame, m_enemy, m_quarry) == View::Notices ? Exposure::NoticedCrouching : Exposure::Noticed;
    }

    Vec3 edgeBetween(Vec3 inside, Vec3 outside, Exposure least)
    {
        for (int i = 0; i < kFieldHalvings; ++i) {
            const Vec3 middle = (inside + outside) / 2.0f;
            (exposureAt(middle) >= least ? inside : outside) = middle;
        }
        return (inside + outside) / 2.0f;
    }

    void paintPiece(const Array<Vec2>& piece)
    {
        m_corners.clear();
        Exposure most = Exposure::None;
        for (const Vec2 point : piece) {
            const Vec3 ground = groundAt(point);
            if (ground.y > m_cutHeight)
                return;
            m_corners.emplace_back(ground, exposureAt(ground));
            most = std::max(most, m_corners.back().second);
        }
        for (const auto& [least, colour] : {std::pair(Exposure::KeptInSight, ink::kInSight),
                                            {Exposure::Noticed, ink::kNoticed},
                                            {Exposure::NoticedCrouching, ink::kNoticed}}) {
            if (most >= least)
                fill(least, colour);
        }
    }

    /// The part of the present piece that is at least that exposed.
    void fill(Exposure least, Colour colour)
    {
        m_outline.clear();
        std::optional<Vec3> lastEdge;
        for (int i = 0; i < m_corners.count(); ++i) {
            const auto [from, here] = m_corners[i];
            const auto [to, there] = m_corners[(i + 1) % m_corners.count()];
            if (here >= least)
                m_outline.push_back(raised(from, kOffTheGround));
            if ((here >= least) == (there >= least))
                continue;
            const Vec3 edge =
                raised(here >= least ? edgeBetween(from, to, least) : edgeBetween(to, from, least), kOffTheGround);
            m_outline.push_back(edge);
            if (lastEdge && least != Exposure::NoticedCrouching) {
                const Colour line = least == Exposure::Noticed ? ink::kView.faded(0.85f) : ink::kText.faded(0.5f);
                m_list.lines.push_back({*lastEdge, edge, line, least == Exposure::Noticed ? 1.4f : 1});
            }
            lastEdge = lastEdge ? std::nullopt : std::optional(edge);
        }
        // In a fight there is more to see on the same ground.
        m_list.addConvexPolygon(m_outline, colour.faded(m_enemy.target == kNone ? 1 : 0.4f));
    }

    const Frame& m_frame;
    const Body& m_enemy;
    Body m_quarry;
    const NavView& m_nav;
    float m_range;
    float m_cutHeight;
    int m_cell = kNone;
    std::unordered_map<std::uint64_t, Exposure> m_known;
    Array<std::pair<Vec3, Exposure>> m_corners;
    Array<Vec3> m_outline;
    DrawList m_list;
};

} // namespace

DrawList drawViewField(const Frame& frame, const Body& enemy, float cutHeight)
{
    return FieldPainter(frame, enemy, cutHeight).paint();
}

std::optional<Body> enemyAtPlacer(const Frame& frame, EntityId placer)
{
    const Placed& placed = frame.world.entities[placer];
    if (placed.kind != Kind::Placer || placed.type == kNone)
        return std::nullopt;
    const int agent = frame.world.types[placed.type].agent;
    const NavPoint ground = agent == kNone ? NavPoint() : frame.groundFor(agent, placed.position);
    return Body{.position = ground ? ground.position : placed.position,
                .facing = placed.facing,
                .entity = placer,
                .type = placed.type};
}

} // namespace garrison
