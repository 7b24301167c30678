// Which move an enemy took, to which spot, and why that ended.

#include "core/ai/Questions.h"
#include "core/replay/Decisions.h"
#include "core/replay/explain/Explainer.h"

#include <algorithm>

namespace garrison {

namespace {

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
    if (move.best != kNone) {
        const SpotScore& best = move.spots[move.best];
        why.verdict(true,
                    fmt::format("{} wins, with {}.", placeText(why.world, best.position), numberText(best.score, 3)));
        const Explainer::Under factors(why);
        explainFactors(why, 1, best.factors);
    }
    const auto others = std::ranges::count_if(move.spots, [](const SpotScore& spot) { return spot.score > 0; }) - 1;
    if (others > 0)
        why.note(fmt::format("{} more {} no better.", others, others == 1 ? "scores" : "score"));
    explainVetoedSpots(why, move);
}

std::string moveVerdictText(const MoveRecord& move)
{
    const std::string score = numberText(move.score, 3);
    switch (move.verdict) {
    case MoveRecord::Verdict::Taken:
        return fmt::format("scores {} and is taken, as the best that has a spot", score);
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
        return fmt::format("scores {}, but its target has left the place where it last knew it to be, as it can see or "
                           "has had time to guess",
                           score);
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

void explainKeeping(Explainer& why, const ThinkRecord& think)
{
    why.heading(fmt::format("Why it keeps that move, in frame {}", think.frame));
    const Explainer::Under under(why);
    for (const MoveRecord& move : think.moves) {
        const auto vetoed = std::ranges::find(move.factors, 0.0f, &Factor::value);
        const bool isVetoed = move.verdict == MoveRecord::Verdict::Vetoed && vetoed != move.factors.end();
        why.verdict(move.verdict == MoveRecord::Verdict::Kept,
                    fmt::format("{} {}.", why.world.behaviours[think.behaviour].moves[move.move].authored.name,
                                isVetoed ? "is vetoed: " + factorText(*vetoed) : moveVerdictText(move)));
    }
}

/// As in "(1, 0, 2): 0.4 = cover 1 × travel 0.4".
std::string spotText(const World& world, const SpotScore& spot)
{
    std::string text = fmt::format("{}: {}", placeText(world, spot.position),
                                   spot.veto == SpotScore::Veto::None ? numberText(spot.score, 3) : vetoText(spot));
    for (const Factor& factor : spot.factors)
        text += fmt::format(" {} {} {}", &factor == spot.factors.data() ? "=" : "×", inputText(factor),
                            numberText(factor.value, 2));
    return text;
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
            why.note(enemy.activity == Activity::Chasing && enemy.ability == kNone && !why.frame.isStaggered(enemy)
                         ? "It takes none, and so closes in."
                         : "It takes none.");
        explainMoveRecords(why, first);
    }
    if (isMoving && first.frame != think.frame && think.behaviour == enemy.behaviour)
        explainKeeping(why, think);
}

void explainEverySpot(Explainer& why, const Body& enemy)
{
    constexpr std::size_t kMostSpots = 40;
    const ThinkRecord* search = moveChoiceOf(why.timeline, enemy);
    for (const MoveRecord& move : search ? std::span(search->moves) : std::span<const MoveRecord>()) {
        if (move.spots.size() < 2)
            continue;
        why.heading(fmt::format("Every spot of {}, in frame {}",
                                why.world.behaviours[search->behaviour].moves[move.move].authored.name, search->frame));
        const Explainer::Under under(why);
        const std::vector<const SpotScore*> spots = spotsByScore(move);
        for (const SpotScore* spot : std::span(spots).first(std::min(spots.size(), kMostSpots)))
            why.add(spot->score > 0 ? Explainer::Tone::Plain : Explainer::Tone::Fail, spotText(why.world, *spot));
        if (spots.size() > kMostSpots)
            why.note(fmt::format("And {} more.", spots.size() - kMostSpots));
    }
}

} // namespace garrison
