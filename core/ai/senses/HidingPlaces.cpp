#include "core/ai/senses/HidingPlaces.h"

#include "core/ai/senses/Senses.h"
#include "core/ai/senses/Ways.h"

namespace garrison {

namespace {

constexpr float kSearchRadius = 10; // metres

bool isLeft(const Hunt& hunt, int place)
{
    return (hunt.spotsLeft[static_cast<std::size_t>(place / 32)] >> place % 32 & 1) != 0;
}

void setLeft(Hunt& hunt, int place, bool left)
{
    std::uint32_t& word = hunt.spotsLeft[static_cast<std::size_t>(place / 32)];
    word = (word & ~(1U << place % 32)) | (left ? 1U : 0U) << place % 32;
}

/// Low enough to find someone who crouches.
bool seesInto(const Frame& frame, const Body& enemy, NavPoint place)
{
    constexpr float kCrouchingMiddle = 0.45f; // metres
    return isClear(frame, {frame.eyeOf(enemy), raised(place.position, kCrouchingMiddle)});
}

} // namespace

NavPoint hidingPlaceOf(const Frame& frame, const Body& enemy, int place)
{
    // A sunflower's spiral spreads the points evenly.
    constexpr float kGoldenAngle = 137.50777f; // degrees
    const Mind& mind = frame.state.mindOf(enemy);
    const auto index = static_cast<float>(place);
    const Vec2 offset = facingOf(index * kGoldenAngle) * (kSearchRadius * std::sqrt((index + 0.5f) / kHidingPlaces));
    const NavPoint ground = Ways(frame, enemy).groundNear(mind.hunt.centre + atHeight(offset, 0), NavGraph::kSnapRange);
    const bool isAllowed = glm::distance(ground.position, mind.post) <= frame.guardRangeOf(enemy)
        && glm::distance(ground.position, mind.hunt.centre) <= kSearchRadius;
    return isAllowed ? ground : NavPoint();
}

void findHidingPlaces(const Frame& frame, const Body& enemy)
{
    frame.workspace.senses->spotWork += kHidingPlaces;
    for (int place = 0; place < kHidingPlaces; ++place) {
        const NavPoint ground = hidingPlaceOf(frame, enemy, place);
        setLeft(frame.state.mindOf(enemy).hunt, place, ground && !seesInto(frame, enemy, ground));
    }
}

int nextHidingPlace(const Frame& frame, const Body& enemy)
{
    // A place just beyond a long wall is not worth the walk round it.
    constexpr float kLongestWay = 3 * kSearchRadius;
    Hunt& hunt = frame.state.mindOf(enemy).hunt;
    Ways ways(frame, enemy);
    std::pair<float, int> nearest{kInfinity, kNone};
    for (int place = 0; place < kHidingPlaces; ++place) {
        if (!isLeft(hunt, place))
            continue;
        ++frame.workspace.senses->spotWork;
        const NavPoint ground = place == hunt.spot ? NavPoint() : hidingPlaceOf(frame, enemy, place);
        const bool isSeen = ground
            && isInViewCone(frame.typeOf(enemy), enemy.facing, flat(ground.position - enemy.position))
            && seesInto(frame, enemy, ground);
        if (const float way = isSeen ? kInfinity : ways.lengthTo(ground); way <= kLongestWay)
            nearest = std::min(nearest, {way, place});
        else
            setLeft(hunt, place, false);
    }
    return nearest.second;
}

Array<Vec3> hidingPlacesLeft(const Frame& frame, const Body& enemy)
{
    Array<Vec3> places;
    for (int place = 0; place < kHidingPlaces; ++place) {
        if (const NavPoint ground =
                isLeft(frame.state.mindOf(enemy).hunt, place) ? hidingPlaceOf(frame, enemy, place) : NavPoint())
            places.push_back(ground.position);
    }
    return places;
}

} // namespace garrison
