#include "core/analysis/proofs/Performer.h"
#include "core/analysis/reports/Searches.h"

namespace garrison {

namespace {

class SkipFinder {
public:
    explicit SkipFinder(Inquiry& inquiry)
        : m_inquiry(inquiry)
        , m_world(inquiry.world)
        , m_book(inquiry.report.world, inquiry.progression, inquiry.options.attackRange)
        , m_search(m_book, inquiry.progress)
    {
    }

    void run()
    {
        const bool hasExit = !findPlaces(m_inquiry, kExitTag).empty();
        if (!noteExtent(m_inquiry, m_search))
            return;
        for (const EntityId entity : m_world.entities.ids()) {
            const Placed& placed = m_world.entities[entity];
            if (m_book.bearing.isRequired[entity] && hasExit) {
                reportSkip(entity);
            } else if (m_book.bearing.isRequired[entity]) {
                m_inquiry.leaveUnproved(entity, placed.position, "is required, but nothing is tagged exit");
            } else if (hasTag(m_world, entity, kRequiredTag) && !m_world.layout.leavesOut(m_world.authored(entity))) {
                m_inquiry.leaveUnproved(entity, placed.position, "is tagged required, but can neither fire nor die");
            }
            if (!m_world.wiring.from(entity, Moment::WavesBegin).empty())
                reportLeak(entity);
        }
        if (m_search.extent() == LevelSearch::Extent::None)
            noteExtent(m_inquiry, m_search);
    }

private:
    Rulebook& rules() { return m_search.rules(); }

    void paint(const Proof& proof)
    {
        for (const Proof::Footstep& step : proof.route) {
            const Vec3 feet = m_world.level->toLevel(step.position);
            for (const int sample : m_inquiry.ground.around(flat(feet), 0)) {
                if (glm::distance(m_inquiry.ground.positionOf(sample), feet) < m_inquiry.ground.spacing())
                    m_inquiry.report.maps.front().values[sample] = 1;
            }
        }
    }

    /// The plainest of the states may lie beyond the first arrival.
    Plan planTo(EntityId exit, StateSet states)
    {
        const int zone = m_book.zones.zoneOf(m_book.groundAt(exit).cell);
        Plan plan = m_search.exploration().planTo(zone, states);
        const auto arrival = std::ranges::find_if(plan.entries, [&](const Plan::Entry& entry) {
            return entry.act->to == zone
                && rules().allowing({.barriers = m_book.zones[zone].obstacles}, entry.after) != StateSet::Empty;
        });
        plan.entries.erase(arrival == plan.entries.end() ? arrival : arrival + 1, plan.entries.end());
        return plan;
    }

    void reportSkip(EntityId required)
    {
        const bool dies = m_world.has(required, Trait::Body);
        const auto happens = [&](const Event& event) {
            return event.who == required && event.kind == (dies ? EventKind::Died : EventKind::Fired);
        };
        std::string why;
        for (const Style style : kStyles) {
            for (const EntityId exit : m_search.exits()) {
                const StateSet states = rules().where(m_search.statesAt(exit, m_search.exploration().reachedBy(style)),
                                                      required, [](const Standing& own) { return !own.hasHappened; });
                if (states == StateSet::Empty || !why.empty())
                    continue;
                if (style == Style::Chancy) {
                    why = "if the enemies or the game play their part, which a player cannot be sure of";
                    continue;
                }
                const Plan plan = planTo(exit, states);
                auto replay = prove(
                    rules(), plan, m_inquiry.progress, [&](Performer& performer) { return performer.goTo(exit); },
                    [&](const Performance::Replay& played) {
                        return endsAt(m_book, played, exit) && std::ranges::none_of(played.events, happens);
                    });
                if (!replay) {
                    why = "by the search, but in play " + replay.error().message;
                    continue;
                }
                paint(replay->proof);
                Finding finding =
                    m_inquiry.findingOf(std::move(*replay), "can-be-skipped", required,
                                        fmt::format("is required, but the player can reach {} before it {}",
                                                    m_world.nameOf(exit), dies ? "has died" : "has fired"));
                finding.position = m_world.authored(required).position;
                return m_inquiry.add(std::move(finding));
            }
        }
        if (!why.empty())
            m_inquiry.leaveUnproved(required, m_world.entities[required].position, "may be skipped " + why);
    }

    /// Those in which its waves are on, behind all of its doors.
    StateSet whileSealed(StateSet states, EntityId spawner)
    {
        states = rules().where(states, spawner, [](const Standing& own) { return own.wave > 0; });
        for (const Edge& door : m_world.wiring.from(spawner, Moment::WavesBegin))
            states = rules().where(states, door.to, [](const Standing& own) { return own.isThere || !own.enabled; });
        return states;
    }

    /// The start and the exits, but for those inside a volume that starts the waves: the level begins or ends there.
    Array<EntityId> placesOutside(EntityId spawner) const
    {
        Array<EntityId> places = m_search.exits();
        places.push_back(m_book.player);
        std::erase_if(places, [&](EntityId place) {
            const Vec3 feet = m_book.groundAt(place).position;
            return std::ranges::any_of(m_world.wiring.into(spawner), [&](EdgeId edge) {
                const Placed& caller = m_world.entities[m_world.wiring[edge].from];
                return caller.kind == Kind::TriggerActor && caller.volume != kNone
                    && m_book.zones.senses(caller.volume, {feet, feet});
            });
        });
        return places;
    }

    void reportLeak(EntityId spawner)
    {
        // Its arena is wherever one of its enemies can be fought.
        std::set<int> arena;
        for (const Edge& member : m_world.wiring.from(spawner, Moment::WaveBegins)) {
            if (const NavPoint spot = m_inquiry.progression.prospects[member.to].strikeSpot)
                arena.insert(m_book.zones.zoneOf(m_book.zones.groundAt(spot.position).cell));
        }
        Exploration walks(rules(), m_inquiry.progress, [](const Act& act) { return act.way != kNone; });
        for (const int zone : arena)
            walks.startFrom(zone, whileSealed(m_search.exploration().reachedBy(Style::Patient)[zone], spawner));
        walks.run(Style::Patient, false);
        std::string why;
        for (const EntityId place : placesOutside(spawner)) {
            const StateSet states = whileSealed(m_search.statesAt(place, walks.reached()), spawner);
            if (states == StateSet::Empty)
                continue;
            const Plan out = walks.planTo(m_book.zones.zoneOf(m_book.groundAt(place).cell), states);
            const auto leave = [&](Performer& performer) {
                return performer.enterArena(out.firstZone) && performer.carryOut(out) && performer.goTo(place);
            };
            auto replay = prove(rules(), m_search.exploration().planTo(out.firstZone, out.first), m_inquiry.progress,
                                leave, [&](const Performance::Replay& played) {
                                    return endsAt(m_book, played, place)
                                        && whileSealed(rules().stateOf(played.last), spawner) != StateSet::Empty;
                                });
            if (replay)
                return addLeak(spawner, place, std::move(*replay));
            why = replay.error().message;
        }
        if (!why.empty())
            m_inquiry.leaveUnproved(spawner, m_world.entities[spawner].position,
                                    "its doors may not seal its arena, by the search, but in play " + why);
    }

    void addLeak(EntityId spawner, EntityId place, Performance::Replay replay)
    {
        // The gap is most likely where the way out passes nearest to a door.
        const Array<EntityId> doors = targetsOf(m_world.wiring.from(spawner, Moment::WavesBegin));
        std::pair<double, Position> gap{kInfinity, m_world.authored(spawner).position};
        for (const Proof::Footstep& step : replay.proof.route) {
            for (const EntityId door : step.frame >= replay.proof.lines.back().frame ? doors : Array<EntityId>()) {
                if (const double metres = glm::distance(step.position, m_world.authored(door).position);
                    metres < gap.first)
                    gap = {metres, step.position};
            }
        }
        paint(replay.proof);
        Finding finding = m_inquiry.findingOf(
            std::move(replay), "door-leaks", spawner,
            fmt::format("does not seal its arena: with {} shut, the player can still walk to {}",
                        m_inquiry.namesOf(doors), place == m_book.player ? "the start" : m_world.nameOf(place)));
        finding.position = gap.second;
        if (m_book.bearing.isRequired[spawner] || m_inquiry.isAccepted(spawner))
            m_inquiry.add(std::move(finding));
        else
            m_inquiry.report.suggestions.push_back(std::move(finding));
    }

    Inquiry& m_inquiry;
    const World& m_world;
    Playbook m_book;
    LevelSearch m_search;
};

} // namespace

static void reportSkips(Inquiry& inquiry)
{
    HeatMap& map = inquiry.report.maps.emplace_back(
        HeatMap{"routes", "The ways round", {{0, heat::kCalm, "can be reached"}, {1, heat::kHot, "on a way round"}}});
    map.values.fill(inquiry.ground.count());
    inquiry.progress.report("Searching the orders of play", 0);
    SkipFinder(inquiry).run();
    inquiry.report.figures.push_back(
        {"required", "Tagged required",
         static_cast<double>(placesTagged(inquiry.world, inquiry.progression, kRequiredTag).count())});
}

ReportInfo describeSkipReport()
{
    return {.name = "skip",
            .title = "Skips",
            .help = "Ways to an exit past what is tagged required, and arenas that their doors do not seal.",
            .write = reportSkips,
            .waitsForTags = true};
}

} // namespace garrison
