#include "editor/document/MeshChanges.h"

#include "core/ai/World.h"
#include "core/analysis/problems/Floors.h"
#include "core/analysis/problems/Survey.h"
#include "editor/document/Operations.h"

#include <algorithm>
#include <unordered_map>

namespace garrison {
namespace {

/// How entities stand in one world, with every door open.
class Footing {
public:
    explicit Footing(const World& world)
        : m_world(world)
        , m_ground(world.navGraphs[0])
    {
        for (const EntityId player : world.players) {
            if (const NavPoint start = m_ground.nearest(world.entities[player].position))
                m_starts.push_back(start.cell);
        }
    }

    /// How far the first floor is in that direction, +1 or -1, from just inside the tolerance.
    std::optional<float> floorFrom(EntityId entity, float direction, float reach) const
    {
        const Vec3 foot = m_world.entities[entity].position;
        const Ray ray{raised(foot, kFootTolerance), raised(foot, reach * direction)};
        for (const RayHit& hit : m_world.level->rays.allHits(ray)) {
            if (direction < 0 || m_world.level->mesh.areaNormal(hit.triangle).y > 0)
                return (ray.at(hit.fraction).y - foot.y) * direction;
        }
        return std::nullopt;
    }

    bool isBuried(EntityId entity) const
    {
        constexpr float kHeadHeight = 1.7f; // metres
        return floorFrom(entity, 1, kHeadHeight)
            || (!m_ground.nearest(m_world.entities[entity].position, kFootTolerance)
                && m_world.level->isInsideSolid(raised(m_world.entities[entity].position, kFootTolerance)));
    }

    bool isOnFloor(EntityId entity) const { return floorFrom(entity, -1, kFootTolerance).has_value(); }
    bool hasStarts() const { return !m_starts.empty(); }

    bool isReached(EntityId entity) const
    {
        const NavPoint spot = m_ground.nearest(m_world.entities[entity].position);
        return spot && std::ranges::any_of(m_starts, [&](int start) { return m_ground.connects(start, spot.cell); });
    }

private:
    const World& m_world;
    NavView m_ground;
    std::vector<int> m_starts;
};

/// `lift` is how far up it should go to stand on the floor again.
Problem displaced(const Entity& entity, const char* code, std::string message, std::optional<float> lift = {})
{
    Problem problem{Severity::Warning, code, entity.name, std::move(message), entity.position};
    if (lift) {
        const auto move = [motion = Motion{{0, *lift, 0}}](Entity& moved) { motion.applyTo(moved); };
        problem.fix = *lift > 0 ? liftFix(entity, move) : fixEntity("Drop it to the floor", entity, move);
    }
    return problem;
}

} // namespace

std::vector<Problem> findDisplaced(const World& before, const World& now)
{
    constexpr float kFarthestLift = 5; // metres
    constexpr float kFarthestDrop = 50;
    std::unordered_map<std::string_view, EntityId> indexBefore;
    for (const EntityId index : before.entities.ids())
        indexBefore.emplace(before.authored(index).id, index);
    const Footing was(before);
    const Footing is(now);

    std::vector<Problem> found;
    for (const EntityId index : now.entities.ids()) {
        const Entity& entity = now.authored(index);
        const auto old = indexBefore.find(entity.id);
        if (old == indexBefore.end() || before.authored(old->second).position != entity.position)
            continue;
        if (is.isBuried(index) && !was.isBuried(old->second)) {
            found.push_back(
                displaced(entity, "buried", "is buried in the new mesh", is.floorFrom(index, 1, kFarthestLift)));
        } else if (!is.isOnFloor(index) && was.isOnFloor(old->second)) {
            const auto gap = is.floorFrom(index, -1, kFarthestDrop);
            found.push_back(displaced(entity, "floating",
                                      gap ? fmt::format("floats {:.1f} m above the new mesh", *gap)
                                          : "has no floor under it in the new mesh",
                                      gap ? std::optional(-*gap) : std::nullopt));
        } else if (is.hasStarts() && !is.isReached(index) && was.isReached(old->second)) {
            found.push_back(
                displaced(entity, "cut-off", "is cut off by the new mesh: no player can walk to it any more"));
        }
    }
    return found;
}

} // namespace garrison
