#pragma once

#include "core/ai/Questions.h"
#include "core/analysis/playtest/Playtest.h"
#include "core/base/Random.h"

namespace garrison {

/// The shortest reach of a player's abilities that hurt, so that from there all of them do. Nothing if it has none.
std::optional<float> reachOfKit(const World& world, EntityId player);

/// How the bot uses a player's kit. The steps that it gives have neither frame nor `who`.
class Kitted {
public:
    Kitted(const World& world, EntityId player, Skill skill, std::uint64_t seed);

    bool canHurt() const { return m_canHurt; }
    /// Meets a blow that is about to land with a dodge, or else a defence, or else a few steps. Call it after every
    /// frame. It gets better at that with each of its `deaths`.
    std::optional<Step> react(const Frame& frame, const Body& bot, int deaths);
    bool isSteppingAside(const Frame& frame) const { return frame.now() < m_stepsAsideUntil; }
    /// The ready ability that does the most to the victim, unless it would leave the bot open to a blow that it has
    /// seen.
    std::optional<Step> attack(const Frame& frame, const Body& bot, const Body& victim) const;
    /// Whether it has a shot that reaches, and that is ready or is all that it has.
    bool canShoot(const Frame& frame, const Body& bot, const Body& victim) const;
    std::optional<Step> heal(const Frame& frame, const Body& bot) const;

private:
    struct Danger {
        int frames; ///< Until it hits.
        Vec3 from;
        const Body* enemy = nullptr; ///< One of these two is set.
        const Projectile* shot = nullptr;
    };

    std::optional<Danger> soonestDanger(const Frame& frame, const Body& bot) const;
    std::optional<Step> dodge(const Frame& frame, const Body& bot, const Danger& danger);
    std::optional<Step> stepAside(const Frame& frame, const Body& bot, const Danger& danger);

    Random m_random;
    bool m_canHurt;
    // Its temper, which the seed picks.
    int m_reactionFrames;
    float m_fumbles; ///< The share of blows that it fails to meet.

    int m_fumblesUntil = kNever;
    int m_meetsUntil = kNever;
    int m_stepsAsideUntil = kNever;
};

} // namespace garrison
