#include "core/ai/thinking/Moves.h"

#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Gait.h"
#include "core/ai/senses/Scorer.h"
#include "core/ai/senses/Senses.h"
#include "core/ai/senses/Spots.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Interruptions.h"

namespace garrison {

namespace {

using MoveVerdict = MoveRecord::Verdict;

/// One think's choice among an enemy's moves.
class MoveChoice {
public:
    MoveChoice(const Frame& frame, Body& enemy, const Threat& threat, ThinkRecord* record)
        : m_frame(frame)
        , m_enemy(enemy)
        , m_threat(threat)
        , m_moves(frame.behaviourOf(enemy).moves)
        , m_mind(frame.state.mindOf(enemy))
        , m_made(m_mind.manoeuvre)
        , m_record(record)
    {
        for (int move = 0; record && move < m_moves.count(); ++move)
            record->moves.push_back({.move = move});
    }

    void run(bool gainedTurn)
    {
        const int present = m_made.move;
        const MoveEnd end = present == kNone ? MoveEnd::None : endOfPresent(gainedTurn);
        const bool stays = present != kNone && end == MoveEnd::None;
        // A spot that it has just failed to get to would win again at once.
        if (end == MoveEnd::CannotGetThere)
            setAside(present);
        if (end == MoveEnd::SpotStoppedScoring && m_record)
            m_record->lostSpot = m_record->moves[present].spots[0];
        rank(stays);
        const MoveVerdict outcome = takeBest();
        // It is better to stand a moment longer than to set off at the target and turn back.
        const bool lingers =
            end == MoveEnd::HoldIsOver && (outcome == MoveVerdict::Waits || outcome == MoveVerdict::CannotMoveYet);
        if (m_record)
            m_record->moveEnd = lingers ? MoveEnd::None : end;
        if (outcome == MoveVerdict::Taken || present == kNone)
            return;
        if (stays || lingers) {
            judge(present, MoveVerdict::Kept);
        } else {
            endMove(m_frame, m_enemy);
            halt(m_frame, m_enemy);
        }
    }

private:
    MoveRecord* recordOf(int move) const { return m_record ? &m_record->moves[move] : nullptr; }

    void judge(int move, MoveVerdict verdict) const
    {
        if (m_record)
            m_record->moves[move].verdict = verdict;
    }

    static std::uint32_t bitOf(int move) { return 1U << move % 32; }
    bool isSetAside(int move) const
    {
        return m_frame.now() < m_made.triesAgainAt && (m_made.spotless & bitOf(move)) != 0;
    }

    void setAside(int move)
    {
        if (m_frame.now() >= m_made.triesAgainAt) {
            m_made.spotless = 0;
            m_made.triesAgainAt = m_frame.now() + kSeeksSpotsAgainAfter;
        }
        m_made.spotless |= bitOf(move);
    }

    /// Gives false if it cannot get there.
    bool walkToSpot()
    {
        // Once there, it lets itself be nudged this far before it steps back.
        constexpr float kNudge = 0.25f; // metres
        const Course& course = m_mind.course;
        const bool hasArrived = m_made.endsAt != kNever;
        const bool isNear = glm::distance(m_enemy.position, m_made.spot) < kNearGoal;
        const bool isCrowdedOut = isNear && course.stalledFor > kFramesPerSecond && course.crowded;
        m_enemy.activity = Activity::Moving;
        m_mind.closing = false;
        if (!isCrowdedOut
            && (headFor(m_frame, m_enemy, {m_made.spot}, hasArrived ? Approach{.within = kNudge} : Approach())
                || course.onLink))
            return hasArrived || (course.stalledFor < Course::kStuckAfter && m_frame.now() < m_made.givesUpAt);
        halt(m_frame, m_enemy);
        m_made.endsAt = hasArrived ? m_made.endsAt : m_frame.now() + m_moves[m_made.move].hold;
        return isNear;
    }

    MoveEnd endOfPresent(bool gainedTurn)
    {
        if (gainedTurn && m_moves[m_made.move].waitsForTurn)
            return MoveEnd::GainedTurn;
        if (!walkToSpot())
            return MoveEnd::CannotGetThere;
        if (m_made.endsAt != kNever && m_frame.now() >= m_made.endsAt)
            return MoveEnd::HoldIsOver;
        return spotStillScores(m_frame, m_enemy, m_threat, recordOf(m_made.move)) ? MoveEnd::None
                                                                                  : MoveEnd::SpotStoppedScoring;
    }

    /// Lists the moves that it would take if they had a spot, best first.
    void rank(bool stays) const
    {
        auto& order = m_frame.workspace.senses->moveOrder;
        order.clear();
        const Body* target = m_frame.state.bodyOf(m_threat.target);
        for (int move = 0; move < m_moves.count(); ++move) {
            const Standpoint here{m_frame,          m_enemy, target, m_enemy.position, m_threat.lastKnown,
                                  (move + 1) << 16, true};
            const auto measure = [&](const Asking& asking) -> std::optional<float> {
                return asking.input() == Measure::IsCurrent ? move == m_made.lastMove : here(asking);
            };
            const Move& authored = m_moves[move].authored;
            MoveRecord* record = recordOf(move);
            const float score =
                weigh(static_cast<float>(authored.weight), authored.when, measure, record ? &record->factors : nullptr);
            const bool isBetter = !stays || (move != m_made.move && score > m_made.score);
            if (score > 0 && isBetter)
                order.emplace_back(-score, move);
            if (record) {
                record->score = score;
                record->verdict =
                    score == 0 ? MoveVerdict::Vetoed : (isBetter ? MoveVerdict::Outscored : MoveVerdict::NoBetter);
            }
        }
        std::ranges::sort(order);
    }

    /// Or it would circle an empty place for ever, with its memory clock stopped.
    bool isTrailCold() const
    {
        const Body& target = *m_frame.state.bodyOf(m_threat.target);
        const Ray look{m_frame.eyeOf(m_enemy),
                       m_frame.targetPointOf(target, m_threat.point) - target.position + m_threat.lastKnown};
        return hasSlippedAway(m_frame, m_threat) && (m_frame.now() >= m_threat.forgetAt || isClear(m_frame, look));
    }

    /// What keeps it from taking any move now, or Taken.
    MoveVerdict hindrance() const
    {
        if (m_frame.now() < std::max({m_enemy.rootedUntil, m_mind.reactsUntil, m_mind.appearsUntil}))
            return MoveVerdict::CannotMoveYet;
        if (isTrailCold())
            return MoveVerdict::TrailIsCold;
        return mayLookForSpots(m_frame) ? MoveVerdict::Taken : MoveVerdict::Waits;
    }

    MoveVerdict takeBest()
    {
        const auto& order = m_frame.workspace.senses->moveOrder;
        const bool hasAny = std::ranges::any_of(order, [&](const auto& entry) { return !isSetAside(entry.second); });
        const MoveVerdict hindered = hasAny ? hindrance() : MoveVerdict::NoSpot;
        for (const auto& [negatedScore, move] : order) {
            if (isSetAside(move) || hindered != MoveVerdict::Taken) {
                judge(move, isSetAside(move) ? MoveVerdict::SetAside : hindered);
                continue;
            }
            if (MoveRecord* record = recordOf(move)) {
                record->spots.clear();
                record->best = kNone;
            }
            if (const NavPoint spot = findSpot(m_frame, m_enemy, m_threat, move, recordOf(move))) {
                take(move, -negatedScore, spot.position);
                return MoveVerdict::Taken;
            }
            judge(move, MoveVerdict::NoSpot);
            setAside(move);
        }
        return hindered == MoveVerdict::Taken ? MoveVerdict::NoSpot : hindered;
    }

    void take(int move, float score, Vec3 spot)
    {
        // It may stop to shoot on the way, and go round its target.
        constexpr float kPatience = 4;
        constexpr float kLeastSpeed = 0.1f; // metres a second
        if (MoveRecord* left = m_made.move == kNone ? nullptr : recordOf(m_made.move);
            left && left->verdict == MoveVerdict::NoBetter)
            left->verdict = MoveVerdict::Outscored;
        // The memory clock runs for the think between two moves, or one who hides would hide for ever.
        if (hasSlippedAway(m_frame, m_threat))
            findThreat(m_frame.threatsOf(m_enemy), m_threat.target)->forgetAt -= m_frame.world.settings().thinkFrames;
        m_made.move = m_made.lastMove = move;
        m_made.spot = spot;
        m_made.score = score;
        m_made.takenAt = m_frame.now();
        m_made.endsAt = kNever;
        halt(m_frame, m_enemy);
        walkToSpot();
        const float seconds =
            remainingOn(m_mind.course, m_enemy.position) / std::max(paceOf(m_frame, m_enemy), kLeastSpeed);
        m_made.givesUpAt = m_frame.now() + framesIn(kPatience * (1 + seconds));
        m_frame.workspace.claims.note(m_frame.state.idOf(m_enemy));
        judge(move, MoveVerdict::Taken);
        m_frame.report({.kind = EventKind::Moved, .who = m_enemy.entity, .behaviour = m_enemy.behaviour, .move = move});
    }

    const Frame& m_frame;
    Body& m_enemy;
    const Threat& m_threat;
    const Array<MovePlan>& m_moves;
    Mind& m_mind;
    Manoeuvre& m_made;
    ThinkRecord* m_record;
};

} // namespace

bool makeMove(const Frame& frame, Body& enemy, const Threat& threat, bool gainedTurn, ThinkRecord* record)
{
    if (frame.behaviourOf(enemy).moves.empty())
        return false;
    MoveChoice(frame, enemy, threat, record).run(gainedTurn);
    return frame.moveOf(enemy) != nullptr;
}

} // namespace garrison
