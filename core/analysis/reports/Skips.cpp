#include "core/analysis/proofs/Performer.h"
#include "core/analysis/proofs/WardSearch.h"
#include "core/analysis/reports/Searches.h"

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

class SkipFinder {
public:
    explicit SkipFinder(Inquiry& inquiry)
        : m_inquiry(inquiry)
        , m_world(inquiry.world)
        , m_book(inquiry.report.world, inquiry.progression, inquiry.options.attackRange)
        , m_exits(m_book.zonesOf(m_book.exits))
        , m_wardRules(m_book)
    {
    }

    void run()
    {
        const bool hasExit = !findPlaces(m_inquiry, kExitTag).empty();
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
        noteExtent(m_inquiry, m_search ? m_search->extent() : LevelSearch::Extent::Whole);
    }

private:
    /// It is begun only for what the search of a ward leaves open. Null if it meets its limit.
    LevelSearch* wholeSearch()
    {
        if (!m_search)
            m_search.emplace(m_book, m_inquiry.progress);
        return m_search->extent() == LevelSearch::Extent::None ? nullptr : &*m_search;
    }

    WardSearch& searchOfWardWith(EntityId entity)
    {
        const int ward = m_book.wardOf[entity];
        if (std::exchange(m_ward, ward) != ward)
            m_wardSearch.emplace(m_wardRules, ward, m_exits, m_inquiry.progress);
        return *m_wardSearch;
    }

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

    /// Gives why it could not be played, or nothing.
    std::string addSkip(Rulebook& rules, const Plan& plan, EntityId required, EntityId exit)
    {
        const bool dies = m_world.has(required, Trait::Body);
        const auto happens = [&](const Event& event) {
            return event.who == required && event.kind == (dies ? EventKind::Died : EventKind::Fired);
        };
        auto replay = prove(
            rules, plan, m_inquiry.progress, [&](Performer& performer) { return performer.goTo(exit); },
            [&](const Performance::Replay& played) {
                return endsAt(m_book, played, exit) && std::ranges::none_of(played.events, happens);
            });
        if (!replay)
            return "by the search, but in play " + replay.error().message;
        paint(replay->proof);
        replay->expectNever(dies ? EventKind::Died : EventKind::Fired, m_world.nameOf(required), Json::object());
        Finding finding = m_inquiry.findingOf(std::move(*replay), "can-be-skipped", required,
                                              fmt::format("is required, but the player can reach {} before it {}",
                                                          m_world.nameOf(exit), dies ? "has died" : "has fired"));
        finding.position = m_world.authored(required).position;
        m_inquiry.add(std::move(finding));
        return {};
    }

    void reportSkip(EntityId required)
    {
        if (searchOfWardWith(required).demands(required))
            return;
        std::string why;
        for (int i = 0; i < m_exits.count(); ++i) {
            const auto plan = planFromStart(m_wardRules, m_exits[i], m_inquiry.progress, {}, required);
            why = plan ? addSkip(m_wardRules, *plan, required, m_book.exits[i]) : why;
            if (plan && why.empty())
                return;
        }
        LevelSearch* whole = why.empty() ? wholeSearch() : nullptr;
        for (const Style style : {Style::Mortal, Style::Chancy}) {
            for (int i = 0; whole && why.empty() && i < m_exits.count(); ++i) {
                Exploration& all = whole->exploration();
                const StateSet states =
                    whole->rules().without(required, whole->statesAt(m_book.exits[i], all.reachedBy(style)));
                if (states == StateSet::Empty)
                    continue;
                why = style == Style::Chancy
                    ? "if the enemies or the game play their part, which a player cannot be sure of"
                    : addSkip(whole->rules(), all.planToReach(m_exits[i], states), required, m_book.exits[i]);
                if (why.empty())
                    return;
            }
        }
        if (!why.empty())
            m_inquiry.leaveUnproved(required, m_world.entities[required].position, "may be skipped " + why);
    }

    /// Those in which its waves are on, behind all of its doors.
    StateSet whileSealed(Rulebook& rules, StateSet states, EntityId spawner) const
    {
        states = rules.where(states, spawner, [](const Standing& own) { return own.wave > 0; });
        for (const Edge& door : m_world.wiring.from(spawner, Moment::WavesBegin))
            states = rules.where(states, door.to, [](const Standing& own) { return own.isThere || !own.enabled; });
        return states;
    }

    /// The start and the exits, but for those inside a volume that starts the waves: the level begins or ends there.
    Array<EntityId> placesOutside(EntityId spawner) const
    {
        Array<EntityId> places = m_book.exits;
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

    /// Its arena is wherever one of its enemies can be fought.
    Exploration walkOutOfArena(Rulebook& rules, const Exploration& found, EntityId spawner, int ward = kNone) const
    {
        Exploration walks(rules, m_inquiry.progress,
                          [ward](const Act& act) { return act.way != kNone && (ward == kNone || act.ward == ward); });
        for (const Edge& member : m_world.wiring.from(spawner, Moment::WaveBegins)) {
            const NavPoint spot = m_inquiry.progression.prospects[member.to].strikeSpot;
            if (const int zone = spot ? m_book.zones.zoneAt(spot.position) : kNone; zone != kNone)
                walks.startFrom(zone, whileSealed(rules, found.reachedBy(Style::Patient)[zone], spawner));
        }
        walks.run(Style::Patient, false);
        return walks;
    }

    bool isSealedWithinItsWard(EntityId spawner)
    {
        const int ward = m_book.wardOf[spawner];
        WardSearch& search = searchOfWardWith(spawner);
        const Exploration walks = walkOutOfArena(m_wardRules, search.exploration(), spawner, ward);
        const auto isReached = [&](int zone) {
            return whileSealed(m_wardRules, walks.reached()[m_book.towards(zone, ward)], spawner) != StateSet::Empty;
        };
        return search.isComplete() && std::ranges::none_of(m_book.zonesOf(placesOutside(spawner)), isReached);
    }

    void reportLeak(EntityId spawner)
    {
        LevelSearch* whole = isSealedWithinItsWard(spawner) ? nullptr : wholeSearch();
        if (!whole)
            return;
        Rulebook& rules = whole->rules();
        Exploration walks = walkOutOfArena(rules, whole->exploration(), spawner);
        std::string why;
        for (const EntityId place : placesOutside(spawner)) {
            const StateSet states = whileSealed(rules, whole->statesAt(place, walks.reached()), spawner);
            if (states == StateSet::Empty)
                continue;
            const Plan out = walks.planTo(m_book.zoneAt(place), states);
            const auto leave = [&](Performer& performer) {
                return performer.enterZone(out.firstZone, "Go on to where its enemies are") && performer.carryOut(out)
                    && performer.goTo(place);
            };
            auto replay = prove(rules, whole->exploration().planTo(out.firstZone, out.first), m_inquiry.progress, leave,
                                [&](const Performance::Replay& played) {
                                    return endsAt(m_book, played, place)
                                        && whileSealed(rules, rules.stateOf(played.last), spawner) != StateSet::Empty;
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
    Array<int> m_exits; ///< Their zones.
    Rulebook m_wardRules;
    int m_ward = kNone;
    std::optional<WardSearch> m_wardSearch;
    std::optional<LevelSearch> m_search;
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
