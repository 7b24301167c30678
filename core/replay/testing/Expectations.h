#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// How one expectation fared.
struct Judgement {
    enum class Verdict { Undecided, Passed, Failed };

    Verdict verdict = Verdict::Undecided;
    int frame = kNone; ///< The frame that decided it.
    std::string reason; ///< For a failure.
};

/// What is wrong with a scenario's steps and expectations in this world, a sentence each.
std::vector<std::string> mistakesIn(const std::shared_ptr<const World>& authored, const Scenario& scenario);

/// As in "boss died by frame 300".
std::string describeExpectation(const Expectation& expectation);
/// That this event happens, at most somewhat later, or with `never` that no event like it does.
Expectation expectationOf(const World& world, const Event& event, bool never);
/// That the entity's status, target, health and move are as they are now, in some frame near this one.
Expectation expectationOfState(const Frame& frame, EntityId entity);

/// Judges a scenario's expectations as a run goes by. One that is a mistake fails at once.
class Referee {
public:
    Referee(std::shared_ptr<const World> world, const Scenario& scenario);

    /// Takes all the events up to and including `frame` that it has not had, in order.
    void watchEvents(std::span<const Event> events, int frame);
    /// The next frame whose state it needs, or kNone.
    int wantedFrame() const;
    void watchState(const Frame& frame);

    /// In the scenario's order.
    const Array<Judgement>& judgements() const { return m_judgements; }

private:
    struct Subject {
        Expectation expectation;
        EventKind kind = EventKind::Fired;
        int deadline = 0;
        int nextFrame = 0; ///< For a state: the first that is still to be looked at.
        std::string mismatch; ///< In the expectation's own frame.
    };

    Judgement judgeEvents(const Subject& subject, std::span<const Event> events, int frame) const;
    bool isOpen(int index) const { return m_judgements[index].verdict == Judgement::Verdict::Undecided; }

    std::shared_ptr<const World> m_world;
    Array<Subject> m_subjects;
    Array<Judgement> m_judgements;
};

} // namespace garrison
