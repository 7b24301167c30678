#include "core/analysis/markup/Arena.h"

#include "core/ai/Questions.h"
#include "core/analysis/reports/ground/CallChains.h"
#include "core/analysis/reports/ground/ShutDoors.h"

#include <map>

namespace garrison {

namespace {

constexpr std::string_view kArenaTag = "arena:";

float reachOf(const MarkupSet& set)
{
    return static_cast<float>(set.optimalDistance + set.distanceLimit);
}

/// The volumes tagged for the set; else where its bosses can be alive; else the ground within a walk of it.
Array<int> groundOf(const Inquiry& inquiry, const Arena& arena, const Array<EntityId>& volumes)
{
    StandIn& standIn = inquiry.standIn();
    Array<int> samples;
    const auto add = [&](const Presence& presence) {
        std::ranges::copy(presence.lasting, std::back_inserter(samples));
    };
    for (const EntityId volume : volumes)
        add(presenceInVolume(standIn, inquiry.ground, volume));
    for (const EntityId boss : samples.empty() ? arena.bosses : Array<EntityId>())
        add(presenceOfPlacer(standIn, inquiry.ground, inquiry.startSamples, boss));
    if (samples.empty()) {
        const float reach = reachOf(inquiry.world.fields<MarkupSet>(arena.set));
        Array<int> scratch;
        const NavPoint middle =
            standIn.nav().graph().nearest(inquiry.world.entities[arena.set].position, reach, scratch,
                                          [&](int cell) { return inquiry.progression.reached[cell] != 0; });
        inquiry.ground.walkOutward(inquiry.ground.sampleAt(middle), [&](int sample, float metres) {
            samples.push_back(sample);
            return metres < reach;
        });
    }
    sortUnique(samples);
    return samples;
}

/// Calls that come together, and so begin a phase.
struct Cue {
    std::string words;
    float percent = 100;
    Array<EdgeId> calls;
    bool followsTheLast = true; ///< If not, it follows the start of the fight.
};

/// Finds the phases of one boss's fight by making their calls in a simulation.
class PhaseFinder {
public:
    PhaseFinder(const Inquiry& inquiry, EntityId set, EntityId boss)
        : m_inquiry(inquiry)
        , m_world(inquiry.world)
        , m_set(set)
        , m_boss(boss)
    {
    }

    Array<Phase> run()
    {
        const MarkupSet& fields = m_world.fields<MarkupSet>(m_set);
        const bool readsHealth =
            std::ranges::count(fields.considerations, Measure::OwnHealth, &Consideration::input) > 0;
        const EntityId asker = fields.move == MarkupMove::Walk || readsHealth ? m_boss : EntityId();
        const Array<Cue> cues = findCues();
        if (std::ranges::all_of(cues, [&](const Cue& cue) { return cue.calls.empty() && !readsHealth; }))
            return {{.asker = asker}};

        Simulation simulation(m_inquiry.report.world);
        simulation.state() = m_inquiry.progression.state;
        simulation.openFrame();
        std::vector<Step> steps;
        const auto call = [&](EntityId entity, Verb verb, std::string_view with = {}) {
            steps.push_back(
                {.kind = StepKind::Call, .who = m_world.nameOf(entity), .verb = verb, .with = std::string(with)});
            simulation.tryInput(steps.back());
        };
        // The progression has opened all that the fight will, so that is put back as the fight finds it.
        for (const EntityId entity : changedBy(cues)) {
            call(entity, Verb::Reset);
            for (const EdgeId id : m_world.wiring.into(entity)) {
                if (comesBeforeTheFight(m_world.wiring[id], cues))
                    call(entity, m_world.wiring[id].verb);
            }
        }
        const std::pair start(simulation.state(), steps);

        Array<Phase> phases;
        for (const Cue& cue : cues) {
            if (!cue.followsTheLast)
                std::tie(simulation.state(), steps) = start;
            for (const EdgeId id : cue.calls)
                call(m_world.wiring[id].to, m_world.wiring[id].verb, m_world.wiring[id].with);
            const Frame frame = simulation.query();
            Body& boss = *frame.state.bodyOf(m_boss);
            boss.health = frame.typeOf(boss).health * cue.percent / 100;
            if (frame.givenMarkupSetOf(m_boss) == m_set && frame.state.entities[m_set].enabled
                && (phases.empty() || readsHealth || !isSameArena(*phases.back().state, frame.state)))
                phases.push_back({cue.words, asker, std::make_shared<State>(frame.state), steps});
        }
        return phases;
    }

private:
    bool shapesArena(const Edge& edge) const
    {
        const Placed& placed = m_world.entities[edge.to];
        return placed.obstacle != kNone || placed.link != kNone || placed.kind == Kind::Markup || edge.to == m_set
            || (edge.to == m_boss && (edge.effect == Effect::UseMarkup || edge.effect == Effect::UseRules));
    }

    Array<EdgeId> callsOf(std::span<const Edge> edges) const
    {
        Array<EdgeId> calls = arrivalsOf(m_world, edges, [](EntityId) { return true; });
        std::erase_if(calls, [&](EdgeId id) { return !shapesArena(m_world.wiring[id]); });
        return calls;
    }

    Array<Cue> findCues() const
    {
        const std::string& name = m_world.nameOf(m_boss);
        Array<Cue> cues{{fmt::format("as {} begins", name)}};
        Array<EdgeId> made;
        for (std::span<const Edge> left = m_world.wiring.from(m_boss, Moment::Hurt);
             !left.empty() && left[0].percent > 0;) {
            const auto together = static_cast<std::size_t>(std::ranges::count(left, left[0].percent, &Edge::percent));
            cues.push_back({fmt::format("from {}% of {}'s health", left[0].percent, name), left[0].percent,
                            callsOf(left.first(together))});
            std::ranges::copy(cues.back().calls, std::back_inserter(made));
            left = left.subspan(together);
        }
        for (const EdgeId id : m_inquiry.progression.prospects[m_boss].orders) {
            const Edge& order = m_world.wiring[id];
            if (order.effect == Effect::UseMarkup && order.with == m_world.nameOf(m_set)
                && std::ranges::count(made, id) == 0)
                cues.push_back({fmt::format("once {} has sent {} there", m_world.nameOf(order.from), name), 100,
                                callsOf(m_world.wiring.from(order.from, order.moment)), false});
        }
        return cues;
    }

    Array<EntityId> changedBy(const Array<Cue>& cues) const
    {
        Array<EntityId> entities;
        for (const Cue& cue : cues)
            std::ranges::transform(cue.calls, std::back_inserter(entities),
                                   [&](EdgeId id) { return m_world.wiring[id].to; });
        sortUnique(entities);
        std::erase(entities, m_boss);
        return entities;
    }

    bool comesBeforeTheFight(const Edge& edge, const Array<Cue>& cues) const
    {
        const auto makesIt = [&](const Cue& cue) {
            return std::ranges::count(cue.calls, m_world.wiring.idOf(edge)) > 0;
        };
        return (edge.effect == Effect::Enable || edge.effect == Effect::Open || edge.effect == Effect::Lower)
            && m_inquiry.progression.prospects[edge.from].happens && std::ranges::none_of(cues, makesIt)
            && std::ranges::count(m_world.wiring.watchedBy(edge.from), m_boss) == 0;
    }

    bool isSameArena(const State& one, const State& other) const
    {
        const auto isAlike = [&](EntityId markup) {
            return one.entities[markup].enabled == other.entities[markup].enabled;
        };
        return one.obstacles == other.obstacles && one.linksOpen == other.linksOpen
            && std::ranges::all_of(m_world.entities[m_set].markups, isAlike);
    }

    const Inquiry& m_inquiry;
    const World& m_world;
    EntityId m_set;
    EntityId m_boss;
};

/// Calls `work` with a stand-in in the phase.
template <typename Work>
void withStandIn(const Inquiry& inquiry, const Phase& phase, Work work)
{
    std::optional<StandIn> own;
    work(phase.state ? own.emplace(inquiry.report.world, *phase.state, inquiry.progression.player) : inquiry.standIn());
}

void furnish(const Inquiry& inquiry, const Arena& arena, const Array<int>& samples, Phase& phase)
{
    withStandIn(inquiry, phase, [&](StandIn& standIn) {
        const NavView& nav = standIn.nav();
        Array<NavPoint> entrances = inquiry.progression.starts;
        for (const EntityId boss : arena.bosses)
            entrances.push_back(inquiry.progression.prospects[boss].strikeSpot);
        std::ranges::copy_if(samples, std::back_inserter(phase.samples), [&](int sample) {
            const int cell = inquiry.ground[sample].spot.cell;
            return !phase.state
                || std::ranges::any_of(entrances, [&](NavPoint from) { return from && nav.connects(from.cell, cell); });
        });
        std::ranges::copy_if(inquiry.world.entities[arena.set].markups, std::back_inserter(phase.markups),
                             [&](EntityId markup) {
                                 return standIn.state().entities[markup].enabled
                                     && (phase.asker == kNone || standAtMarkup(standIn.frame(), phase.asker, markup));
                             });
    });
}

} // namespace

Array<Arena> findArenas(const Inquiry& inquiry, EntityId only)
{
    const World& world = inquiry.world;
    std::map<EntityId, Array<EntityId>> bosses;
    for (const EntityId placer : inquiry.spawningPlacers) {
        bosses[world.entities[placer].markupSet].push_back(placer);
        for (const EdgeId id : inquiry.progression.prospects[placer].orders) {
            if (world.wiring[id].effect == Effect::UseMarkup)
                bosses[world.find(world.wiring[id].with)].push_back(placer);
        }
    }
    std::map<EntityId, Array<EntityId>> volumes;
    for (const EntityId entity : world.entities.ids()) {
        for (const std::string& tag : world.authored(entity).tags) {
            if (world.entities[entity].kind == Kind::Volume && tag.starts_with(kArenaTag))
                volumes[world.find(tag.substr(kArenaTag.size()))].push_back(entity);
        }
    }

    Array<Arena> arenas;
    for (const EntityId set : world.markupSets) {
        if (only == kNone ? !inquiry.progression.state.entities[set].enabled : set != only)
            continue;
        Arena& arena = arenas.emplace_back(Arena{set, bosses[set]});
        sortUnique(arena.bosses);
        for (const EntityId boss : arena.bosses) {
            for (Phase& phase : PhaseFinder(inquiry, set, boss).run()) {
                if (phase.state
                    || std::ranges::all_of(arena.phases, [](const Phase& other) { return other.state != nullptr; }))
                    arena.phases.push_back(std::move(phase));
            }
        }
        arena.phases.setCount(std::max(1, arena.phases.count()));
        const Array<int> samples = groundOf(inquiry, arena, volumes[set]);
        for (Phase& phase : arena.phases)
            furnish(inquiry, arena, samples, phase);
    }
    return arenas;
}

void inPhase(const Inquiry& inquiry, const Phase& phase, std::string_view stage, int count,
             const std::function<void(StandIn&, int)>& work)
{
    if (phase.state)
        inquiry.inParallel(stage, *phase.state, count, work);
    else
        inquiry.inParallel(stage, count, work);
}

SpotScorer::SpotScorer(const Inquiry& inquiry, EntityId set, const Phase& phase)
    : m_set(set)
    , m_asker(phase.asker)
    , m_reach(reachOf(inquiry.world.fields<MarkupSet>(set)))
{
    for (int i = 0; i < inquiry.options.facings; ++i)
        m_facings.push_back(facingOf(360 * static_cast<float>(i) / static_cast<float>(inquiry.options.facings)));
    for (const Consideration& consideration : inquiry.world.fields<MarkupSet>(set).considerations)
        m_mostFactor *= std::max(1.0f, static_cast<float>(consideration.mostResponse()));
}

MarkupScore SpotScorer::unseenScore(StandIn& standIn, Vec2 facing, Vec3 spot, EntityId markup) const
{
    standIn.player().facing = facing;
    // A boss at the fallback has kNone for its markup, so a new one goes by the set's id.
    return scoreSpot(standIn.frame(), m_set, m_asker, standIn.player(), spot, markup == kNone ? m_set : markup);
}

bool SpotScorer::isInSight(StandIn& standIn, Vec3 spot) const
{
    return garrison::isInSight(standIn.frame(), sightRayTo(viewerOf(standIn.frame(), standIn.player()), spot));
}

bool SpotScorer::score(StandIn& standIn, Vec3 spot, EntityId markup, float floor, std::span<float> scores) const
{
    if (lengthSquared(flat(spot - standIn.player().position)) > square(m_reach))
        return false;
    const MarkupScore first = unseenScore(standIn, m_facings[0], spot, markup);
    if (first.distance * m_mostFactor <= floor || !isInSight(standIn, spot))
        return false;
    scores[0] = first.score;
    for (int facing = 1; facing < facings(); ++facing)
        scores[static_cast<std::size_t>(facing)] = unseenScore(standIn, m_facings[facing], spot, markup).score;
    return true;
}

Array<int> thinnedOut(int count, int most)
{
    Array<int> indices;
    const int kept = std::min(count, most);
    // Samples come row by row, so even steps could all fall in a few columns.
    Random random(1);
    for (std::int64_t i = 0; i < kept; ++i) {
        const auto first = static_cast<int>(i * count / kept);
        indices.push_back(first + random.below(static_cast<int>((i + 1) * count / kept) - first));
    }
    return indices;
}

Array<Vec3> candidateSpots(const Inquiry& inquiry, const Arena& arena, int most)
{
    constexpr float kHover = 3; // metres
    constexpr float kHeadroom = 2; // metres
    const Level& level = *inquiry.world.level;
    const bool walks = inquiry.world.fields<MarkupSet>(arena.set).move == MarkupMove::Walk;
    Array<int> samples = arena.phases.front().samples;
    for (const Phase& phase : arena.phases)
        std::erase_if(samples, [&](int sample) { return !std::ranges::binary_search(phase.samples, sample); });
    Array<Vec3> spots;
    withStandIn(inquiry, arena.phases.front(), [&](StandIn& standIn) {
        const Body* boss = walks && !arena.bosses.empty() ? standIn.state().bodyOf(arena.bosses.front()) : nullptr;
        for (const int i : thinnedOut(samples.count(), most)) {
            // To the centimetre, as a file will hold it.
            const Vec3 spot =
                level.toLevel(glm::round(level.toWorld(inquiry.ground.positionOf(samples[i])) * 100.0) / 100.0);
            const NavPoint ground =
                boss ? standIn.frame().groundFor(standIn.frame().typeOf(*boss).agent, spot) : NavPoint();
            if (!boss || boss->cell == kNone
                || (ground && standIn.frame().navOf(*boss).connects(boss->cell, ground.cell)))
                spots.push_back(spot);
            if (!walks && isInSight(standIn.frame(), {raised(spot, 1), raised(spot, kHover + kHeadroom)}))
                spots.push_back(raised(spot, kHover));
        }
    });
    return spots;
}

} // namespace garrison
