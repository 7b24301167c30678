#include "core/ai/Questions.h"
#include "core/analysis/proofs/Performer.h"
#include "core/analysis/reports/Searches.h"
#include "core/analysis/stealth/Sneaker.h"

#include <nlohmann/json.hpp>
#include <tbb/parallel_for.h>

namespace garrison {

namespace {

/// A minute of the enemies' rounds.
constexpr int kTicksMapped = 240;

HeatMap mapExposure(const Inquiry& inquiry)
{
    HeatMap standing{"exposure",
                     "Share of the time in an enemy's view",
                     {{0, heat::kCalm, "never"},
                      {0.01f, heat::kMild, "seldom"},
                      {0.25f, heat::kWarm, "a quarter"},
                      {0.6f, heat::kHot, "most"},
                      {1, heat::kWorst, "always"}}};
    // As the level begins, once those who are there from the start are out.
    const std::shared_ptr<const World> unseen = withPlayersUnseen(inquiry.world);
    Simulation simulation(unseen);
    simulation.step();
    for (const EntityId placer : std::exchange(simulation.state().spawnQueue, {}))
        spawnEnemy(simulation.query(), placer);
    const State& state = simulation.state();
    const Lookouts lookouts(unseen, state, inquiry.progression.player, kTicksMapped, Lookouts::Unspawned::All);
    standing.values.fill(inquiry.ground.count(), heat::kNoValue);
    inquiry.inParallel("Mapping the enemies' views", state, inquiry.ground.count(), [&](StandIn& standIn, int sample) {
        if (const NavPoint spot = inquiry.ground[sample].spot; standIn.nav().isOpen(spot.cell))
            standing.values[sample] =
                static_cast<float>(lookouts.exposureAt(standIn, spot).standing.count()) / kTicksMapped;
    });
    return standing;
}

class RouteFinder {
public:
    explicit RouteFinder(Inquiry& inquiry)
        : m_inquiry(inquiry)
        , m_world(inquiry.world)
        , m_book(inquiry.report.world, inquiry.progression, inquiry.options.attackRange)
        , m_rules(m_book)
    {
    }

    /// Gives whether there is one.
    bool report(EntityId place, bool isWanted)
    {
        const std::optional<Plan> plan = planTo(place);
        if (!plan) {
            if (isWanted)
                m_inquiry.leaveUnproved(place, m_world.entities[place].position,
                                        "no way to it was found that a player can be sure of, seen or unseen");
            return false;
        }
        Attempt direct(*this);
        if (direct.performer.carryOut(*plan) && direct.performer.goTo(place) && addRoute(direct.performance, place))
            return true;
        if (Attempt roundabout(*this);
            isWanted && tryEverything(roundabout, place) && addRoute(roundabout.performance, place))
            return true;
        if (isWanted)
            addNoRoute(direct.performance, place);
        return false;
    }

private:
    struct Attempt {
        explicit Attempt(RouteFinder& finder)
            : performance(finder.m_book.world, finder.m_book.player, finder.m_inquiry.progress)
            , sneaker(finder.m_book.world, finder.m_inquiry.ground, performance)
            , performer(finder.m_rules, performance, false)
        {
            performer.sneak = [this](Vec3 spot) { return sneaker.sneakTo(spot); };
        }

        Performance performance;
        Sneaker sneaker;
        Performer performer;
    };

    bool killsSomeone(const Act& act) const
    {
        return act.deed.kind == Deed::Kind::Strike && m_world.entities[act.deed.subject].kind == Kind::Placer;
    }

    /// With no kill, if the wiring allows that.
    std::optional<Plan> planTo(EntityId place)
    {
        return planFromStart(m_rules, m_book.zoneAt(place), m_inquiry.progress,
                             [&](const Act& act) { return !killsSomeone(act); });
    }

    /// A deed that would open a door or a wall now, and that the player can walk to.
    bool opensAWay(const Act& act, const Performance& performance, StateSet now)
    {
        if (!act.isSure || act.from == kNone || act.scope.changeable.empty() || killsSomeone(act)
            || act.deed.kind == Deed::Kind::Wait || m_rules.allowing(act, now) == StateSet::Empty)
            return false;
        const NavView& nav = performance.frame().navOf(performance.player());
        const NavPoint here = nav.nearest(performance.player().position);
        const NavPoint there = nav.nearest(m_book.zones[act.from].middle);
        const StateSet after = m_rules.after(act, now);
        return here && there && nav.connects(here.cell, there.cell) && after != now;
    }

    /// The plainest way may lie in full view, where a lever or a weak wall would open another. So it does all that it
    /// can do unseen, nearest first, and tries again whenever that changes a way.
    bool tryEverything(Attempt& attempt, EntityId place)
    {
        constexpr int kMostDeeds = 10;
        Performance& performance = attempt.performance;
        std::set<std::pair<EntityId, int>> tried;
        for (int left = kMostDeeds; left > 0 && !m_inquiry.isCancelled(); --left) {
            const StateSet now = m_rules.stateOf(performance.state());
            const Act* next = nullptr;
            const auto keyOf = [](const Act& act) {
                return std::pair(act.deed.subject, act.way == kNone ? kNone : act.to);
            };
            const auto distanceOf = [&](const Act& act) {
                return glm::distance(performance.player().position,
                                     act.way == kNone ? act.deed.spot : m_book.zones[act.to].middle);
            };
            for (const Act& act : m_book.acts) {
                const auto isAWay = [&](EntityId entity) {
                    return m_world.entities[entity].obstacle != kNone || m_world.entities[entity].link != kNone
                        || m_world.has(entity, Trait::Fires);
                };
                if (act.deed.kind != Deed::Kind::Summon && !tried.contains(keyOf(act))
                    && std::ranges::any_of(act.scope.changeable, isAWay)
                    && (!next || distanceOf(act) < distanceOf(*next)) && opensAWay(act, performance, now))
                    next = &act;
            }
            if (!next)
                break;
            tried.insert(keyOf(*next));
            Performance::Bookmark before = performance.mark();
            const bool isDone =
                attempt.performer.perform(*next, {.status = Status::Dead}) && attempt.performer.linger();
            if (isDone && performance.state().navVersion != before.state.navVersion) {
                before = performance.mark();
                if (attempt.performer.goTo(place))
                    return true;
            } else if (isDone) {
                continue;
            }
            performance.goBackTo(before);
        }
        return false;
    }

    bool addRoute(const Performance& performance, EntityId place)
    {
        Performance::Replay replay = performance.replay();
        const auto isNotice = [&](const Event& event) {
            return event.kind == EventKind::TargetChanged && event.target == m_book.player;
        };
        if (!endsAt(m_book, replay, place) || std::ranges::any_of(replay.events, isNotice))
            return false;
        replay.expectNever(EventKind::TargetChanged, {}, {{"target", m_world.nameOf(m_book.player)}});
        const auto isAWait = [](const Proof::Line& line) {
            return line.deed.starts_with("Wait") || line.deed.starts_with("Crouch and wait");
        };
        Array<std::string> needs;
        if (const auto waits = std::ranges::count_if(replay.proof.lines, isAWait); waits > 0)
            needs.push_back(waits == 1 ? "a wait" : fmt::format("{} waits", waits));
        if (std::ranges::any_of(replay.proof.lines, [](const Proof::Line& line) {
                return line.deed.starts_with("Creep") || line.deed.starts_with("Crouch");
            }))
            needs.push_back("crouching");
        const std::string message =
            fmt::format("can be reached unseen, in {} s{}{}", replay.scenario.frames / kFramesPerSecond,
                        needs.empty() ? "" : ", with ", listInWords(needs));
        m_inquiry.report.suggestions.push_back(m_inquiry.findingOf(std::move(replay), "unseen-route", place, message));
        return true;
    }

    void addNoRoute(const Performance& performance, EntityId place)
    {
        Performance::Replay replay = performance.replay();
        const EntityId enemy = whoKnowsOf(m_world, replay.last, m_book.player);
        if (enemy == kNone)
            return m_inquiry.leaveUnproved(place, m_world.entities[place].position,
                                           "no unseen way to it was settled: " + performance.mishap());
        replay.proof.lines.push_back({replay.last.frame, "Be noticed by " + m_world.nameOf(enemy), "",
                                      m_world.level->toWorld(performance.player().position)});
        m_inquiry.add(m_inquiry.findingOf(
            std::move(replay), "no-unseen-route", enemy,
            fmt::format("closes the way to {}: it notices the player here, on the route that is least in view",
                        m_world.nameOf(place))));
    }

    Inquiry& m_inquiry;
    const World& m_world;
    Playbook m_book;
    Rulebook m_rules;
};

void reportRoutes(Inquiry& inquiry)
{
    const Array<EntityId> wanted = findPlaces(inquiry, kSneakTag);
    const Array<EntityId> places = wanted.empty() ? findPlaces(inquiry, kExitTag) : wanted;
    if (places.empty()) {
        inquiry.report.coverage =
            fmt::format("Tag a marker {} or {} to have a route to it looked for.", kExitTag, kSneakTag);
        return;
    }
    RouteFinder finder(inquiry);
    const auto routes =
        std::ranges::count_if(places, [&](EntityId place) { return finder.report(place, !wanted.empty()); });
    if (routes == 0 && wanted.empty())
        inquiry.report.coverage =
            fmt::format("No unseen route was found. Tag the exit {} to learn who closes the way.", kSneakTag);
}

} // namespace

static void reportStealth(Inquiry& inquiry)
{
    HeatMap map;
    tbb::parallel_for(0, 2, [&](int part) {
        if (part == 0)
            reportRoutes(inquiry);
        else
            map = mapExposure(inquiry);
    });
    float unseen = 0;
    for (int sample = 0; sample < inquiry.ground.count(); ++sample)
        unseen += map.values[sample] == 0 ? inquiry.ground[sample].area : 0;
    inquiry.report.figures.push_back({"unseen_area", "Ground never in view (m²)", std::round(unseen)});
    inquiry.report.maps.push_back(std::move(map));
}

ReportInfo describeStealthReport()
{
    return {.name = "stealth",
            .title = "Stealth",
            .help =
                "How much of the time each spot is in view, and a way to the exit on which nobody notices the player.",
            .write = reportStealth,
            .waitsForTags = true};
}

} // namespace garrison
