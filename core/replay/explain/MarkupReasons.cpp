#include "core/ai/Questions.h"
#include "core/replay/explain/Explainer.h"

#include <algorithm>

namespace garrison {

namespace {

constexpr std::size_t kMostScores = 24;

void explainMarkupFactors(Explainer& why, EntityId set, const MarkupScore& score)
{
    const auto& fields = why.world.fields<MarkupSet>(set);
    const Explainer::Under under(why);
    why.verdict(score.distance > 0,
                fmt::format("Distance {}: it is {} from the eye, {}.", numberText(score.distance, 2),
                            metresText(score.metres),
                            score.metres < fields.minDistance
                                ? "under the min distance of " + metresText(fields.minDistance)
                                : fmt::format("and {} ± {} scores", numberText(fields.optimalDistance),
                                              metresText(fields.distanceLimit))));
    why.verdict(score.angle > 0,
                fmt::format("Angle {}: it is {}° off the view, and the limit is {}°.", numberText(score.angle, 2),
                            numberText(score.degrees), numberText(fields.angleLimit)));
    why.verdict(score.sight > 0,
                score.sight > 0 ? "Sight 1: the ray is clear."
                                : fmt::format("Sight 0: hidden by {}.", obstructionText(why.world, score.obstruction)));
    explainFactors(why, 1, score.factors);
}

void explainScore(Explainer& why, EntityId set, const MarkupRanking& ranking, const MarkupScore& score)
{
    if (score.score <= 0) {
        why.verdict(false, fmt::format("{} is vetoed: {}.", mention(score.markup), vetoText(why.world, score)));
    } else if (score.markup == ranking.best) {
        why.verdict(true, fmt::format("{} wins, with {}.", mention(score.markup), numberText(score.score, 3)));
    } else {
        why.note(fmt::format("{} scores {}, and {} wins.", mention(score.markup), numberText(score.score, 3),
                             mention(ranking.best)));
    }
    explainMarkupFactors(why, set, score);
}

void explainRanking(Explainer& why, EntityId set, MarkupRanking ranking)
{
    std::ranges::stable_sort(ranking.scores, std::greater(), &MarkupScore::score);
    const Explainer::Under under(why);
    for (const MarkupScore& score : std::span(ranking.scores).first(std::min(ranking.scores.size(), kMostScores)))
        explainScore(why, set, ranking, score);
    if (ranking.scores.size() > kMostScores)
        why.note(fmt::format("{} more score no better.", ranking.scores.size() - kMostScores));
}

std::string answerText(const MarkupRanking& ranking)
{
    if (ranking.best != kNone)
        return fmt::format("{}, scored against {}", mention(ranking.best), mention(ranking.player));
    if (ranking.player == kNone)
        return "the fallback, because no player is alive";
    if (ranking.scores.empty())
        return "the fallback, because the set has no enabled markup";
    return fmt::format("the fallback, because all markup scores 0 against {}", mention(ranking.player));
}

} // namespace

void explainMarkupSet(Explainer& why, EntityId set)
{
    if (!why.state.entities[set].enabled)
        return explainStatus(why, set);
    const MarkupRanking ranking = rankMarkup(why.frame, set);
    why.note(fmt::format("{} answers {}.", mention(set), answerText(ranking)));
    explainRanking(why, set, ranking);
}

void explainMarkup(Explainer& why, EntityId markup)
{
    const EntityId set = why.world.entities[markup].markupSet;
    if (!why.state.entities[markup].enabled)
        return explainStatus(why, markup);
    if (set == kNone)
        return why.verdict(false, fmt::format("{} is in no markup set, so it is never scored.", mention(markup)));
    const MarkupRanking ranking = rankMarkup(why.frame, set);
    if (const auto score = std::ranges::find(ranking.scores, markup, &MarkupScore::markup);
        score != ranking.scores.end() && ranking.player != kNone)
        explainScore(why, set, ranking, *score);
    why.note(fmt::format("Its set {} answers {}.", mention(set), answerText(ranking)));
}

void explainMarkupChoice(Explainer& why, const Body& enemy)
{
    const MarkupRanking* choice = why.timeline.markupChoiceOf(enemy.entity);
    if (!choice)
        return;
    why.heading(fmt::format("Markup, as it asked in frame {}", choice->frame));
    {
        const Explainer::Under under(why);
        why.note(fmt::format("It took {}. It asks again {}.", answerText(*choice),
                             why.soon(why.state.mindOf(enemy).askMarkupAt)));
    }
    explainRanking(why, why.frame.givenMarkupSetOf(enemy.entity), *choice);
}

} // namespace garrison
