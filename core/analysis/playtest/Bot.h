#pragma once

#include "core/analysis/playtest/Explorer.h"
#include "core/analysis/playtest/Kitted.h"
#include "core/analysis/playtest/Prowl.h"

namespace garrison {

/// Plays one player with nothing but a scenario's steps, so that its run can be played again from them.
class Bot {
public:
    Bot(const Territory& territory, const PlaytestOptions& options, EntityId player, std::uint64_t seed,
        Explorer& explorer, const Scorekeeper& scorekeeper);

    EntityId player() const { return m_player; }
    /// Looks at the frame that has just run, and adds the inputs for the next. With a `leader`, it keeps with that one
    /// instead of choosing errands. One that `waits` sets out on none.
    void act(const Frame& frame, std::span<const Event> events, const Bot* leader, bool waits,
             std::vector<Step>& steps);
    /// It has nothing left to try, and has waited as long as seemed useful.
    bool isDone() const { return m_isDone; }

private:
    /// How the bot's hits on one target are going.
    struct Duel {
        float lowestHealth = kInfinity;
        int hits = 0;
        int hitsInVain = 0; ///< Since its health was last at a new low.
    };

    std::optional<Step> decide(const Frame& frame, const Body& bot, const Bot* leader, bool waits);
    std::optional<Step> follow(const Frame& frame, const Body& bot, const Bot& leader);
    bool sneaks(const Frame& frame) const;
    const Body* findVictim(const Frame& frame, const Body& bot) const;
    std::optional<Step> fight(const Frame& frame, const Body& bot, const Body& victim);
    std::optional<Step> useSwitch(const Frame& frame, const Body& bot);
    void answerAttackers(const Frame& frame, const Body& bot);
    void reviewErrand(const Frame& frame, const Body& bot);
    void takeErrand(const Frame& frame, const Body& bot, const std::optional<Errand>& errand);
    std::optional<Step> wait(const Frame& frame, const Body& bot);
    const Body* quarryOf(const Frame& frame) const;
    bool isQuarryComingByLink(const Frame& frame) const;
    std::optional<Step> standStill();
    std::optional<Step> walkTo(Vec3 spot);
    Step stepOf(StepKind kind) const;
    Step signedStep(Step step) const;

    const Territory& m_territory;
    const World& m_world;
    const PlaytestOptions& m_options;
    Explorer& m_explorer;
    const Scorekeeper& m_scorekeeper;
    EntityId m_player;
    Kitted m_kit;
    Prowl m_prowl;
    Random m_random;
    // Its temper, which the seed picks.
    int m_framesBetweenHits;
    float m_answeringRange;

    int m_now = 0; ///< The frame that the next input is for.
    std::optional<Errand> m_errand;
    int m_deadline = 0;
    std::optional<Vec3> m_walkingTo;
    Vec3 m_lastPlace{0};
    int m_lastMovedAt = 0;
    int m_nextChoiceAt = 0;
    int m_idleSince = kNever;
    int m_nextHitAt = 0;
    EntityId m_victim;
    ById<EntityId, Duel> m_duels;
    bool m_isDone = false;
};

} // namespace garrison
