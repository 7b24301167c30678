// Which move an enemy took, to which spot, and why that ended.

#include "core/ai/Questions.h"
#include "core/replay/Decisions.h"
#include "core/replay/explain/Explainer.h"

#include <algorithm>

namespace garrison {

namespace {

constexpr std::size_t kMostSpots = 3;

/// As in "12 to 16 m from its target".
std::string whereText(const Move& move)
{
    const std::string band = fmt::format("{} to {} from", numberText(move.nearest), metresText(move.farthest));
    switch (move.spots) {
    case Spots::AroundTarget:
        return band + " its target";
    case Spots::Cover:
        return fmt::format("beside a solid, {} itself", band);
    case Spots::Markers:
        return fmt::format("at a marker tagged \"{}\", {} itself", move.tag, band);
    case Spots::AroundSelf:
        break;
    }
    return band + " itself";
}

/// The spots that scored 0, counted by what ruled them out, each sort with an example.
void explainVetoedSpots(Explainer& why, const MoveRecord& move)
{
    std::vector<std::pair<const SpotScore*, int>> sorts;
    for (const SpotScore& spot : move.spots) {
        if (spot.score > 0)
            continue;
        const auto same =
            std::ranges::find(sorts, vetoText(spot), [](const auto& sort) { return vetoText(*sort.first); });
        ++(same == sorts.end() ? sorts.emplace_back(&spot, 0) : *same).second;
    }
    std::ranges::stable_sort(sorts, std::greater(), &std::pair<const SpotScore*, int>::second);
    for (const auto& [example, count] : sorts) {
        why.verdict(false, fmt::format("{} {}: {}.", count, count == 1 ? "spot" : "spots", vetoText(*example)));
        const auto vetoed = std::ranges::find(example->factors, 0.0f, &Factor::value);
        const Explainer::Under under(why);
        if (example->veto == SpotScore::Veto::None && vetoed != example->factors.end())
            why.note(fmt::format("At {}, {}.", placeText(why.world, example->position), factorText(*vetoed)));
    }
}

void explainSpots(Explainer& why, const Move& authored, const MoveRecord& move)
{
    if (move.spots.empty())
        return why.verdict(false, fmt::format("There is no place {}.", whereText(authored)));
    why.note(fmt::format("It tried {} {}, {}.", move.spots.size(), move.spots.size() == 1 ? "spot" : "spots",
                         whereText(authored)));
    const Explainer::Under under(why);
    std::size_t scoring = 0;
    for (const SpotScore* spot : spotsByScore(move)) {
        if (spot->score <= 0 || ++scoring > kMostSpots)
            continue;
        const bool wins = scoring == 1 && move.best != kNone;
        why.add(wins ? Explainer::Tone::Pass : Explainer::Tone::Plain,
                fmt::format("{} {} {}.", placeText(why.world, spot->position), wins ? "wins, with" : "scores",
                            numberText(spot->score, 3)));
        const Explainer::Under factors(why);
        explainFactors(why, 1, spot->factors);
    }
    if (scoring > kMostSpots)
        why.note(fmt::format("{} more score no better.", scoring - kMostSpots));
    explainVetoedSpots(why, move);
}

std::string moveVerdictText(const MoveRecord& move)
{
    const std::string score = numberText(move.score, 3);
    switch (move.verdict) {
    case MoveRecord::Verdict::Taken:
        return fmt::format("is taken: its {} is the best score of the moves that have a spot", score);
    case MoveRecord::Verdict::Kept:
        return move.best == kNone ? "is kept until it can look for another spot" : "is kept: its spot still scores";
    case MoveRecord::Verdict::Vetoed:
        return "is vetoed by its \"when\"";
    case MoveRecord::Verdict::Outscored:
        return fmt::format("scores {}, which another beats", score);
    case MoveRecord::Verdict::NoBetter:
        return fmt::format("scores {}, no more than the present move did when it was taken", score);
    case MoveRecord::Verdict::NoSpot:
        return fmt::format("scores {}, but no spot scores above 0", score);
    case MoveRecord::Verdict::SetAside:
        return fmt::format(
            "scores {}, but is set aside for {}: it has just had no spot, or one that could not be got to", score,
            secondsText(kSeeksSpotsAgainAfter));
    case MoveRecord::Verdict::CannotMoveYet:
        return fmt::format("scores {}, but the enemy is appearing, reacting, staggered or committed to a blow", score);
    case MoveRecord::Verdict::TrailIsCold:
        return fmt::format(
            "scores {}, but the enemy can see that its target has left the place where it last knew it to be", score);
    case MoveRecord::Verdict::Waits:
        break;
    }
    return fmt::format("scores {}, and waits its turn to look for a spot", score);
}

void explainMoveRecords(Explainer& why, const ThinkRecord& think)
{
    using enum MoveRecord::Verdict;
    std::vector<const MoveRecord*> moves;
    moves.reserve(think.moves.size());
    for (const MoveRecord& move : think.moves)
        moves.push_back(&move);
    std::ranges::stable_sort(moves, std::greater(), [](const MoveRecord* move) {
        return std::pair(move->verdict == Taken || move->verdict == Kept, move->score);
    });
    for (const MoveRecord* move : moves) {
        const Move& authored = why.world.behaviours[think.behaviour].moves[move->move].authored;
        why.verdict(move->verdict == Taken || move->verdict == Kept,
                    fmt::format("{} {}.", authored.name, moveVerdictText(*move)));
        const Explainer::Under under(why);
        if (move->verdict != Kept)
            explainFactors(why, authored.weight, move->factors);
        if (move->verdict == Taken || move->verdict == NoSpot)
            explainSpots(why, authored, *move);
    }
}

std::string_view endText(MoveEnd end)
{
    switch (end) {
    case MoveEnd::HoldIsOver:
        return "its hold was over";
    case MoveEnd::GainedTurn:
        return "it gained a turn to attack";
    case MoveEnd::SpotStoppedScoring:
        return "its spot stopped scoring";
    case MoveEnd::CannotGetThere:
        return "it could not get to its spot";
    case MoveEnd::None:
        break;
    }
    return {};
}

/// As a clause. `ending` is of the frame in which a move ended.
std::string endCauseText(Explainer& why, const Body& enemy, const Retrace& ending)
{
    const ThinkRecord* think = ending.think && ending.think->frame == ending.lastFrame ? &*ending.think : nullptr;
    if (think && think->moveEnd == MoveEnd::SpotStoppedScoring) {
        const SpotScore& spot = think->lostSpot;
        const auto vetoed = std::ranges::find(spot.factors, 0.0f, &Factor::value);
        return fmt::format("{} ({})", endText(think->moveEnd),
                           vetoed == spot.factors.end() ? vetoText(spot) : factorText(*vetoed));
    }
    if (think && think->moveEnd != MoveEnd::None)
        return std::string(endText(think->moveEnd));
    for (const Event& event : why.timeline.eventsIn(ending.lastFrame)) {
        if (event.who == enemy.entity && event.kind == EventKind::TargetChanged)
            return event.target == kNone ? "it lost its target" : "it changed target";
        if (event.who == enemy.entity && event.kind == EventKind::Threshold)
            return "a health threshold changed its rules";
        if (event.who == enemy.entity && event.kind == EventKind::Moved)
            return "a better one came up";
    }
    return "an order or its markup overruled it";
}

void explainMoveEnd(Explainer& why, const Body& enemy)
{
    const Event* taken = why.inThisLife(EventKind::Moved, enemy);
    if (!taken)
        return;
    const Retrace& ending = why.frame.moveOf(enemy) ? why.timeline.retrace(enemy.entity, taken->frame, taken->frame)
                                                    : why.timeline.retraceMove(enemy.entity, taken->frame);
    if (ending.moveBefore) {
        why.note(fmt::format("Its last move, {}, ended in frame {}: {}.", ending.moveBefore->authored.name,
                             ending.lastFrame, endCauseText(why, enemy, ending)));
    }
}

/// Why its think got no further than that.
std::string_view unconsideredText(const Explainer& why, const Body& enemy)
{
    if (enemy.target == kNone)
        return "it has no target";
    if (why.frame.markupSetOf(enemy.entity) != kNone)
        return "its markup says where it stands";
    if (why.state.entities[enemy.entity].order == Order::Go)
        return "it is obeying an order";
    return why.frame.holdsPosition(enemy) ? "it holds its position" : "it may not walk";
}

} // namespace

std::string moveText(const Explainer& why, const Body& enemy)
{
    const Manoeuvre& made = why.state.mindOf(enemy).manoeuvre;
    const Move& move = why.frame.moveOf(enemy)->authored;
    if (made.endsAt == kNever)
        return fmt::format("is {} to the spot of its move {}", move.pace == Gait::Walk ? "walking" : "running",
                           move.name);
    return fmt::format("holds the spot of its move {}, and is done {}", move.name, why.soon(made.endsAt));
}

void explainMoves(Explainer& why, const Body& enemy, const ThinkRecord& think)
{
    const Behaviour& behaviour = why.frame.behaviourOf(enemy);
    if (behaviour.moves.empty())
        return;
    const bool isMoving = why.frame.moveOf(enemy) != nullptr;
    const ThinkRecord* search = moveChoiceOf(why.timeline, enemy);
    const ThinkRecord& first = search ? *search : think;
    why.heading(fmt::format("Moves, as it {} in frame {}", isMoving ? "chose" : "thought", first.frame));
    {
        const Explainer::Under under(why);
        explainMoveEnd(why, enemy);
        if (first.moves.empty())
            why.note(fmt::format("It considered none, because {}.", unconsideredText(why, enemy)));
        else if (!isMoving)
            why.note("It takes none, and so closes in as any enemy does.");
        explainMoveRecords(why, first);
    }
    if (isMoving && first.frame != think.frame && think.moves.size() > 1) {
        why.heading(fmt::format("Why it keeps that move, in frame {}", think.frame));
        const Explainer::Under under(why);
        explainMoveRecords(why, think);
    }
}

} // namespace garrison
