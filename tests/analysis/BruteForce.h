#pragma once

#include "tests/stage/Stage.h"

namespace garrison::test {

/// Tries every order of play in the simulation itself, and shares no code with the search that it is held against.
/// The player is put from stop to stop, and is quicker than any delay.
class BruteForce {
public:
    struct Stop {
        Vec3 position;
        int hub; ///< The stop in the middle of its room, from which the others are come to. A hub is its own.
        std::string lever; ///< What can be used from here,
        std::string victim; ///< or killed.
    };
    struct Verdict {
        bool hasWayOut = false; ///< From the first state, with no death.
        bool hasOrderLock = false; ///< Some deed leads from a state with a way out to one with none.
        bool hasRespawnLock = false;
        bool canSkip = false; ///< The exit can be reached before the required entity has ever fired or died.
        int states = 0;
        std::string witness; ///< The moves to the first order lock.
    };

    /// `exit` is a stop.
    BruteForce(std::shared_ptr<const World> world, Array<Stop> stops, int exit, const std::string& required);

    /// Empty if the wiring feeds itself for ever, or has more states than is worth the time.
    std::optional<Verdict> judgeLevel();
    std::optional<Verdict> judgeFrom(const State& state);

private:
    struct Node {
        State state = State();
        int stop = 0;
        bool hasHappened = false;
        std::string way; ///< The moves to it.
    };

    int stopNearest() const;
    /// Gives false if the wiring never comes to rest.
    bool settle(Node& node, const std::optional<Step>& step);
    std::vector<int> keyOf(const Node& node) const;
    /// An empty step is a wait for the next delayed call.
    std::vector<std::optional<Step>> movesFrom(const Node& node);
    std::optional<Verdict> explore(Node first);

    Simulation m_simulation;
    const World& m_world;
    Array<Stop> m_stops;
    int m_exit;
    EntityId m_required;
    EntityId m_player;
};

} // namespace garrison::test
