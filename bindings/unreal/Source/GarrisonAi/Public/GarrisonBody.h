#pragma once

// A character between the core and its actor. This and GarrisonStage.h are plain C++17.

#include <garrison/garrison.h>

#include <cmath>
#include <optional>
#include <utility>

namespace garrison_stage {

/// In Unreal's space, as `garrison export --to unreal` maps the layout into it: centimetres, Z up, facing +X.
struct Stance {
    garrison_vec3 feet{};
    double yaw = 0;
};

inline garrison_vec3 toUnreal(garrison_vec3 v)
{
    return {v.x * 100, v.z * 100, v.y * 100};
}

inline garrison_vec3 toLayout(garrison_vec3 v)
{
    return {v.x / 100, v.z / 100, v.y / 100};
}

/// From the layout's to Unreal's, or back.
inline double convertYaw(double yaw)
{
    return std::remainder(90 - yaw, 360);
}

inline double distance(garrison_vec3 a, garrison_vec3 b)
{
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

inline bool isSame(const Stance& a, const Stance& b)
{
    return distance(a.feet, b.feet) == 0 && a.yaw == b.yaw;
}

/// A share of the way, turning the short way round. A teleport is not smoothed.
inline Stance between(const Stance& a, const Stance& b, double share)
{
    constexpr double kLongestStride = 300;
    if (share >= 1 || distance(a.feet, b.feet) > kLongestStride)
        return b;
    const auto mix = [share](double from, double to) { return from + (to - from) * share; };
    return {{mix(a.feet.x, b.feet.x), mix(a.feet.y, b.feet.y), mix(a.feet.z, b.feet.z)},
            a.yaw + std::remainder(b.yaw - a.yaw, 360) * share};
}

class Body;

/// What stands for a character in the engine.
class Actor {
public:
    virtual ~Actor() = default;
    /// It is read from one that moves itself, which is placed only when the core puts it somewhere.
    virtual Stance stance() const = 0;
    virtual void place(const Stance& stance) = 0;
    virtual bool movesItself() const = 0;
    virtual bool timesItself() const = 0;
    /// The body lasts until leave().
    virtual void enter(Body& body) = 0;
    virtual void hear(const garrison_event& event) = 0;
    virtual void leave(bool hasDied) = 0;
};

/// One life of a character, as the last step left it.
class Body {
public:
    garrison_character character{};
    std::optional<garrison_intent> intent; ///< Set while the game moves it.
    std::optional<garrison_action> action;
    float pitch = 0; ///< How far a player looks up. The game sets it.

    Actor* actor() const { return m_actor; }
    Stance stance() const { return {toUnreal(character.position), convertYaw(character.yaw)}; }
    garrison_vec3 wantedVelocity() const { return toUnreal(intent ? intent->wanted_velocity : character.velocity); }
    double wantedYaw() const { return convertYaw(intent ? intent->wanted_yaw : character.yaw); }
    bool has(uint32_t flag) const { return (character.flags & flag) != 0; }
    bool awaitsLanding() const
    {
        return has(GARRISON_FLAG_GAME_TIMES) && action && action->phase <= GARRISON_PHASE_LOCKED;
    }

private:
    friend class Stage;

    bool movesItself() const { return m_actor && m_actor->movesItself(); }

    void cast(Actor* actor)
    {
        m_actor = actor;
        snap();
        if (m_actor)
            m_actor->enter(*this);
    }

    void dismiss()
    {
        if (Actor* actor = std::exchange(m_actor, nullptr))
            actor->leave(m_hasDied);
    }

    void snap()
    {
        m_from = m_to = m_before = m_now = stance();
        m_expected = m_now.feet;
        if (m_actor)
            m_actor->place(m_now);
    }

    void follow(const garrison_character& next, bool hasJumped)
    {
        constexpr double kNudge = 1; // Rounding moves a pose by less, so any more was the core's doing.
        const Stance reached = along(1);
        character = next;
        intent.reset();
        action.reset();
        const Stance own = stance();
        if (hasJumped || (movesItself() && distance(own.feet, m_expected) > kNudge)) {
            snap();
        } else if (!isSame(own, m_to)) {
            m_from = reached;
            m_to = own;
            m_age = 0;
        } else if (m_age < next.update_every) {
            ++m_age;
        }
        m_expected = own.feet;
    }

    /// One that moves only every few frames takes that many to get there.
    Stance along(double stepsSince) const
    {
        return between(m_from, m_to, (m_age + stepsSince) / std::fmax(1, character.update_every));
    }

    void pose(garrison_game* game, double share, bool awaitsPlacing)
    {
        if (!m_actor)
            return;
        const bool moves = m_actor->movesItself();
        const bool times = m_actor->timesItself();
        if (!has(GARRISON_FLAG_PLAYER)
            && (moves != has(GARRISON_FLAG_GAME_MOVES) || times != has(GARRISON_FLAG_GAME_TIMES)))
            garrison_control(game, character.id, ownerIf(moves), ownerIf(times), GARRISON_OWNER_UNCHANGED);
        const Stance at = between(m_before, m_now, share);
        const garrison_pose given{toLayout(at.feet), character.id, static_cast<float>(convertYaw(at.yaw)), pitch, 0};
        if (moves && !awaitsPlacing && garrison_set_poses(game, &given, 1, sizeof given) == 1)
            m_expected = at.feet;
    }

    static garrison_owner ownerIf(bool isGame) { return isGame ? GARRISON_OWNER_GAME : GARRISON_OWNER_CORE; }

    Actor* m_actor = nullptr;
    bool m_isAlive = true;
    bool m_hasDied = false;
    Stance m_from, m_to; ///< The way that it is shown along, for m_age steps so far.
    int m_age = 0;
    Stance m_before, m_now; ///< Where the game had it in the last update, and has it in this.
    garrison_vec3 m_expected{};
};

} // namespace garrison_stage
