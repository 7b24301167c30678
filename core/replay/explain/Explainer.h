#pragma once

// The parts of explain(), which call each other as they follow a cause from entity to entity.

#include "core/replay/explain/Explanation.h"
#include "core/replay/explain/Wording.h"

#include <set>

namespace garrison {

/// How many callers, survivors or occupants of one entity are listed.
inline constexpr std::size_t kMostCauses = 8;

/// An explanation that is being written.
class Explainer {
public:
    using Tone = Explanation::Tone;

    /// While one of these lasts, lines go under the last one.
    class Under {
    public:
        explicit Under(Explainer& explainer)
            : m_explainer(explainer)
        {
            ++m_explainer.m_depth;
        }
        Under(const Under&) = delete;
        Under& operator=(const Under&) = delete;
        ~Under() { --m_explainer.m_depth; }

    private:
        Explainer& m_explainer;
    };

    explicit Explainer(Timeline& run);

    Timeline& timeline;
    const Frame frame;
    const World& world;
    const State& state;

    /// The first line of all is the headline, whatever its tone.
    void add(Tone tone, std::string text);
    void heading(std::string text) { add(Tone::Heading, std::move(text)); }
    void note(std::string text) { add(Tone::Plain, std::move(text)); }
    void verdict(bool passes, std::string text) { add(passes ? Tone::Pass : Tone::Fail, std::move(text)); }

    /// False if the entity has been explained already, which ends a loop in the wiring.
    bool visit(EntityId entity) { return m_visited.insert(entity).second; }
    int depth() const { return m_depth; }
    /// A frame that is to come, as in "in 0.5 s (frame 90)".
    std::string soon(int later) const;
    /// The latest such event up to the present, or null.
    const Event* latest(EventKind kind, EntityId who) const
    {
        return timeline.history().latest(kind, who, state.frame);
    }
    /// The same for a living character, since it appeared.
    const Event* inThisLife(EventKind kind, const Body& character) const
    {
        const Event* event = latest(kind, character.entity);
        return event && event->frame >= character.bornAt ? event : nullptr;
    }

    Explanation finish() { return std::move(m_explanation); }

private:
    Explanation m_explanation;
    std::set<EntityId> m_visited;
    int m_depth = 0;
};

/// One line on how the entity stands and, under it, what it waits for, back along the wiring.
void explainStatus(Explainer& why, EntityId entity);
/// What would have the effect of that verb on the entity, and why each has not. A call includes an alert.
void explainCallers(Explainer& why, EntityId entity, Verb verb);
/// As in ", when winch opened it". Empty if the entity acted by itself. `deed` is what a step or a respawn did, as in
/// "opened".
std::string causeText(const World& world, const Cause& cause, std::string_view deed);
/// Under the last line: what made the caller call, and so on back to the start of the chain.
void explainOrigin(Explainer& why, const Cause& cause);
/// What the entity calls when it fires or, for a placer, as its enemy fights.
void explainTargets(Explainer& why, EntityId entity);

/// explainStatus() for an enabled switch.
void explainSwitch(Explainer& why, EntityId lever);
/// Under the last line: each of the entity's `needs`.
void explainKeys(Explainer& why, EntityId entity);

/// explainStatus() for an enabled placer.
void explainPlacer(Explainer& why, EntityId placer);
void explainDespawning(Explainer& why, const Body& enemy);

void explainEnemy(Explainer& why, const Body& enemy);
void explainPlayer(Explainer& why, const Body& player);
/// Says nothing unless finer voxels, a link's filter or more agility would give the enemy a path to the character that
/// it wants most.
void explainMissingPath(Explainer& why, const Body& enemy, const ThinkRecord& think);
void explainThreats(Explainer& why, const Body& enemy, const ThinkRecord& think);
void explainNotices(Explainer& why, const Body& enemy, const ThinkRecord& think);
void explainRules(Explainer& why, const Body& enemy, const ThinkRecord& think);
/// A weight, if it is not 1, and each factor.
void explainFactors(Explainer& why, double weight, std::span<const Factor> factors);

// These give what a character is doing, as a clause without its subject.
std::string abilityText(const Explainer& why, const Body& enemy);
std::string staggerText(const Explainer& why, const Body& character);
std::string moveText(const Explainer& why, const Body& enemy);
std::string searchText(const Explainer& why, const Body& enemy);

/// Says nothing unless its latest ability to end was a miss or was interrupted.
void explainMiss(Explainer& why, const Body& enemy);
/// A player's ability, what of its kit is not ready, and what came of its last dodge.
void explainKit(Explainer& why, const Body& player);
/// As in "safe from frame 12 to 29", of the dodge that began in that frame.
std::string safetyText(const World& world, EntityId player, int dodgedAt);
void explainPoise(Explainer& why, const Body& character);
void explainTurn(Explainer& why, const Body& enemy);
void explainMoves(Explainer& why, const Body& enemy, const ThinkRecord& think);
/// A line for each spot behind explainMoves(), which is too long to go in it.
void explainEverySpot(Explainer& why, const Body& enemy);
void explainSuspicion(Explainer& why, const Body& enemy);
void explainSearch(Explainer& why, const Body& enemy);
void explainOrders(Explainer& why, EntityId placer);

void explainControl(Explainer& why, const Body& enemy);
/// Says nothing, and gives false, unless it has been removed or has yet to be added.
bool explainAbsence(Explainer& why, EntityId entity);
void explainAddition(Explainer& why, EntityId entity);

void explainMarkupSet(Explainer& why, EntityId set);
void explainMarkup(Explainer& why, EntityId markup);
void explainMarkupChoice(Explainer& why, const Body& enemy);

} // namespace garrison
