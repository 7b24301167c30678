#include "core/nav/LeapFinder.h"

#include "core/nav/LeapProbe.h"
#include "core/nav/LedgeGauge.h"
#include "core/nav/Search.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace garrison {

namespace {

// A ledge or a gap that is built to a character's very limit must pass, whatever the rounding.
constexpr float kHeightTolerance = 0.01f; // metres
constexpr float kGapTolerance = 0.03f; // metres
// A leap's ends lie this far inside the navmesh.
constexpr float kEndInset = 0.03f; // metres

bool isWithinWalk(const NavView& view, Search& search, NavPoint from, NavPoint to, float metres)
{
    if (view.regionOf(from.cell) != view.regionOf(to.cell))
        return false;
    const Vec2 goal = flat(to.position);
    if (from.cell == to.cell)
        return glm::distance(flat(from.position), goal) <= metres;
    search.begin(view, from, Search::Direction::FromRoot, goal);
    for (int index = search.advance(view); index != kNone && search.node(index).key <= metres;
         index = search.advance(view)) {
        if (search.node(index).cell == to.cell && search.node(index).costTo(goal) <= metres)
            return true;
    }
    return false;
}

float walkAboutAsShortAs(const Leap& leap)
{
    return 1.25f * leap.cost() + 0.5f;
}

class LeapFinder final : public LeapProbe {
public:
    LeapFinder(const Level& level, const BakeSettings& settings, const std::shared_ptr<const NavMesh>& mesh,
               Agility agility, const std::optional<Bounds>& within)
        : m_view(std::make_shared<const NavGraph>(mesh))
        , m_graph(m_view.graph())
        , m_gauge(level, settings, mesh->agent())
        , m_radius(mesh->agent().radius)
        , m_spacing(std::max(2.0f, 3 * m_radius))
        , m_step(settings.maxClimb)
        , m_depth(std::max({agility.maxDrop, agility.maxMantle, m_step}) + kHeightTolerance)
        , m_agility(agility)
        , m_within(within)
    {
    }

    void probe(const Brink& brink) override
    {
        constexpr float kProbesApart = 0.5f; // metres
        constexpr float kMostProbes = 256; // On one brink.
        if (brink.isCorner())
            return probeCorner(brink);
        // From the middle outward, so that a short ledge has its one leap in the middle.
        const int toEachSide = static_cast<int>(std::min(brink.length() / kProbesApart, kMostProbes) / 2);
        const int count = 2 * toEachSide + 1;
        for (int i = 0; i < count; ++i) {
            const int steps = (i + 1) / 2 * (i % 2 == 0 ? 1 : -1);
            const float fraction = 0.5f + static_cast<float>(steps) / static_cast<float>(count);
            probeEdge(brink.cell, glm::mix(brink.start, brink.end, fraction), brink.outward);
        }
    }

    void keep(const Leap& leap) override { m_bySquare[squareOf(leap)].push_back(m_leaps.add(leap)); }
    const Array<Leap>& leaps() const override { return m_leaps; }

    float reach() const override
    {
        // To the lip, then down a cliff or across a gap and on to the navmesh, and a landing's carry with some slack.
        const float toFarEnd = 4 * m_gauge.margin() + std::max(m_depth, m_agility.maxJump) + 2;
        // From either end a walk is tried, or one from a twin's end.
        return toFarEnd + std::max(m_longestWalk, 2.5f * m_spacing);
    }

private:
    using Square = std::pair<int, int>;

    /// A point of the navmesh, and the edge of the floor beside it.
    struct Ledge {
        NavPoint ground;
        Vec3 lip;
    };

    NavPoint inside(int cell, Vec2 point) const { return m_graph.pointAt(cell, m_graph.clampInto(cell, point)); }

    bool isWanted(Vec2 point) const
    {
        return !m_within || glm::clamp(point, flat(m_within->min), flat(m_within->max)) == point;
    }

    /// What it takes to get that much higher, across a gap of that width.
    Agility needsOf(float climb, float gap) const
    {
        const auto beyondAStep = [&](float height) {
            return height - kHeightTolerance > m_step ? height - kHeightTolerance : 0;
        };
        return {beyondAStep(-climb), beyondAStep(climb), std::max(0.0f, gap - kGapTolerance)};
    }

    /// A mantle is a drop the other way round, so both are found from the top.
    void probeEdge(int cell, Vec2 point, Vec2 outward)
    {
        if (!isWanted(point))
            return;
        const NavPoint ground = inside(cell, point - outward * kEndInset);
        const std::optional<Vec3> lip = m_gauge.findLip(ground.position, outward, m_gauge.margin());
        if (lip && (m_agility.maxDrop > 0 || m_agility.maxMantle > 0))
            lookDown({ground, *lip}, outward);
        if (lip && m_agility.maxJump > 0)
            lookAcross({ground, *lip}, outward);
    }

    void probeCorner(const Brink& corner)
    {
        if (!isWanted(corner.end))
            return;
        for (const float share : {0.5f, 0.3f, 0.7f}) {
            const Vec2 outward = glm::normalize(glm::mix(corner.outward, corner.outwardAfter, share));
            const NavPoint ground = inside(corner.cell, corner.end - outward * kEndInset);
            if (const auto lip = m_gauge.findLip(ground.position, outward, 2 * m_gauge.margin()))
                lookAcross({ground, *lip}, outward);
        }
    }

    /// Follows the ground out from under the lip, down any cliff, to the first navmesh. If it falls away or rises again
    /// before that, there is a gap to jump.
    void lookDown(const Ledge& top, Vec2 outward)
    {
        constexpr float kStride = 0.15f; // metres
        constexpr float kOnFloor = 0.5f; // metres
        float lowest = kInfinity;
        float floorLeft = m_gauge.margin();
        for (int strides = 0; floorLeft > 0; ++strides) {
            const float out = m_radius + kStride * static_cast<float>(strides);
            const Vec3 over = top.lip + atHeight(outward * out, 0);
            const std::optional<LedgeGauge::Floor> floor = m_gauge.floorUnder(over, m_depth);
            if (!floor || floor->height > lowest + kOnFloor || out > m_gauge.margin() + m_depth)
                return;
            lowest = std::min(lowest, floor->height);
            if (!floor->isWalkable)
                continue;
            floorLeft -= kStride;
            const NavPoint foot =
                m_graph.nearest(atHeight(flat(over), floor->height), kOnFloor, m_cells,
                                [&](int cell) { return m_graph.clampInto(cell, flat(over)) == flat(over); });
            if (!foot)
                continue;
            if (const float height = top.lip.y - floor->height; height > m_gauge.leastLedge()) {
                offerDrop(top, foot, outward, height);
                const Vec3 hold = top.lip + atHeight(outward * (m_radius * 0.75f), 0);
                offer({Leap::Kind::Mantle, foot, foot.position, hold, top.ground, 0, needsOf(height, 0)});
            }
            return;
        }
    }

    /// Where there is room, its speed carries it clear of the wall.
    void offerDrop(const Ledge& top, NavPoint foot, Vec2 outward, float height)
    {
        const auto landingOn = [&](NavPoint end) {
            return Leap{Leap::Kind::Drop, top.ground, top.lip, end.position, end, height / 4, needsOf(-height, 0)};
        };
        const Vec2 start = flat(foot.position);
        const NavView::Walk carry =
            m_view.walkStraight(foot.cell, start, start + outward * std::min(1.0f, 0.3f + 0.15f * height));
        const NavPoint clear = m_graph.pointAt(carry.cell, carry.position);
        if (carry.blocked || std::abs(clear.position.y - foot.position.y) > m_step / 2 || !offer(landingOn(clear)))
            offer(landingOn(foot));
    }

    /// How far along the line it enters the cell, if it does so through a brink.
    std::optional<float> entryInto(int cell, Vec2 origin, Vec2 direction) const
    {
        constexpr float kOnPortal = 0.005f; // metres
        float enter = 0;
        float leave = kInfinity;
        for (const Corner& corner : m_graph.cornersOf(cell)) {
            const float outside = glm::dot(origin - corner.position, corner.outward);
            const float leaving = glm::dot(direction, corner.outward);
            if (leaving < 0)
                enter = std::max(enter, -outside / leaving);
            else if (leaving > 0)
                leave = std::min(leave, -outside / leaving);
            else if (outside > 0)
                return {};
        }
        const Vec2 entry = origin + direction * enter;
        const auto holdsEntry = [&](int index) {
            const Portal& portal = m_graph.portals[index];
            const float fraction = nearestFraction(entry, portal.left, portal.right);
            return fraction > 0.01f && fraction < 0.99f
                && glm::distance(glm::mix(portal.left, portal.right, fraction), entry) < kOnPortal;
        };
        // A line from corner to corner may miss by a hair.
        const bool enters = enter > 0 && enter <= leave + kEndInset;
        return enters && std::ranges::none_of(m_graph.portalsOf(cell), holdsEntry) ? std::optional(enter)
                                                                                   : std::nullopt;
    }

    void lookAcross(const Ledge& here, Vec2 outward)
    {
        const float backToLip = 2 * m_gauge.margin();
        const float reach = m_agility.maxJump + backToLip;
        const Vec3 slack(kEndInset, m_depth + m_gauge.margin(), kEndInset);
        const Vec3 farthest = here.lip + atHeight(outward * reach, 0);
        m_graph.findCells({glm::min(here.lip, farthest) - slack, glm::max(here.lip, farthest) + slack}, m_cells);
        m_entries.clear();
        for (const int cell : m_cells) {
            if (const std::optional<float> entry = entryInto(cell, flat(here.lip), outward); entry && *entry <= reach)
                m_entries.emplace_back(*entry, cell);
        }
        std::ranges::sort(m_entries);
        for (const auto& [entry, cell] : m_entries) {
            const NavPoint ground = inside(cell, flat(here.lip) + outward * (entry + kEndInset));
            const std::optional<Vec3> lip = m_gauge.findLip(ground.position, -outward, std::min(entry, backToLip));
            const float gap = lip ? glm::dot(flat(*lip - here.lip), outward) : 0;
            if (gap <= 0 || gap > m_agility.maxJump + kGapTolerance)
                continue;
            offerJump(here, {ground, *lip}, gap);
            offerJump({ground, *lip}, here, gap);
        }
    }

    void offerJump(const Ledge& from, const Ledge& to, float gap)
    {
        const float climb = to.lip.y - from.lip.y;
        const auto footing = [](const Ledge& ledge) { return glm::mix(ledge.lip, ledge.ground.position, 0.4f); };
        // Under a low ceiling it jumps flat.
        for (const float hop : {0.25f + 0.12f * gap, 0.1f}) {
            if (offer({Leap::Kind::Jump, from.ground, footing(from), footing(to), to.ground, hop + std::abs(climb) / 4,
                       needsOf(climb, gap)}))
                return;
        }
    }

    Square squareOf(const Leap& leap) const
    {
        const Vec2 place = glm::floor(flat(leap.from.position) / m_spacing);
        return {static_cast<int>(place.x), static_cast<int>(place.y)};
    }

    /// Whether one that is kept already starts and ends within a few steps of it, and is no less needed.
    /// A jump is also the twin of a drop or a mantle.
    bool hasTwin(const Leap& leap)
    {
        const auto isNear = [&](NavPoint a, NavPoint b) { return glm::distance(a.position, b.position) < m_spacing; };
        const auto isTwin = [&](int index) {
            const Leap& kept = m_leaps[index];
            return (kept.kind == leap.kind || leap.kind == Leap::Kind::Jump) && (leap.savesLittle || !kept.savesLittle)
                && isNear(kept.from, leap.from) && isNear(kept.to, leap.to)
                && isWithinWalk(m_view, m_search, kept.from, leap.from, 1.5f * m_spacing)
                && isWithinWalk(m_view, m_search, kept.to, leap.to, 1.5f * m_spacing);
        };
        const auto [x, z] = squareOf(leap);
        for (int i = 0; i < 9; ++i) {
            const auto found = m_bySquare.find({x + i % 3 - 1, z + i / 3 - 1});
            if (found != m_bySquare.end() && std::ranges::any_of(found->second, isTwin))
                return true;
        }
        return false;
    }

    /// Gives false if there is no room for it.
    bool offer(Leap leap)
    {
        if (m_agility.with(leap.needs) != m_agility)
            return true;
        const float walk = walkAboutAsShortAs(leap);
        m_longestWalk = std::max(m_longestWalk, walk);
        leap.savesLittle = isWithinWalk(m_view, m_search, leap.from, leap.to, walk);
        if (hasTwin(leap))
            return true;
        if (!m_gauge.hasRoomFor(leap))
            return false;
        keep(leap);
        return true;
    }

    NavView m_view;
    const NavGraph& m_graph;
    LedgeGauge m_gauge;
    float m_radius;
    float m_spacing;
    float m_step;
    float m_depth; ///< Of the deepest ledge that matters.
    Agility m_agility;
    std::optional<Bounds> m_within;
    float m_longestWalk = 0; ///< That a leap has been compared with, in metres.
    Array<Leap> m_leaps;
    std::map<Square, Array<int>> m_bySquare;
    Search m_search;
    Array<int> m_cells;
    Array<std::pair<float, int>> m_entries;
};

} // namespace

std::unique_ptr<LeapProbe> LeapProbe::create(const Level& level, const BakeSettings& settings,
                                             const std::shared_ptr<const NavMesh>& mesh, Agility agility)
{
    return std::make_unique<LeapFinder>(level, settings, mesh, agility, std::nullopt);
}

Array<Leap> findLeaps(const Level& level, const BakeSettings& settings, const std::shared_ptr<const NavMesh>& mesh,
                      Agility agility, const std::optional<Bounds>& within)
{
    if (agility == Agility())
        return {};
    LeapFinder finder(level, settings, mesh, agility, within);
    for (const Brink& brink : brinksOf(mesh->map(), agility))
        finder.probe(brink);
    return finder.leaps();
}

Array<Leap> leapsWorthTaking(std::span<const Leap> leaps, const std::shared_ptr<const NavMesh>& mesh,
                             std::span<const Obstacle> obstacles)
{
    Array<Leap> kept(leaps.begin(), leaps.end());
    if (std::ranges::none_of(kept, &Leap::savesLittle))
        return kept;
    Array<Obstacle> standing(obstacles.begin(), obstacles.end());
    for (Obstacle& obstacle : standing)
        obstacle.standing = true;
    const NavView view(std::make_shared<const NavGraph>(mesh, standing), standing);
    Search search;
    std::erase_if(kept, [&](const Leap& leap) {
        if (!leap.savesLittle)
            return false;
        const NavPoint from = view.graph().onPiece(leap.from);
        const NavPoint to = view.graph().onPiece(leap.to);
        return !view.isOpen(from.cell) || !view.isOpen(to.cell)
            || isWithinWalk(view, search, from, to, walkAboutAsShortAs(leap));
    });
    return kept;
}

} // namespace garrison
