#include "core/ai/shared/Claims.h"

#include <utility>

namespace garrison {

void Claims::build(const Frame& frame)
{
    constexpr float kClaimSquare = 2; // metres
    if (std::exchange(m_isBuilt, true))
        return;
    m_grid.clear();
    m_late.clear();
    m_widest = 0;
    frame.forEachCharacter([&](BodyId index, const Body& body) {
        m_grid.add(flat(body.position), index);
        m_widest = std::max(m_widest, frame.typeOf(body).radius);
        if (const Manoeuvre& made = frame.state.mindOf(body).manoeuvre; made.move != kNone)
            m_grid.add(flat(made.spot), index);
    });
    m_grid.build(kClaimSquare);
}

template <typename Visit>
void Claims::forEachOther(const Frame& frame, const Body& enemy, Vec3 point, float radius, Visit visit)
{
    const auto consider = [&](BodyId index) {
        if (const Body& other = frame.state.bodies[index]; other.alive && other.entity != enemy.entity)
            visit(other, frame.state.mindOf(other).manoeuvre);
    };
    m_grid.forEachNear(flat(point), radius, consider);
    std::ranges::for_each(m_late, consider);
}

bool Claims::isTaken(const Frame& frame, const Body& enemy, Vec3 spot)
{
    constexpr float kElbowRoom = 0.1f; // metres
    build(frame);
    const float own = frame.typeOf(enemy).radius + kElbowRoom;
    bool isTaken = false;
    forEachOther(frame, enemy, spot, own + m_widest, [&](const Body& other, const Manoeuvre& made) {
        isTaken = isTaken
            || (made.move != kNone && lengthSquared(made.spot - spot) < square(own + frame.typeOf(other).radius));
    });
    return isTaken;
}

float Claims::friendDistance(const Frame& frame, const Body& enemy, Vec3 point)
{
    build(frame);
    float least = square(frame.typeOf(enemy).aiRange);
    for (float radius = 1.5f;; radius *= 3) {
        forEachOther(frame, enemy, point, radius, [&](const Body& other, const Manoeuvre& made) {
            if (frame.world.areHostile(enemy.faction, other.faction))
                return;
            least = std::min(least, lengthSquared(other.position - point));
            least = made.move == kNone ? least : std::min(least, lengthSquared(made.spot - point));
        });
        if (least <= square(radius))
            return std::sqrt(least);
    }
}

} // namespace garrison
