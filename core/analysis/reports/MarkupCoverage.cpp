#include "core/ai/Questions.h"
#include "core/analysis/markup/Arena.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace garrison {

namespace {

/// The search for one more markup tries this many spots against this many samples, whatever the arena's size.
constexpr int kSpotsTried = 200;
constexpr int kViewersTried = 400;
/// A smaller patch of fallback is left to the heat map.
constexpr float kLeastFallbackArea = 1; // square metres

enum MarkupMap { kMeanScoreMap, kFallbackMap, kFirstFacingMap };

/// A markup's showing against a player who looks straight at it.
struct Showing {
    MarkupScore score;
    int sample = kNone;
    EntityId beatenBy;
    bool wins = false;
    bool isEverInRange = false;
    bool isEverInSight = false;

    bool isBelow(const Showing& other) const
    {
        return std::tuple(wins, score.score, score.distance, sample != kNone)
            < std::tuple(other.wins, other.score.score, other.score.distance, other.sample != kNone);
    }
};

/// One markup set in one phase, scored from every spot of its arena in every facing.
class MarkupSurvey {
public:
    MarkupSurvey(Inquiry& inquiry, const Arena& arena, const Phase& phase)
        : m_inquiry(inquiry)
        , m_ground(inquiry.ground)
        , m_arena(arena)
        , m_phase(phase)
        , m_samples(phase.samples)
        , m_scorer(inquiry, arena.set, phase)
        , m_facings(m_scorer.facings())
    {
        for (const EntityId markup : phase.markups)
            m_near.add(markup, flat(positionOf(markup)), m_scorer.reach());
    }

    /// Gives those that win somewhere.
    Array<EntityId> run()
    {
        m_best.fill(m_samples.count() * m_facings);
        Array<EntityId> winners(m_best.size());
        inPhase(m_inquiry, m_phase, "Scoring markup", m_samples.count(), [&](StandIn& standIn, int i) {
            standIn.stand(m_ground[m_samples[i]].spot);
            Array<float> scores(static_cast<std::size_t>(m_facings));
            for (const EntityId markup : markupsNear(standIn.player().position)) {
                if (!m_scorer.score(standIn, positionOf(markup), markup, std::ranges::min(scoresAt(i)), scores))
                    continue;
                for (int facing = 0; facing < m_facings; ++facing) {
                    if (float& best = m_best[i * m_facings + facing]; scores[facing] > best) {
                        best = scores[facing];
                        winners[i * m_facings + facing] = markup;
                    }
                }
            }
        });
        sortUnique(winners);
        paintMaps();
        reportFallbacks();
        return winners;
    }

    /// Gives each every chance: all the ground in range, arena or not, with the player facing it.
    Array<Showing> bestShowingsOf(const Array<EntityId>& markups) const
    {
        // The runner-up is taken by a second boss, or by one that will not stay where it is.
        const auto& considerations = m_inquiry.world.fields<MarkupSet>(m_arena.set).considerations;
        const int places = std::max(1, m_arena.bosses.count())
            + (std::ranges::count(considerations, Measure::IsCurrent, &Consideration::input) > 0 ? 1 : 0);
        Array<Showing> showings(markups.size());
        inPhase(m_inquiry, m_phase, "Trying markup that has not won", markups.count(), [&](StandIn& standIn, int i) {
            if (std::ranges::binary_search(m_phase.markups, markups[i]))
                showings[i] = bestShowingOf(standIn, markups[i], places);
        });
        return showings;
    }

    /// The spot, and by how much the mean best score would rise with markup there.
    std::pair<Vec3, float> bestAddition(const Array<Vec3>& spots) const
    {
        const Array<int> viewers = thinnedOut(m_samples.count(), kViewersTried);
        Array<float> gains(spots.size());
        inPhase(m_inquiry, m_phase, "Trying spots for more markup", spots.count(), [&](StandIn& standIn, int spot) {
            Array<float> scores(static_cast<std::size_t>(m_facings));
            for (const int i : viewers) {
                standIn.stand(m_ground[m_samples[i]].spot);
                if (!m_scorer.score(standIn, spots[spot], kNone, std::ranges::min(scoresAt(i)), scores))
                    continue;
                for (int facing = 0; facing < m_facings; ++facing)
                    gains[spot] += std::max(0.0f, scores[facing] - m_best[i * m_facings + facing]);
            }
        });
        const auto best = std::ranges::max_element(gains);
        if (best == gains.end() || viewers.empty())
            return {};
        return {spots[static_cast<int>(best - gains.begin())], *best / static_cast<float>(viewers.count() * m_facings)};
    }

    void suggest(Vec3 spot, float gain)
    {
        const float mean = std::accumulate(m_best.begin(), m_best.end(), 0.0f) / static_cast<float>(m_best.count());
        Finding suggestion = m_inquiry.findingAt(
            spot, std::string(kAddMarkupCode), m_arena.set,
            fmt::format("one more markup helps most here: the mean best score would go from {:.2f} to about {:.2f}{}",
                        mean, mean + gain, when()));
        const auto offOptimal = [&](int sample) {
            return std::abs(glm::distance(m_ground.positionOf(sample), spot)
                            - m_inquiry.world.fields<MarkupSet>(m_arena.set).optimalDistance);
        };
        suggestion.scenario = scenarioFor(std::ranges::min(m_samples, {}, offOptimal), spot);
        m_inquiry.report.suggestions.push_back(std::move(suggestion));
    }

    Scenario scenarioFor(int sample, Vec3 lookingAt) const
    {
        Scenario scenario = m_inquiry.scenarioAt(m_ground.positionOf(sample), lookingAt);
        std::ranges::copy(m_phase.steps, std::back_inserter(scenario.steps));
        const World& world = m_inquiry.world;
        for (const EntityId boss : m_arena.bosses) {
            if (world.entities[boss].markupSet != m_arena.set)
                scenario.steps.push_back({.kind = StepKind::Call,
                                          .who = world.nameOf(boss),
                                          .verb = Verb::UseMarkup,
                                          .with = world.nameOf(m_arena.set)});
            scenario.steps.push_back({.kind = StepKind::Call, .who = world.nameOf(boss)});
        }
        return scenario;
    }

private:
    Vec3 positionOf(EntityId entity) const { return m_inquiry.world.entities[entity].position; }
    std::string when() const { return m_phase.words.empty() ? "" : ", " + m_phase.words; }
    std::span<const float> scoresAt(int i) const
    {
        return {&m_best[i * m_facings], static_cast<std::size_t>(m_facings)};
    }
    float meanScoreAt(int i) const
    {
        return std::accumulate(scoresAt(i).begin(), scoresAt(i).end(), 0.0f) / static_cast<float>(m_facings);
    }
    float fallbackShareAt(int i) const
    {
        return static_cast<float>(std::ranges::count(scoresAt(i), 0.0f)) / static_cast<float>(m_facings);
    }
    /// In layout order, since the first wins a tie.
    Array<EntityId> markupsNear(Vec3 place) const
    {
        Array<EntityId> markups;
        m_near.find(flat(place), markups);
        return markups;
    }

    /// Where arenas or phases overlap, the worse value shows.
    void paintMaps()
    {
        Array<HeatMap>& maps = m_inquiry.report.maps;
        const auto paint = [&](int map, int i, float value) {
            float& shown = maps[map].values[m_samples[i]];
            shown = maps[map].lowIsWorse ? std::fmin(shown, value) : std::fmax(shown, value);
        };
        for (int i = 0; i < m_samples.count(); ++i) {
            paint(kMeanScoreMap, i, meanScoreAt(i));
            paint(kFallbackMap, i, fallbackShareAt(i));
            for (int facing = 0; facing < m_facings; ++facing)
                paint(kFirstFacingMap + facing, i, m_best[i * m_facings + facing]);
        }
    }

    void reportFallbacks()
    {
        const auto indexOf = [&](int sample) {
            return static_cast<int>(std::ranges::lower_bound(m_samples, sample) - m_samples.begin());
        };
        const auto shareAt = [&](int sample) { return fallbackShareAt(indexOf(sample)); };
        Array<int> poor;
        std::ranges::copy_if(m_samples, std::back_inserter(poor), [&](int sample) { return shareAt(sample) >= 0.5f; });
        for (const Array<int>& cluster : m_ground.clustersOf(poor)) {
            const float area = m_ground.areaOf(cluster);
            if (area < kLeastFallbackArea)
                continue;
            const int sample = m_ground.peakOf(cluster, shareAt);
            const Vec3 spot = m_ground.positionOf(sample);
            const auto scores = scoresAt(indexOf(sample));
            Finding finding = m_inquiry.findingAt(
                spot, "markup-fallback", m_arena.set,
                fmt::format("no markup scores in half the facings or more over {:.0f} m², and in {} of {} here, so the "
                            "boss falls back{}",
                            area, std::ranges::count(scores, 0.0f), m_facings, when()));
            finding.area = area;
            const Vec2 facing = m_scorer.facingAt(static_cast<int>(std::ranges::min_element(scores) - scores.begin()));
            finding.scenario = scenarioFor(sample, spot + atHeight(facing, 0));
            m_inquiry.add(std::move(finding));
        }
    }

    Showing bestShowingOf(StandIn& standIn, EntityId markup, int places) const
    {
        const Vec3 spot = positionOf(markup);
        Showing best;
        for (const int sample : m_ground.around(flat(spot), m_scorer.reach())) {
            if (!standIn.nav().isOpen(m_ground[sample].spot.cell))
                continue;
            standIn.stand(m_ground[sample].spot);
            const Vec2 facing = directionOr(flat(spot - m_ground.positionOf(sample)), {0, 1});
            Showing showing{m_scorer.unseenScore(standIn, facing, spot, markup), sample};
            showing.isEverInRange = showing.score.distance > 0;
            showing.isEverInSight = showing.isEverInRange && m_scorer.isInSight(standIn, spot);
            showing.score.score = showing.isEverInSight ? showing.score.score : 0;
            int beaten = 0;
            for (const EntityId rival :
                 showing.score.score > 0 ? markupsNear(m_ground.positionOf(sample)) : Array<EntityId>()) {
                const float theirs = m_scorer.unseenScore(standIn, facing, positionOf(rival), rival).score;
                if ((theirs > showing.score.score || (theirs == showing.score.score && rival < markup))
                    && m_scorer.isInSight(standIn, positionOf(rival))) {
                    showing.beatenBy = rival;
                    if (++beaten == places)
                        break;
                }
            }
            showing.wins = showing.score.score > 0 && beaten < places;
            if (showing.wins)
                return showing;
            showing.isEverInRange = best.isEverInRange = best.isEverInRange || showing.isEverInRange;
            showing.isEverInSight = best.isEverInSight = best.isEverInSight || showing.isEverInSight;
            best = best.isBelow(showing) ? showing : best;
        }
        return best;
    }

    Inquiry& m_inquiry;
    const WalkableGround& m_ground;
    const Arena& m_arena;
    const Phase& m_phase;
    const Array<int>& m_samples;
    SpotScorer m_scorer;
    int m_facings;
    AreaIndex m_near;
    Array<float> m_best; ///< The best score, by arena sample and then facing.
};

std::string whyItLoses(const World& world, const Arena& arena, EntityId markup, const Showing& best)
{
    const auto isLeftOut = [&](const Phase& phase) { return !std::ranges::binary_search(phase.markups, markup); };
    const auto isDisabled = [&](const Phase& phase) { return phase.state && !phase.state->entities[markup].enabled; };
    if (std::ranges::all_of(arena.phases, isDisabled))
        return "it is disabled in each phase that uses its set";
    if (std::ranges::all_of(arena.phases, isLeftOut))
        return "the boss cannot walk to it";
    if (best.score.score > 0)
        return fmt::format("at its best it scores {:.2f} and loses to {}", best.score.score,
                           world.nameOf(best.beatenBy));
    if (!best.isEverInRange)
        return "the player never stands at a distance that scores";
    if (!best.isEverInSight)
        return "it is hidden from all the ground in range";
    return "it is too steeply above or below the player's view, or a consideration vetoes it";
}

void reportArena(Inquiry& inquiry, const Arena& arena)
{
    constexpr float kLeastGain = 0.01f;
    const World& world = inquiry.world;
    Array<EntityId> losers = world.entities[arena.set].markups;
    std::erase_if(losers, [&](EntityId markup) { return !inquiry.progression.state.entities[markup].enabled; });
    std::vector<MarkupSurvey> surveys;
    for (const Phase& phase : arena.phases) {
        const Array<EntityId> winners = surveys.emplace_back(inquiry, arena, phase).run();
        std::erase_if(losers, [&](EntityId markup) { return std::ranges::binary_search(winners, markup); });
    }

    Array<std::pair<Showing, const MarkupSurvey*>> best(losers.size(), {{}, &surveys.front()});
    for (const MarkupSurvey& survey : losers.empty() ? std::span<MarkupSurvey>() : surveys) {
        const Array<Showing> showings = survey.bestShowingsOf(losers);
        for (int i = 0; i < losers.count(); ++i)
            best[i] = best[i].first.isBelow(showings[i]) ? std::pair(showings[i], &survey) : best[i];
    }
    for (int i = 0; i < losers.count() && !inquiry.isCancelled(); ++i) {
        const auto& [showing, survey] = best[i];
        if (showing.wins)
            continue;
        const Vec3 spot = world.entities[losers[i]].position;
        Finding finding = inquiry.findingAt(spot, "markup-never-wins", losers[i],
                                            "never wins: " + whyItLoses(world, arena, losers[i], showing));
        finding.scenario =
            survey->scenarioFor(showing.sample == kNone ? inquiry.startSamples.front() : showing.sample, spot);
        inquiry.add(std::move(finding));
    }

    const Array<Vec3> spots = candidateSpots(inquiry, arena, kSpotsTried);
    std::pair<Vec3, float> addition{{}, kLeastGain};
    MarkupSurvey* helped = nullptr;
    for (MarkupSurvey& survey : surveys) {
        if (const auto own = survey.bestAddition(spots); own.second >= addition.second) {
            addition = own;
            helped = &survey;
        }
    }
    if (helped)
        helped->suggest(addition.first, addition.second);
}

} // namespace

static void reportMarkup(Inquiry& inquiry)
{
    const Array<HeatMap::Stop> scores{{0, heat::kHot, "0, the fallback"},
                                      {0.25f, heat::kWarm, "0.25"},
                                      {0.5f, heat::kMild, "0.5"},
                                      {1, heat::kCalm, "1"}};
    Array<HeatMap>& maps = inquiry.report.maps;
    maps.push_back({"score", "Best score, mean of all facings", scores, true});
    maps.push_back({"fallback",
                    "Facings in which the boss falls back",
                    {{0, heat::kCalm, "none"},
                     {0.25f, heat::kWarm, "a quarter"},
                     {0.5f, heat::kHot, "half"},
                     {1, heat::kWorst, "all"}}});
    for (int facing = 0; facing < inquiry.options.facings; ++facing) {
        const int yaw = 360 * facing / inquiry.options.facings;
        maps.push_back({fmt::format("yaw_{}", yaw), fmt::format("Best score, facing {}°", yaw), scores, true});
    }
    for (HeatMap& map : maps)
        map.values.fill(inquiry.ground.count(), heat::kNoValue);

    const Array<Arena> arenas = findArenas(inquiry);
    for (const Arena& arena : arenas) {
        if (!inquiry.isCancelled())
            reportArena(inquiry, arena);
    }
    inquiry.report.figures.push_back({"markup_sets", "Markup sets", static_cast<double>(arenas.count())});
}

ReportInfo describeMarkupReport()
{
    return {.name = "markup",
            .title = "Markup",
            .help = "Where a boss has no good markup, which markup never wins, and where one more would help most.",
            .write = reportMarkup,
            .subject = Kind::Markup};
}

} // namespace garrison
