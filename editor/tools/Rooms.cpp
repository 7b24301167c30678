#include "editor/tools/Rooms.h"

#include "editor/tools/Openings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

namespace garrison {

namespace {

constexpr float kWidestPassage = 12;

/// The floor that can be walked to in a straight line from one spot. All in level space and metres.
class Room {
public:
    Room(const Level& level, Vec3 centre)
    {
        constexpr int kSpokes = 72;
        constexpr int kStrides = 24;
        constexpr float kStride = 0.5f;
        for (int spoke = 0; spoke < kSpokes; ++spoke) {
            const Vec3 stride = atHeight(facingOf(static_cast<float>(spoke) * 360 / kSpokes), 0) * kStride;
            std::optional<Vec3> at = centre;
            for (int i = 0; i < kStrides && (at = stepFrom(level, *at, stride)); ++i)
                m_spots.push_back(*at);
        }
    }

    /// The nearest first.
    std::vector<Vec3> spotsNear(Vec3 wanted) const
    {
        std::vector<Vec3> spots = m_spots;
        std::ranges::stable_sort(spots, {}, [&](Vec3 spot) { return glm::distance(flat(spot), flat(wanted)); });
        return spots;
    }

    static constexpr float kWaist = 1;

    /// Empty at a wall or a drop.
    static std::optional<Vec3> stepFrom(const Level& level, Vec3 foot, Vec3 stride)
    {
        const Vec3 waist = raised(foot + stride, kWaist);
        const Ray down{waist, raised(waist, -2 * kWaist)};
        const RayHit floor = level.rays.isBlocked({raised(foot, kWaist), waist}) ? RayHit() : level.rays.firstHit(down);
        return floor ? std::optional(down.at(floor.fraction)) : std::nullopt;
    }

private:
    std::vector<Vec3> m_spots;
};

bool hasElbowRoom(const Level& level, Vec3 foot)
{
    constexpr float kElbow = 0.7f;
    return std::ranges::all_of(std::array{0, 45, 90, 135, 180, 225, 270, 315}, [&](int yaw) {
        return Room::stepFrom(level, foot, atHeight(facingOf(static_cast<float>(yaw)), 0) * kElbow).has_value();
    });
}

/// `taken` are the spots that it must keep away from, and gains this one.
void bringIntoRoom(const Level& level, const Room& room, Position& point, std::vector<Vec3>& taken)
{
    constexpr float kApart = 1.3f;
    constexpr float kSameSpot = 0.55f; // as far as a point of the room can be from its nearest spot
    const auto isFree = [&](Vec3 spot) {
        return std::ranges::none_of(taken, [&](Vec3 other) { return glm::distance(other, spot) < kApart; })
            && hasElbowRoom(level, spot);
    };
    const Vec3 wanted = level.toLevel(point);
    const std::vector<Vec3> spots = room.spotsNear(wanted);
    const auto found = std::ranges::find_if(spots, isFree);
    if (found == spots.end())
        return;
    const Vec3 exact = atHeight(flat(wanted), found->y);
    const bool canStay = glm::distance(exact, *found) < kSameSpot && isFree(exact);
    taken.push_back(canStay ? exact : *found);
    point = tidyPosition(level.toWorld(taken.back()));
}

struct Passage {
    float yaw = 0; ///< Along it.
    float width = kInfinity;
};

/// The narrowest gap through a spot, of those at every `step` degrees.
Passage passageAt(const Level& level, Vec3 foot, int step)
{
    Passage passage;
    for (int yaw = 0; yaw < 180; yaw += step) {
        const Vec3 across = atHeight(facingOf(static_cast<float>(yaw + 90)), 0);
        if (const auto gap = gapThrough(level, raised(foot, Room::kWaist), across); gap && gap->width < passage.width)
            passage = {static_cast<float>(yaw), gap->width};
    }
    return passage;
}

/// The mouth of an alcove does not.
bool leadsOn(const Level& level, const Entity& door)
{
    constexpr float kClearEachWay = 2.5f;
    const Vec3 middle = raised(level.toLevel(door.position), 1.5f);
    const Vec3 way = atHeight(facingOf(static_cast<float>(door.yaw)), 0) * kClearEachWay;
    return !level.rays.isBlocked({middle - way, middle + way});
}

/// A doorway that is narrow, and near to where the template has the door, on that side of the origin.
void bringToDoorway(const Level& level, const Room& room, Vec3 origin, Entity& door)
{
    constexpr float kWidestDoorway = 8;
    constexpr float kCostOfDistance = 0.3f; // in metres of width for each metre
    constexpr std::size_t kMostTries = 16;
    const Vec3 wanted = level.toLevel(door.position);
    const auto costOf = [&](Vec3 spot, float width) {
        return width + kCostOfDistance * glm::distance(flat(spot), flat(wanted));
    };
    const std::vector<Vec3> spots = room.spotsNear(wanted);
    std::multimap<float, Vec3> narrows;
    for (const Vec3 spot : spots) {
        if (glm::dot(flat(spot - origin), flat(wanted - origin)) <= 0)
            continue;
        if (const float width = passageAt(level, spot, 45).width; width < kWidestDoorway)
            narrows.emplace(costOf(spot, width), spot);
    }
    std::vector<Vec3> tried;
    float leastCost = kInfinity;
    for (const auto& entry : narrows) {
        const Vec3 spot = entry.second;
        if (std::ranges::any_of(tried, [&](Vec3 other) { return glm::distance(other, spot) < 0.9f; }))
            continue;
        Entity fitted = door;
        fitted.position = level.toWorld(spot);
        if (fitToOpening(level, fitted) && leadsOn(level, fitted)) {
            const float cost = costOf(spot, static_cast<float>(fitted.as<Door>()->size.x));
            if (cost < leastCost)
                door = std::move(fitted);
            leastCost = std::min(leastCost, cost);
        }
        tried.push_back(spot);
        if (tried.size() == kMostTries)
            break;
    }
    if (leastCost == kInfinity && !spots.empty() && glm::distance(flat(spots.front()), flat(wanted)) > 0.5f)
        door.position = tidyPosition(level.toWorld(spots.front()));
}

/// `yaw` or its opposite, whichever is nearer to `wanted`.
double senseNearest(double yaw, double wanted)
{
    return std::abs(std::remainder(yaw - wanted, 360)) <= 90 ? yaw : yaw - 180;
}

/// So that nobody slips past it, and it reaches into no other room.
void spanPassage(const Level& level, Entity& volume)
{
    const Vec2 forward = facingOf(static_cast<float>(volume.yaw));
    const auto gap =
        gapThrough(level, raised(level.toLevel(volume.position), Room::kWaist), {forward.y, 0, -forward.x});
    if (!gap || gap->width > kWidestPassage)
        return;
    volume.position = tidyPosition(level.toWorld(raised(gap->middle, -Room::kWaist)));
    volume.as<Volume>()->size.x = tidyNumber(gap->width);
}

} // namespace

void fitToRoom(const Level& level, Group& group, Position origin, double yaw, bool keepsYaw)
{
    std::optional<Entity> leader;
    if (Entity door = group.entities.front(); door.as<Door>() && !keepsYaw) {
        door.position = origin;
        if (fitToOpening(level, door)) {
            origin = door.position;
            yaw = door.yaw = senseNearest(door.yaw, yaw);
            leader = std::move(door);
        }
    } else if (const Passage passage = passageAt(level, level.toLevel(origin), 15);
               !keepsYaw && passage.width <= kWidestPassage) {
        yaw = senseNearest(passage.yaw, yaw);
    }
    const Room room(level, level.toLevel(origin));
    std::vector<Vec3> standing;
    std::vector<Vec3> badges;
    for (Entity& entity : group.entities) {
        const bool isAtOrigin = entity.position == Position(0);
        Motion{origin, yaw}.applyTo(entity);
        if (entity.as<Volume>())
            spanPassage(level, entity);
        else if (entity.as<Door>() && !isAtOrigin)
            bringToDoorway(level, room, level.toLevel(origin), entity);
        else if (!isAtOrigin)
            bringIntoRoom(level, room, entity.position, entity.as<Placer>() ? standing : badges);
        std::vector<Vec3> points;
        for (Position& point : pointsOf(entity))
            bringIntoRoom(level, room, point, points);
    }
    if (leader)
        group.entities.front() = std::move(*leader);
}

} // namespace garrison
