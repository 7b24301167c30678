#include "core/analysis/proofs/Playbook.h"

#include "core/analysis/proofs/Deeds.h"
#include "core/analysis/proofs/Wards.h"
#include "core/base/DisjointSets.h"

#include <map>
#include <set>

namespace garrison {

namespace {

/// Gathers the subjects whose scopes touch: one changes what another heeds.
Array<Array<EntityId>> groupByOverlap(const Array<EntityId>& subjects, const std::function<Scope(EntityId)>& scopeOf)
{
    DisjointSets overlapping(subjects.count());
    Array<Scope> scopes;
    std::map<EntityId, int> changers;
    for (int i = 0; i < subjects.count(); ++i) {
        for (const EntityId entity : scopes.emplace_back(scopeOf(subjects[i])).changeable)
            changers.emplace(entity, i);
    }
    for (int i = 0; i < subjects.count(); ++i) {
        for (const EntityId entity : scopes[i].heeded) {
            if (const auto changer = changers.find(entity); changer != changers.end())
                overlapping.join(i, changer->second);
        }
    }
    Array<Array<EntityId>> groups(subjects.size());
    for (int i = 0; i < subjects.count(); ++i)
        groups[overlapping.rootOf(i)].push_back(subjects[i]);
    std::erase_if(groups, [](const Array<EntityId>& group) { return group.empty(); });
    return groups;
}

class PlaybookWriter {
public:
    explicit PlaybookWriter(Playbook& playbook)
        : m_book(playbook)
        , m_world(*playbook.world)
        , m_zones(playbook.zones)
    {
        const BodyType& type = m_world.types[m_world.entities[m_book.player].type];
        const float dodge = type.dodge.distance * kFramesPerSecond / static_cast<float>(std::max(1, type.dodge.frames));
        // Lunges and leaps are quicker still, for a moment.
        m_topSpeed = 1.25f * std::max({type.speed, type.sprintSpeed, type.dodge.frames > 0 ? dodge : 0});
        m_book.timersIn.setCount(m_zones.count());
    }

    void write(int wardSize)
    {
        writeDeath();
        addArrivals();
        findDepths();
        for (Act& act : findDeeds(m_book))
            add(std::move(act));
        for (int way = 0; way < m_zones.ways().count(); ++way) {
            if (const Zones::Way& step = m_zones.ways()[way]; m_book.depths[step.from] != kNone)
                add({.from = step.from, .to = step.to, .way = way, .barriers = step.barriers, .link = step.link});
        }
        addWaits();
        divideIntoWards(m_book, wardSize);
        index();
        orderVariables();
    }

private:
    bool isKept(EntityId entity) const
    {
        return m_world.authored(entity).onReset == OnReset::Keep || m_world.entities[entity].kind == Kind::Player;
    }

    /// What a death actor may change as the level begins, for one that watches someone who is not there. A respawn
    /// need not bring that about again.
    std::set<EntityId> changedByBeginning() const
    {
        const State initial = State::initial(m_world, 1);
        const auto isGone = [&](EntityId watched) { return initial.countsAsDead(m_world, watched); };
        Array<EntityId> actors;
        std::ranges::copy_if(m_world.actors, std::back_inserter(actors), [&](EntityId actor) {
            return std::ranges::any_of(m_world.wiring.watchedBy(actor), isGone);
        });
        const Scope scope = m_book.bearing.extentOf({.kind = Deed::Kind::Respawn}, {}, {}, actors).scope;
        return {scope.changeable.begin(), scope.changeable.end()};
    }

    /// Most of a respawn puts entities back as they began. The rest is run, where kept and restored ones meet.
    void writeDeath()
    {
        const Bearing& bearing = m_book.bearing;
        const Wiring& wiring = m_world.wiring;
        const auto isKeptOne = [&](EntityId entity) { return isKept(entity); };
        Array<EntityId> subjects;
        const std::set<EntityId> begun = changedByBeginning();
        m_book.isWiped.fill(m_world.entities.count());
        for (const EntityId entity : m_world.entities.ids()) {
            if (!bearing.matters[entity])
                continue;
            m_book.isWiped[entity] = !isKept(entity) && !bearing.isRequired[entity] && !begun.contains(entity)
                && std::ranges::none_of(wiring.from(entity, Moment::WavesEnd), isKeptOne, &Edge::to);
            const bool waitsForDeaths = !wiring.watchedBy(entity).empty() || m_world.entities[entity].waveCount > 0;
            const bool staysAsItIs = isKept(entity) && std::ranges::all_of(wiring.watchedBy(entity), isKeptOne)
                && std::ranges::count(wiring.watchedBy(entity), m_book.player) == 0
                && std::ranges::all_of(wiring.from(entity, Moment::WaveBegins), isKeptOne, &Edge::to);
            if (!staysAsItIs && (waitsForDeaths || !m_book.isWiped[entity]))
                subjects.push_back(entity);
            if (isKept(entity) && bearing.longestWaitOf(entity) > 0)
                m_runningOnArrival.push_back(entity);
        }
        const Deed respawn{.kind = Deed::Kind::Respawn};
        const auto scopeOf = [&](EntityId subject) { return bearing.extentOf(respawn, {}, {}, {&subject, 1}).scope; };
        for (const Array<EntityId>& group : groupByOverlap(subjects, scopeOf)) {
            Bearing::Extent extent = bearing.extentOf(respawn, {}, {}, group);
            std::ranges::copy(extent.started, std::back_inserter(m_runningOnArrival));
            if (!std::ranges::all_of(extent.scope.heeded, [&](EntityId entity) { return m_book.isWiped[entity]; }))
                m_book.restorings.push_back({.deed = respawn, .scope = std::move(extent.scope)});
        }
        m_book.dying.deed.kind = Deed::Kind::Die;
        if (!wiring.watchersOf(m_book.player).empty()) {
            Bearing::Extent extent = bearing.extentOf(m_book.dying.deed, {});
            m_book.dying.scope = std::move(extent.scope);
            std::ranges::copy(extent.started, std::back_inserter(m_runningOnArrival));
        }
    }

    void addArrivals()
    {
        Array<EntityId> places{m_book.player};
        std::ranges::copy_if(m_book.bearing.sensors, std::back_inserter(places),
                             [&](EntityId sensor) { return m_world.entities[sensor].kind == Kind::Checkpoint; });
        // A wave pauses only once one has been fought, and what is restored has fought none.
        std::erase_if(m_runningOnArrival, [&](EntityId sender) {
            const bool isFresh = !isKept(sender) && m_world.entities[sender].kind == Kind::WaveSpawner;
            return isFresh
                && std::ranges::none_of(m_world.wiring.from(sender, Moment::WaveBegins), [&](const Edge& edge) {
                       return isKept(edge.to) || !m_book.progression.prospects[edge.to].happens
                           || !m_world.authored(edge.to).enabled;
                   });
        });
        sortUnique(m_runningOnArrival);
        for (const EntityId place : places) {
            const NavPoint ground = m_book.groundAt(place);
            if (!ground)
                continue;
            const int zone = m_zones.zoneOf(ground.cell);
            m_book.arrivals.push_back(m_book.acts.count());
            add({.deed = {.by = place == m_book.player ? EntityId() : place, .spot = ground.position}, .to = zone});
            for (const EntityId sender : m_runningOnArrival)
                m_starts.push_back({sender, zone, {ground.position, ground.position}});
        }
    }

    void findDepths()
    {
        Array<int>& depths = m_book.depths;
        depths.fill(m_zones.count(), kNone);
        m_parents.fill(m_zones.count(), kNone);
        for (const int arrival : m_book.arrivals) {
            int next = m_order.count();
            if (const int zone = m_book.acts[arrival].to; depths[zone] == kNone)
                depths[m_order[m_order.add(zone)]] = 0;
            for (; next < m_order.count(); ++next) {
                for (const int way : m_zones[m_order[next]].ways) {
                    if (const int to = m_zones.ways()[way].to; depths[to] == kNone) {
                        depths[to] = depths[m_order[next]] + 1;
                        m_parents[to] = m_order[next];
                        m_order.push_back(to);
                    }
                }
            }
        }
        m_deepest = depths;
        for (int i = m_order.count() - 1; i >= 0; --i) {
            if (const int parent = m_parents[m_order[i]]; parent != kNone)
                m_deepest[parent] = std::max(m_deepest[parent], m_deepest[m_order[i]]);
        }
    }

    void add(Act act)
    {
        const Zones::Zone& zone = m_zones[act.to];
        const std::span<const EntityId> before =
            act.from == kNone ? std::span<const EntityId>() : m_zones[act.from].sensors;
        Array<EntityId> entered;
        std::ranges::set_difference(zone.sensors, before, std::back_inserter(entered));
        if (act.deed.kind != Deed::Kind::Walk || !std::ranges::equal(zone.sensors, before)) {
            Bearing::Extent extent = m_book.bearing.extentOf(act.deed, zone.sensors, entered);
            act.scope = std::move(extent.scope);
            Bounds site = zone.bounds;
            if (act.deed.kind == Deed::Kind::Use) {
                const Vec3 lever = m_world.entities[act.deed.subject].position;
                const auto radius = static_cast<float>(m_world.fields<Switch>(act.deed.subject).radius);
                site = {lever - radius, lever + radius};
            }
            for (const EntityId sender : extent.started)
                m_starts.push_back({sender, act.to, site});
        }
        m_book.acts.push_back(std::move(act));
    }

    Bearing::Extent extentOfWait(int zone, std::span<const EntityId> senders) const
    {
        return m_book.bearing.extentOf({.kind = Deed::Kind::Wait}, m_zones[zone].sensors, {}, senders);
    }

    /// A timer can be running only as far from where it started as the player could get in its time.
    void spreadTimers()
    {
        std::set<std::pair<EntityId, int>> running;
        while (!m_starts.empty()) {
            const Start start = m_starts.back();
            m_starts.pop_back();
            const float metres =
                m_topSpeed * static_cast<float>(m_book.bearing.longestWaitOf(start.sender)) / kFramesPerSecond;
            Array<int> zones{start.zone};
            std::set<int> seen{start.zone};
            for (int i = 0; i < zones.count(); ++i) {
                for (const int way : m_zones[zones[i]].ways) {
                    const int next = m_zones.ways()[way].to;
                    const Bounds& there = m_zones[next].bounds;
                    const Vec3 gap =
                        glm::max(Vec3(0), glm::max(there.min - start.site.max, start.site.min - there.max));
                    if (glm::length(flat(gap)) <= metres && seen.insert(next).second)
                        zones.push_back(next);
                }
            }
            for (const int zone : zones) {
                if (!running.emplace(start.sender, zone).second)
                    continue;
                m_book.timersIn[zone].push_back(start.sender);
                for (const EntityId next : extentOfWait(zone, {&start.sender, 1}).started) {
                    if (next != start.sender || isRestarted(next))
                        m_starts.push_back({next, zone, m_zones[zone].bounds});
                }
            }
        }
    }

    /// Whether it calls itself. Its longest wait allows for all else that it goes on to by itself.
    bool isRestarted(EntityId sender) const
    {
        return std::ranges::any_of(m_world.wiring.into(sender), [&](EdgeId id) {
            const Edge& edge = m_world.wiring[id];
            return edge.starts() && (edge.from == sender || m_world.entities[edge.from].kind == Kind::Relay);
        });
    }

    /// Timers that have nothing to do with each other run out apart, or their every interleaving would be a state.
    void addWaits()
    {
        spreadTimers();
        for (Array<EntityId>& senders : m_book.timersIn)
            std::ranges::sort(senders);
        for (Act& act : m_book.acts) {
            if (act.way != kNone)
                std::ranges::set_difference(m_book.timersIn[act.from], m_book.timersIn[act.to],
                                            std::back_inserter(act.outrun));
        }
        for (int zone = 0; zone < m_zones.count(); ++zone) {
            const auto scopeOf = [&](EntityId sender) { return extentOfWait(zone, {&sender, 1}).scope; };
            for (const Array<EntityId>& group : groupByOverlap(m_book.timersIn[zone], scopeOf))
                m_book.acts.push_back({.deed = {.kind = Deed::Kind::Wait},
                                       .from = zone,
                                       .to = zone,
                                       .isAnywhere = true,
                                       .scope = extentOfWait(zone, group).scope});
        }
    }

    void index()
    {
        m_book.actsFrom.setCount(m_zones.count());
        m_book.actsInto.setCount(m_zones.count());
        for (int index = 0; index < m_book.acts.count(); ++index) {
            const Act& act = m_book.acts[index];
            if (act.from != kNone)
                m_book.actsFrom[act.from].push_back(index);
            m_book.actsInto[act.to].push_back(index);
        }
        for (Array<int>& acts : m_book.actsFrom) {
            std::ranges::stable_sort(acts, {}, [&](int index) {
                const Act& act = m_book.acts[index];
                return act.way == kNone ? kNone : m_deepest[act.to];
            });
        }
    }

    /// A set of states is small if the variables that change together are neighbours.
    void orderVariables()
    {
        ById<EntityId, char> isPlaced;
        isPlaced.fill(m_world.entities.count());
        isPlaced[m_book.player] = 1;
        const auto place = [&](EntityId entity) {
            if (m_book.bearing.matters[entity] && !std::exchange(isPlaced[entity], 1))
                m_book.variables.push_back(entity);
        };
        const auto mournerOf = [&](int index) {
            const EntityId subject = m_book.acts[index].deed.subject;
            return subject == kNone || m_world.wiring.watchersOf(subject).empty()
                ? subject
                : m_world.wiring.watchersOf(subject).front();
        };
        Array<int> stack;
        std::set<int> isStacked;
        std::copy_if(m_order.rbegin(), m_order.rend(), std::back_inserter(stack),
                     [&](int zone) { return m_parents[zone] == kNone; });
        while (!stack.empty()) {
            const int zone = stack.back();
            stack.pop_back();
            Array<int> acts = m_book.actsInto[zone];
            std::erase_if(acts, [&](int index) {
                const Act& act = m_book.acts[index];
                return !act.isSure || act.deed.kind == Deed::Kind::Summon || act.deed.kind == Deed::Kind::Wait;
            });
            std::ranges::stable_sort(acts, {}, mournerOf);
            for (const int index : acts)
                placeWithWhatFollows(m_book.acts[index].scope, place);
            for (auto index = m_book.actsFrom[zone].rbegin(); index != m_book.actsFrom[zone].rend(); ++index) {
                const int next = m_book.acts[*index].to;
                if (m_parents[next] == zone && isStacked.insert(next).second)
                    stack.push_back(next);
            }
        }
        for (const EntityId entity : m_world.entities.ids())
            place(entity);
        m_book.variables.push_back(m_book.player);
        std::ranges::reverse(m_book.variables);
    }

    /// With what its timers go on to change.
    template <typename Place>
    void placeWithWhatFollows(const Scope& scope, Place place)
    {
        Array<EntityId> pending = scope.changeable;
        for (int i = 0; i < pending.count(); ++i) {
            const EntityId entity = pending[i];
            place(entity);
            if (m_book.bearing.longestWaitOf(entity) > 0 && m_followed.insert(entity).second)
                std::ranges::copy(
                    m_book.bearing.extentOf({.kind = Deed::Kind::Wait}, {}, {}, {&entity, 1}).scope.changeable,
                    std::back_inserter(pending));
        }
    }

    /// Where a timer may start.
    struct Start {
        EntityId sender;
        int zone;
        Bounds site;
    };

    Playbook& m_book;
    const World& m_world;
    const Zones& m_zones;
    float m_topSpeed;
    Array<Start> m_starts;
    Array<EntityId> m_runningOnArrival;
    std::set<EntityId> m_followed;
    Array<int> m_order; ///< The zones that can be come to, nearest first.
    Array<int> m_parents; ///< By zone: the one before it on the shortest way from the start.
    Array<int> m_deepest; ///< By zone: the greatest depth among those whose shortest way leads through it.
};

} // namespace

Playbook::Playbook(std::shared_ptr<const World> played, const Progression& found, float attackRange, int wardSize)
    : world(std::move(played))
    , progression(found)
    , player(found.player)
    , range(attackRange)
    , bearing(*world, found)
    , zones(*world, player, bearing.sensors)
    , exits(placesTagged(*world, found, kExitTag))
{
    std::erase_if(exits, [&](EntityId exit) { return !groundAt(exit); });
    PlaybookWriter(*this).write(wardSize);
}

NavPoint Playbook::groundAt(EntityId entity) const
{
    return zones.groundAt(entity == player ? progression.starts.front().position : world->entities[entity].position);
}

int Playbook::towards(int zone, int ward) const
{
    while (wardOfZone[zone] > ward)
        zone = wards[wardOfZone[zone]].entry;
    return wardOfZone[zone] == ward ? zone : wards[ward].entry;
}

Array<int> Playbook::zonesOf(std::span<const EntityId> places) const
{
    Array<int> found;
    for (const EntityId place : places)
        found.push_back(zoneAt(place));
    return found;
}

Act Playbook::slaying(EntityId placer, int zone) const
{
    const Deed deed{.kind = Deed::Kind::Slay, .subject = placer};
    return {.deed = deed,
            .from = zone,
            .to = zone,
            .isSure = false,
            .scope = bearing.extentOf(deed, zones[zone].sensors).scope};
}

} // namespace garrison
