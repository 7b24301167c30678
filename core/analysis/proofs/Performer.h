#pragma once

#include "core/analysis/proofs/Exploration.h"
#include "core/analysis/proofs/Travel.h"

namespace garrison {

/// Carries a plan out in a run, with nothing but what a player can do.
class Performer {
public:
    /// If it `fightsBack`, it also kills each enemy that attacks it, and that the plan does not need alive.
    Performer(Rulebook& rules, Performance& performance, bool fightsBack);
    Performer(const Performer&) = delete;
    Performer& operator=(const Performer&) = delete;
    ~Performer();

    /// If it is set, this gets the player to each place.
    std::function<bool(Vec3 spot)> sneak;

    /// These give false after a mishap.
    bool carryOut(const Plan& plan);
    bool perform(const Act& act, const Standing& subjectAfter = {});
    bool enterZone(int zone, std::string deed);
    bool goTo(EntityId place);
    /// Lets what is on its way arrive.
    bool linger();

private:
    int zoneNow() const;
    std::string deedInWords(const Act& act, const Standing& subjectAfter) const;
    bool journey(Journey journey, const std::function<bool()>& isDone = {});
    bool enter(const Act& act);
    bool use(const Act& act);
    bool summon(const Act& act);
    bool strike(const Act& act, const Standing& after);
    void hit(const Body& target, const Standing& after);
    bool wait(const Plan::Entry& entry);
    bool dieAndRespawn(const Act& arrival, int zone);
    void fightBack(std::span<const Event> events);

    Rulebook& m_rules;
    const Playbook& m_book;
    const World& m_world;
    Performance& m_performance;
    bool m_fightsBack;
    std::set<std::pair<int, int>> m_harmless; ///< The steps of the plan that are yet to be taken, and change nothing.
    std::set<EntityId> m_doomed; ///< Those whom the plan kills before it does anything else.
};

/// Plays a plan and then `finish`, at first without fighting back. Gives the first replay that `holds`, or else why
/// there is none.
Result<Performance::Replay> prove(Rulebook& rules, const Plan& plan, const Progress& progress,
                                  const std::function<bool(Performer&)>& finish,
                                  const std::function<bool(const Performance::Replay&)>& holds);

} // namespace garrison
