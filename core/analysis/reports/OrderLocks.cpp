#include "core/analysis/proofs/Performer.h"
#include "core/analysis/proofs/WardSearch.h"
#include "core/analysis/reports/Searches.h"
#include "core/analysis/reports/Softlocks.h"
#include "core/analysis/reports/ground/CallChains.h"
#include "core/analysis/reports/ground/Meetings.h"
#include "core/analysis/reports/ground/ShutDoors.h"

#include <nlohmann/json.hpp>

#include <cctype>
#include <map>

namespace garrison {

namespace {

/// Playing one takes as long as the way to it.
constexpr int kMostLocksPlayed = 30;
constexpr int kMostTriesForOneCause = 3;

/// The enemies that the search takes to keep their posts, but that would come to the player in this run.
Array<EntityId> findLured(const Inquiry& inquiry, const Playbook& playbook, const State& state)
{
    StandIn standIn(inquiry.report.world, state, playbook.player);
    const NavPoint here = standIn.nav().nearest(standIn.player().position);
    Array<EntityId> lured;
    for (const BodyId id : here ? std::span(state.enemies) : std::span<const BodyId>()) {
        const Body& enemy = state.bodies[id];
        const Array<EdgeId>& orders = inquiry.progression.prospects[enemy.entity].orders;
        const bool moves = enemy.mayWalk || !orders.empty();
        if (moves && playbook.bearing.matters[enemy.entity]
            && inquiry.world.areHostile(enemy.faction, standIn.player().faction)
            && findFightingGround(standIn, enemy, orders, {&here, 1}, inquiry.options.attackRange))
            lured.push_back(enemy.entity);
    }
    return lured;
}

/// As in "use lever, then walk into porch".
std::string lastDeedsInWords(const Proof& proof)
{
    constexpr int kMostDeeds = 3;
    const int first = std::max(0, proof.lines.count() - kMostDeeds);
    std::string words = first > 0 ? "…" : "";
    for (int i = first; i < proof.lines.count(); ++i) {
        std::string deed = proof.lines[i].deed;
        deed[0] = static_cast<char>(std::tolower(deed[0]));
        words += (i > first ? ", then " : "") + deed;
    }
    return words;
}

std::string unsureDeedInWords(const World& world, const Plan& plan)
{
    const auto last = std::find_if(plan.entries.rbegin(), plan.entries.rend(),
                                   [](const Plan::Entry& entry) { return !entry.act->isSure; });
    if (last == plan.entries.rend())
        return "the enemies play their part";
    const Deed& deed = last->act->deed;
    const std::string& name = world.nameOf(deed.subject);
    switch (deed.kind) {
    case Deed::Kind::Rouse:
        return name + " raises its alarm";
    case Deed::Kind::Land:
        return fmt::format("{} lands {}", name, world.wiring[deed.edge].ability);
    case Deed::Kind::Trip:
        return fmt::format("{} trips {}", deed.by == kNone ? "an enemy" : world.nameOf(deed.by), name);
    case Deed::Kind::Call:
        return "the game calls " + name;
    default:
        return name + (deed.kind == Deed::Kind::Use ? " is used" : " dies");
    }
}

class LockProver {
public:
    LockProver(Inquiry& inquiry, const Playbook& playbook, LevelSearch& search)
        : m_inquiry(inquiry)
        , m_world(inquiry.world)
        , m_book(playbook)
        , m_search(search)
    {
    }

    SearchedLock play(const Lock& lock)
    {
        const Act& act = *lock.act;
        const Plan plan = m_search.planOf(lock);
        SearchedLock found{.involved = act.scope.changeable,
                           .endsInADrop = act.way != kNone && act.scope.changeable.empty()};
        found.end = m_inquiry.standIn().nav().nearest(m_book.zones[act.to].middle);
        if (lock.style == Style::Chancy)
            return unproved(std::move(found), lock,
                            fmt::format("if {} at the wrong moment, which a player cannot be sure to bring about",
                                        unsureDeedInWords(m_world, plan)));
        const auto isStuck = [&](const Performance::Replay& replay) {
            return !m_search.hasWayOutFrom(replay.last, findLured(m_inquiry, m_book, replay.last));
        };
        auto replay = prove(m_search.rules(), plan, m_inquiry.progress, &Performer::linger, isStuck);
        if (!replay)
            return unproved(std::move(found), lock, "by the search, but in play " + replay.error().message);

        StandIn standIn(m_inquiry.report.world, replay->last, m_book.player);
        found.end = standIn.nav().nearest(standIn.player().position);
        Array<int> exits;
        for (const EntityId exit : m_book.exits)
            exits.push_back(standIn.nav().nearest(m_world.entities[exit].position).cell);
        std::erase(exits, kNone);
        found.doors = found.end ? findDoorsInTheWay(m_world, standIn.nav(), found.end.cell, exits) : Array<EntityId>();
        for (const Event& event : replay->events) {
            if (event.kind == EventKind::Fired || event.kind == EventKind::Died || event.kind == EventKind::Damaged
                || event.kind == EventKind::WaveStarted)
                found.fired.push_back(event.who);
        }
        sortUnique(found.fired);
        // One that never opens in any order is no part of it.
        std::erase_if(found.doors, [&](EntityId door) { return !m_inquiry.progression.prospects[door].happens; });
        const std::string message = messageOf(lock, found, replay->proof);
        for (const EntityId door : found.doors)
            replay->expectAtTheEnd(m_world.nameOf(door), {{"status", "shut"}});
        found.finding = m_inquiry.findingOf(std::move(*replay), act.from == kNone ? "respawn-lock" : "order-lock",
                                            found.doors.empty() ? lock.cause : found.doors.front(), message);
        return found;
    }

private:
    SearchedLock unproved(SearchedLock found, const Lock& lock, const std::string& why) const
    {
        const std::string what = lock.act->from == kNone ? "a respawn here may leave"
            : lock.cause == kNone                        ? "Going here may leave"
                                                         : "may leave";
        found.finding = m_inquiry.findingAt(m_book.zones[lock.act->to].middle, "unproved", lock.cause,
                                            fmt::format("{} no way to an exit {}", what, why));
        return found;
    }

    /// What the player had set off on the way to opening the door, and a respawn undoes.
    Array<EntityId> undoneFor(EntityId door, const Array<EntityId>& fired) const
    {
        Array<EntityId> chain{door};
        const auto add = [&](EntityId entity) {
            if (std::ranges::count(chain, entity) == 0)
                chain.push_back(entity);
        };
        for (int i = 0; i < chain.count(); ++i) {
            std::ranges::for_each(startersOf(m_world, chain[i]), add,
                                  [&](EdgeId id) { return m_world.wiring[id].from; });
            std::ranges::for_each(m_world.wiring.keysOf(chain[i]), add);
        }
        std::erase_if(chain, [&](EntityId entity) {
            return !std::ranges::binary_search(fired, entity) || m_world.authored(entity).onReset == OnReset::Keep;
        });
        return chain;
    }

    std::string messageOf(const Lock& lock, const SearchedLock& found, const Proof& proof) const
    {
        const Array<EntityId>& doors = found.doors;
        const std::string others =
            doors.count() > 1 ? fmt::format(", with {},", m_inquiry.namesOf(std::span(doors).subspan(1))) : "";
        const std::string subject = !doors.empty() ? fmt::format("stays shut for good{}", others)
            : lock.cause == kNone                  ? "There is no way to an exit"
                                                   : "leaves no way to an exit";
        if (lock.act->from != kNone)
            return fmt::format("{} after this order of play: {}", subject, lastDeedsInWords(proof));
        const Array<EntityId> undone = doors.empty() ? doors : undoneFor(doors.front(), found.fired);
        const bool isPutBack = !doors.empty() && m_world.authored(doors.front()).onReset == OnReset::Restore
            && std::ranges::any_of(startersOf(m_world, doors.front()), [&](EdgeId id) {
                   return std::ranges::binary_search(found.fired, m_world.wiring[id].from);
               });
        const std::string why = !undone.empty()
            ? fmt::format(", which undoes {} and leaves no way to do that again", m_inquiry.namesOf(undone))
            : isPutBack ? ", which puts it back but keeps what opened it"
                        : "";
        return fmt::format("{} after a respawn at {}{}", subject,
                           lock.cause == kNone ? "the start" : m_world.nameOf(lock.cause), why);
    }

    Inquiry& m_inquiry;
    const World& m_world;
    const Playbook& m_book;
    LevelSearch& m_search;
};

/// The search takes the player to be quicker than any delay, so a way out that needs that is run.
void checkRace(Inquiry& inquiry, const Playbook& playbook)
{
    if (std::ranges::all_of(playbook.timersIn, &Array<EntityId>::empty))
        return;
    Rulebook rules(playbook);
    std::optional<std::pair<Vec3, std::string>> lost;
    for (const int exit : playbook.zonesOf(playbook.exits)) {
        const std::optional<Plan> plan = planFromStart(rules, exit, inquiry.progress, {});
        if (!plan)
            continue;
        if (!plan->isARace)
            return;
        Performance performance(playbook.world, playbook.player, inquiry.progress);
        performance.give({.kind = StepKind::Sprint});
        if (Performer performer(rules, performance, true);
            performer.carryOut(*plan) && performer.enterZone(exit, "Run on"))
            return;
        lost.emplace(performance.player().position, performance.mishap());
    }
    if (lost)
        inquiry.leaveUnproved(kNone, lost->first,
                              "The only way out is a race against a delay, which was lost in play, so the level may be "
                              "impossible: "
                                  + lost->second);
}

void noteDoubtfulWards(Inquiry& inquiry, const Playbook& playbook, std::span<const int> wards)
{
    for (const int ward : wards) {
        Array<EntityId> doors;
        for (const EntityId entity : playbook.variables) {
            if (playbook.wardOf[entity] == ward && inquiry.world.entities[entity].obstacle != kNone)
                doors.push_back(entity);
        }
        if (!doors.empty())
            inquiry.leaveUnproved(kNone, inquiry.world.entities[doors.front()].position,
                                  "A lock was not ruled out in the part with " + inquiry.namesOf(doors));
    }
}

std::optional<Finding> findNoWayOut(Inquiry& inquiry, const Playbook& playbook, LevelSearch& search)
{
    const auto isReached = [&](EntityId exit) {
        return search.statesAt(exit, search.exploration().reached()) != StateSet::Empty;
    };
    Array<EntityId> walkers = inquiry.spawningPlacers;
    std::erase_if(walkers, [&](EntityId placer) {
        const Body& enemy = *inquiry.progression.state.bodyOf(placer);
        return !playbook.bearing.matters[placer] || !enemy.mayWalk || !inquiry.progression.prospects[placer].isFought;
    });
    Performance opening(inquiry.report.world, playbook.player, inquiry.progress);
    if (search.hasWayOutFrom(opening.state(), walkers))
        return {};
    const EntityId exit = playbook.exits.front();
    const Vec3 place = inquiry.world.entities[exit].position;
    const NavView& nav = opening.frame().navOf(opening.player());
    const NavPoint start = nav.nearest(opening.player().position);
    const NavPoint end = nav.nearest(place);
    const Array<EntityId> doors =
        start && end ? findDoorsInTheWay(inquiry.world, nav, start.cell, Array<int>{end.cell}) : Array<EntityId>();
    Finding finding = inquiry.findingAt(place, "no-way-out", exit,
                                        (std::ranges::any_of(playbook.exits, isReached)
                                             ? "can be reached only after a death and a respawn"
                                             : "cannot be reached in any order of play")
                                            + (doors.empty() ? "" : ": it lies behind " + inquiry.namesOf(doors)));
    finding.scenario = inquiry.scenarioAt(inquiry.progression.starts.front().position, place);
    return finding;
}

} // namespace

OrderSearch searchOrders(Inquiry& inquiry)
{
    if (findPlaces(inquiry, kExitTag).empty()) {
        inquiry.report.coverage = fmt::format("Tag a marker {} to have every order of play searched.", kExitTag);
        return {};
    }
    inquiry.progress.report("Searching the orders of play", 0);
    const Playbook playbook(inquiry.report.world, inquiry.progression, inquiry.options.attackRange);
    checkRace(inquiry, playbook);
    Array<int> doubtful;
    if (playbook.wards.count() > 1) {
        Rulebook rules(playbook);
        doubtful = findDoubtfulWards(rules, playbook.zonesOf(playbook.exits), inquiry.progress);
        if (doubtful.empty())
            return {.isConclusive = noteExtent(inquiry, LevelSearch::Extent::Whole)};
    }
    LevelSearch search(playbook, inquiry.progress);
    if (!noteExtent(inquiry, search.extent())) {
        noteDoubtfulWards(inquiry, playbook, doubtful);
        return {};
    }
    if (!search.hasWayOut())
        return {.noWayOut = findNoWayOut(inquiry, playbook, search)};

    struct Trial {
        int tries = 0;
        int lock = kNone; ///< In the result.
    };
    OrderSearch result{.isConclusive = true};
    LockProver prover(inquiry, playbook, search);
    std::map<std::tuple<bool, EntityId, int>, Trial> trials;
    const Array<Lock> locks = search.findLocks();
    for (int i = 0, played = 0; i < locks.count() && !inquiry.isCancelled() && !search.rules().sets.isSpent(); ++i) {
        const Lock& lock = locks[i];
        const bool isDeath = lock.act->from == kNone;
        Trial& trial = trials[{isDeath, lock.cause, lock.cause == kNone ? lock.act->to : kNone}];
        if (trial.lock != kNone
            && (result.locks[trial.lock].finding.proof || trial.tries == kMostTriesForOneCause
                || lock.style == Style::Chancy))
            continue;
        if (played++ == kMostLocksPlayed) {
            result.isConclusive = false;
            inquiry.leaveUnproved(
                kNone, playbook.zones[lock.act->to].middle,
                fmt::format("Only the first {} locks were played. Mend those to see the rest", kMostLocksPlayed));
            break;
        }
        inquiry.progress.report("Playing locks", static_cast<double>(i) / locks.count());
        ++trial.tries;
        SearchedLock found = prover.play(lock);
        // One door can be lost from many checkpoints, and a step with no cause of its own only adds to another's.
        const auto isAlike = [&](const SearchedLock& other) {
            const bool isSameSort = other.finding.code == found.finding.code;
            return isSameSort && other.doors == found.doors && !found.doors.empty() && (isDeath || lock.cause == kNone);
        };
        const bool isPushedOut = !isDeath && lock.cause == kNone && !playbook.zones[lock.act->from].obstacles.empty();
        if (std::ranges::any_of(result.locks, isAlike) || (isPushedOut && !found.finding.proof))
            continue;
        if (trial.lock == kNone)
            trial.lock = result.locks.add(std::move(found));
        else if (found.finding.proof)
            result.locks[trial.lock] = std::move(found);
    }
    if (search.extent() == LevelSearch::Extent::None) {
        noteExtent(inquiry, search.extent());
        return {};
    }
    result.isConclusive = result.isConclusive
        && std::ranges::all_of(result.locks, [](const SearchedLock& lock) { return lock.finding.proof.has_value(); });
    return result;
}

} // namespace garrison
