#include "core/ai/Questions.h"
#include "core/analysis/reports/Inquiry.h"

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

/// At most `most` of the indices below `count`, spread evenly.
Array<int> thinnedOut(int count, int most)
{
    Array<int> indices;
    const int kept = std::min(count, most);
    for (int i = 0; i < kept; ++i)
        indices.push_back(static_cast<int>((2LL * i + 1) * count / (2LL * kept)));
    return indices;
}

/// One markup set, scored from every spot of its arena in every facing.
class MarkupSurvey {
public:
    MarkupSurvey(Inquiry& inquiry, EntityId set)
        : m_inquiry(inquiry)
        , m_ground(inquiry.ground)
        , m_set(set)
        , m_fields(inquiry.world.fields<MarkupSet>(set))
        , m_reach(static_cast<float>(m_fields.optimalDistance + m_fields.distanceLimit))
        , m_facings(inquiry.options.facings)
    {
        for (const EntityId placer : inquiry.spawningPlacers()) {
            const bool isOrdered = std::ranges::any_of(inquiry.progression.prospects[placer].orders, [&](EdgeId id) {
                const Edge& order = inquiry.world.wiring[id];
                return order.effect == Effect::UseMarkup && order.with == inquiry.world.nameOf(set);
            });
            if (isOrdered || inquiry.world.entities[placer].markupSet == set)
                m_bosses.push_back(placer);
        }
        m_arena = findArena();
    }

    void run()
    {
        m_best.fill(m_arena.count() * m_facings);
        Array<EntityId> winners;
        winners.fill(m_best.count(), kNone);
        m_inquiry.inParallel("Scoring markup", m_arena.count(), [&](StandIn& standIn, int i) {
            for (int facing = 0; facing < m_facings; ++facing) {
                const MarkupRanking ranking = rank(standIn, m_arena[i], facingAt(facing));
                winners[i * m_facings + facing] = ranking.best;
                for (const MarkupScore& score : ranking.scores)
                    m_best[i * m_facings + facing] = std::max(m_best[i * m_facings + facing], score.score);
            }
        });
        sortUnique(winners);
        paintMaps();
        reportFallbacks();
        for (const EntityId markup : m_inquiry.world.entities[m_set].markups) {
            if (m_inquiry.progression.state.entities[markup].enabled && !std::ranges::binary_search(winners, markup))
                reportIfNeverWins(markup);
        }
        suggestMarkup();
    }

private:
    Vec3 positionOf(EntityId entity) const { return m_inquiry.world.entities[entity].position; }
    Vec2 facingAt(int index) const { return facingOf(360 * static_cast<float>(index) / static_cast<float>(m_facings)); }
    std::span<const float> scoresAt(int i) const
    {
        return {&m_best[i * m_facings], static_cast<std::size_t>(m_facings)};
    }

    /// The volumes tagged for the set; else where its bosses can be alive; else the ground within a walk of it.
    Array<int> findArena() const
    {
        const World& world = m_inquiry.world;
        StandIn& standIn = m_inquiry.standIn();
        Array<int> arena;
        const auto add = [&](const Presence& presence) {
            arena.insert(arena.end(), presence.lasting.begin(), presence.lasting.end());
        };
        const std::string tag = "arena:" + world.nameOf(m_set);
        for (const EntityId entity : world.entities.ids()) {
            if (world.entities[entity].kind == Kind::Volume && hasTag(world, entity, tag))
                add(presenceInVolume(standIn, m_ground, entity));
        }
        for (const EntityId boss : arena.empty() ? m_bosses : Array<EntityId>())
            add(presenceOfPlacer(standIn, m_ground, m_inquiry.startSamples, boss));
        if (arena.empty()) {
            Array<int> scratch;
            const NavPoint middle = standIn.nav().graph().nearest(positionOf(m_set), m_reach, scratch, [&](int cell) {
                return m_inquiry.progression.reached[cell] != 0;
            });
            m_ground.walkOutward(m_ground.sampleAt(middle), [&](int sample, float metres) {
                arena.push_back(sample);
                return metres < m_reach;
            });
        }
        sortUnique(arena);
        return arena;
    }

    MarkupRanking rank(StandIn& standIn, int sample, Vec2 facing) const
    {
        standIn.stand(m_ground[sample].spot);
        standIn.player().facing = facing;
        const bool walks = m_fields.move == MarkupMove::Walk && !m_bosses.empty();
        return rankMarkup(standIn.frame(), m_set, walks ? m_bosses.front() : kNone, false);
    }

    float meanScoreAt(int i) const
    {
        return std::accumulate(scoresAt(i).begin(), scoresAt(i).end(), 0.0f) / static_cast<float>(m_facings);
    }
    float fallbackShareAt(int i) const
    {
        return static_cast<float>(std::ranges::count(scoresAt(i), 0.0f)) / static_cast<float>(m_facings);
    }

    /// Where arenas overlap, the worse value shows.
    void paintMaps()
    {
        Array<HeatMap>& maps = m_inquiry.report.maps;
        const auto paint = [&](int map, int i, float value) {
            float& shown = maps[map].values[m_arena[i]];
            shown = maps[map].lowIsWorse ? std::fmin(shown, value) : std::fmax(shown, value);
        };
        for (int i = 0; i < m_arena.count(); ++i) {
            paint(kMeanScoreMap, i, meanScoreAt(i));
            paint(kFallbackMap, i, fallbackShareAt(i));
            for (int facing = 0; facing < m_facings; ++facing)
                paint(kFirstFacingMap + facing, i, m_best[i * m_facings + facing]);
        }
    }

    Scenario scenarioFor(int sample, Vec3 lookingAt) const
    {
        Scenario scenario = m_inquiry.scenarioAt(m_ground.positionOf(sample), lookingAt);
        const World& world = m_inquiry.world;
        for (const EntityId boss : m_bosses) {
            if (world.entities[boss].markupSet != m_set)
                scenario.steps.push_back({.kind = StepKind::Call,
                                          .who = world.nameOf(boss),
                                          .verb = Verb::UseMarkup,
                                          .with = world.nameOf(m_set)});
            scenario.steps.push_back({.kind = StepKind::Call, .who = world.nameOf(boss)});
        }
        return scenario;
    }

    void reportFallbacks()
    {
        const auto indexOf = [&](int sample) {
            const auto found = std::ranges::lower_bound(m_arena, sample);
            return found != m_arena.end() && *found == sample ? static_cast<int>(found - m_arena.begin()) : kNone;
        };
        const auto shareAt = [&](int sample) {
            return indexOf(sample) == kNone ? 0 : fallbackShareAt(indexOf(sample));
        };
        for (const Array<int>& cluster : m_ground.clusters([&](int sample) { return shareAt(sample) >= 0.5f; })) {
            const float area = m_ground.areaOf(cluster);
            if (area < kLeastFallbackArea)
                continue;
            const int sample = m_ground.peakOf(cluster, shareAt);
            const Vec3 spot = m_ground.positionOf(sample);
            const auto scores = scoresAt(indexOf(sample));
            Finding finding = m_inquiry.findingAt(
                spot, "markup-fallback", m_set,
                fmt::format("no markup scores in half the facings or more over {:.0f} m², and in {} of {} here, so the "
                            "boss falls back",
                            area, std::ranges::count(scores, 0.0f), m_facings));
            finding.area = area;
            const Vec2 facing = facingAt(static_cast<int>(std::ranges::min_element(scores) - scores.begin()));
            finding.scenario = scenarioFor(sample, spot + atHeight(facing, 0));
            m_inquiry.add(std::move(finding));
        }
    }

    /// A markup's showing against a player who looks straight at it.
    struct Showing {
        MarkupScore score;
        int beatenBy = 0;
        EntityId winner;
    };

    Showing showingAt(StandIn& standIn, int sample, EntityId markup) const
    {
        const Vec2 facing = directionOr(flat(positionOf(markup) - m_ground.positionOf(sample)), {0, 1});
        const MarkupRanking ranking = rank(standIn, sample, facing);
        const auto own = std::ranges::find(ranking.scores, markup, &MarkupScore::markup);
        const auto beats = [&](const MarkupScore& other) {
            return other.score > own->score || (other.score == own->score && other.markup < markup);
        };
        return {*own, static_cast<int>(std::ranges::count_if(ranking.scores, beats)), ranking.best};
    }

    std::string whyItLoses(const Array<Showing>& showings, const Showing& best) const
    {
        const auto ever = [&](const auto& holds) {
            return std::ranges::any_of(showings, [&](const Showing& showing) { return holds(showing.score); });
        };
        if (best.score.score > 0)
            return fmt::format("at its best it scores {:.2f} and loses to {}", best.score.score,
                               m_inquiry.world.nameOf(best.winner));
        if (!ever([](const MarkupScore& score) { return score.distance > 0; }))
            return "the player never stands at a distance that scores";
        if (!ever([](const MarkupScore& score) { return score.distance > 0 && score.sight > 0; }))
            return "it is hidden from all the ground in range";
        if (!ever([](const MarkupScore& score) { return score.veto != MarkupScore::Veto::CannotWalkThere; }))
            return "the boss cannot walk to it";
        return "it is too steeply above or below the player's view, or a consideration vetoes it";
    }

    /// Gives it every chance first: all the ground in range, arena or not, with the player facing it.
    void reportIfNeverWins(EntityId markup)
    {
        Array<int> samples = m_ground.around(flat(positionOf(markup)), m_reach);
        Array<Showing> showings;
        showings.setCount(samples.count());
        m_inquiry.inParallel("Trying markup that has not won", samples.count(),
                             [&](StandIn& standIn, int i) { showings[i] = showingAt(standIn, samples[i], markup); });
        // The runner-up is taken by a second boss, or by one that will not stay where it is.
        const int places = std::max(1, m_bosses.count())
            + (std::ranges::count(m_fields.considerations, Measure::IsCurrent, &Consideration::input) > 0 ? 1 : 0);
        const auto wins = [&](const Showing& showing) { return showing.score.score > 0 && showing.beatenBy < places; };
        if (std::ranges::any_of(showings, wins) || m_inquiry.isCancelled())
            return;

        if (samples.empty()) {
            samples = m_inquiry.startSamples;
            showings.setCount(samples.count());
        }
        const auto best = std::ranges::max_element(showings, {}, [](const Showing& showing) {
            return std::pair(showing.score.score, showing.score.distance);
        });
        Finding finding = m_inquiry.findingAt(positionOf(markup), "markup-never-wins", markup,
                                              "never wins: " + whyItLoses(showings, *best));
        finding.scenario = scenarioFor(samples[static_cast<int>(best - showings.begin())], positionOf(markup));
        m_inquiry.add(std::move(finding));
    }

    /// On the arena's ground and, for a boss that does not walk, also above it where there is room.
    Array<Vec3> candidateSpots() const
    {
        constexpr float kHover = 3; // metres
        constexpr float kHeadroom = 2; // metres
        Array<Vec3> spots;
        for (const int i : thinnedOut(m_arena.count(), kSpotsTried)) {
            const Vec3 spot = m_ground.positionOf(m_arena[i]);
            spots.push_back(spot);
            if (m_fields.move != MarkupMove::Walk
                && isInSight(m_inquiry.standIn().frame(), {raised(spot, 1), raised(spot, kHover + kHeadroom)}))
                spots.push_back(raised(spot, kHover));
        }
        return spots;
    }

    /// How much the mean best score would rise with markup at the spot.
    float gainOf(StandIn& standIn, Vec3 spot, const Array<int>& viewers) const
    {
        float gain = 0;
        for (const int i : viewers) {
            standIn.stand(m_ground[m_arena[i]].spot);
            if (!isInSight(standIn.frame(), sightRayTo(viewerOf(standIn.frame(), standIn.player()), spot)))
                continue;
            for (int facing = 0; facing < m_facings; ++facing) {
                standIn.player().facing = facingAt(facing);
                const float score = scoreSpot(m_fields, viewerOf(standIn.frame(), standIn.player()), spot, true).score;
                gain += std::max(0.0f, score - m_best[i * m_facings + facing]);
            }
        }
        return gain / static_cast<float>(viewers.count() * m_facings);
    }

    void suggestMarkup()
    {
        constexpr float kLeastGain = 0.01f;
        const Array<Vec3> spots = candidateSpots();
        const Array<int> viewers = thinnedOut(m_arena.count(), kViewersTried);
        Array<float> gains;
        gains.fill(spots.count());
        m_inquiry.inParallel("Trying spots for more markup", spots.count(),
                             [&](StandIn& standIn, int i) { gains[i] = gainOf(standIn, spots[i], viewers); });
        const auto best = std::ranges::max_element(gains);
        if (best == gains.end() || *best < kLeastGain)
            return;
        const Vec3 spot = spots[static_cast<int>(best - gains.begin())];
        const float mean = std::accumulate(m_best.begin(), m_best.end(), 0.0f) / static_cast<float>(m_best.count());
        Finding suggestion = m_inquiry.findingAt(
            spot, std::string(kAddMarkupCode), m_set,
            fmt::format("one more markup helps most here: the mean best score would go from {:.2f} to about {:.2f}",
                        mean, mean + *best));
        const auto offOptimal = [&](int sample) {
            return std::abs(glm::distance(m_ground.positionOf(sample), spot) - m_fields.optimalDistance);
        };
        suggestion.scenario = scenarioFor(std::ranges::min(m_arena, {}, offOptimal), spot);
        m_inquiry.report.suggestions.push_back(std::move(suggestion));
    }

    Inquiry& m_inquiry;
    const WalkableGround& m_ground;
    EntityId m_set;
    const MarkupSet& m_fields;
    float m_reach; ///< No markup scores from farther than this.
    int m_facings;
    Array<EntityId> m_bosses;
    Array<int> m_arena; ///< Samples, in rising order.
    Array<float> m_best; ///< The best score, by arena sample and then facing.
};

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

    int sets = 0;
    for (const EntityId set : inquiry.world.markupSets) {
        if (inquiry.progression.state.entities[set].enabled && !inquiry.isCancelled()) {
            MarkupSurvey(inquiry, set).run();
            ++sets;
        }
    }
    inquiry.report.figures.push_back({"markup_sets", "Markup sets", static_cast<double>(sets)});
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
