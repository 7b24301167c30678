#include "core/analysis/proofs/Deeds.h"

#include "core/ai/Questions.h"
#include "core/analysis/reports/ground/Ordered.h"
#include "core/analysis/reports/ground/Presence.h"

#include <set>

namespace garrison {

namespace {

State withObstacles(State state, bool areStanding)
{
    for (Obstacle& obstacle : state.obstacles)
        obstacle.standing = areStanding;
    return state;
}

class DeedFinder {
public:
    explicit DeedFinder(const Playbook& playbook)
        : m_book(playbook)
        , m_world(*playbook.world)
        , m_zones(playbook.zones)
        , m_open(playbook.world, withObstacles(playbook.progression.state, false), playbook.player)
        , m_shut(playbook.world, withObstacles(playbook.progression.state, true), playbook.player)
    {
    }

    Array<Act> run()
    {
        for (const EntityId entity : m_world.entities.ids()) {
            if (!m_book.bearing.matters[entity])
                continue;
            const Kind kind = m_world.entities[entity].kind;
            if (kind == Kind::Switch)
                addUses(entity);
            else if (kind == Kind::Placer && m_book.progression.prospects[entity].happens)
                addFight(entity);
            const Array<EntityId>& trippers = m_book.progression.prospects[entity].trippers;
            for (const EntityId tripper : trippers.count() > kFewTrippers ? Array<EntityId>(1) : trippers)
                addEverywhere({.kind = Deed::Kind::Trip, .subject = entity, .by = tripper});
            if (hasTag(m_world, entity, kCalledByGameTag))
                addEverywhere({.kind = Deed::Kind::Call, .subject = entity});
        }
        findSeparators();
        for (const EntityId wall : m_world.destructibles) {
            const auto matters = [&](EntityId watcher) { return m_book.bearing.matters[watcher] != 0; };
            if (m_inTheWay.contains(wall) || m_book.bearing.isRequired[wall]
                || std::ranges::any_of(m_world.wiring.watchersOf(wall), matters))
                addStrikes(m_open.state().bodies[m_open.state().entities[wall].body]);
        }
        return std::move(m_acts);
    }

private:
    /// Finds ground for a deed with the stand-in's obstacles.
    using Seeker = std::function<NavPoint(StandIn&, const Terrain&)>;

    /// Gives whether there is any such zone.
    bool addInZonesNear(Deed deed, const Bounds& bounds, Vec3 aim, const Seeker& seek)
    {
        Array<int> zones;
        m_zones.graph().findCells(bounds, zones);
        for (int& found : zones)
            found = m_zones.zoneOf(found);
        sortUnique(zones);
        std::erase_if(zones, [&](int zone) { return m_book.depths[zone] == kNone; });
        // What can be done from open ground is not also done from under a door.
        std::ranges::stable_partition(zones, [&](int zone) { return m_zones[zone].obstacles.empty(); });
        bool isOnOpenGround = false;
        const int before = m_acts.count();
        for (const int zone : zones) {
            Act act{.from = zone, .to = zone, .barriers = m_zones[zone].obstacles};
            if (isOnOpenGround && !act.barriers.empty())
                break;
            const Terrain terrain{m_zones.graph(), [&](int cell) { return m_zones.zoneOf(cell) == zone; }};
            NavPoint spot = seek(m_shut, terrain);
            const bool isBarred = !spot;
            spot = isBarred ? seek(m_open, terrain) : spot;
            if (isBarred && spot) {
                const Vec3 eye = raised(spot.position, m_shut.frame().typeOf(m_shut.player()).eyeHeight);
                const Ray ray{deed.kind == Deed::Kind::Use ? eye : atHeight(flat(eye), aim.y), aim};
                const EntityId barrier = solidAlong(m_shut.frame(), ray).entity;
                act.isSure = barrier != kNone && barrier != deed.subject;
                if (act.isSure)
                    act.barriers.push_back(barrier);
            }
            if (!spot || std::ranges::count(act.barriers, deed.subject) > 0)
                continue;
            isOnOpenGround = isOnOpenGround || m_zones[zone].obstacles.empty();
            m_inTheWay.insert(act.barriers.begin(), act.barriers.end());
            deed.spot = spot.position;
            act.deed = deed;
            m_acts.push_back(std::move(act));
        }
        return m_acts.count() > before;
    }

    Bounds within(float metres, Vec3 point)
    {
        return {raised(point - metres, -m_open.frame().typeOf(m_open.player()).height), point + metres};
    }

    void addEverywhere(const Deed& deed)
    {
        for (int zone = 0; zone < m_zones.count(); ++zone) {
            if (m_book.depths[zone] != kNone && m_zones[zone].obstacles.empty())
                m_acts.push_back({.deed = deed, .from = zone, .to = zone, .isSure = false, .isAnywhere = true});
        }
    }

    void addUses(EntityId lever)
    {
        // A switch says that it is disabled before it says whether it is in reach.
        m_open.state().entities[lever].enabled = m_shut.state().entities[lever].enabled = true;
        const Vec3 place = m_world.entities[lever].position;
        addInZonesNear({.kind = Deed::Kind::Use, .subject = lever},
                       within(static_cast<float>(m_world.fields<Switch>(lever).radius), place), raised(place, 0.1f),
                       [&](StandIn& standIn, const Terrain& terrain) {
                           return findUseGround(standIn.frame(), standIn.player(), lever, terrain);
                       });
    }

    bool callsMatter(EntityId placer, Moment moment) const
    {
        return std::ranges::any_of(m_world.wiring.from(placer, moment),
                                   [&](const Edge& edge) { return m_book.bearing.matters[edge.to]; });
    }

    void addStrikes(Body target)
    {
        const Frame& frame = m_open.frame();
        const EntityId entity = target.entity;
        const Prospect& prospect = m_book.progression.prospects[entity];
        Array<Vec3> stations = stationsOf(frame, target);
        if (const EntityId route = m_world.entities[entity].route;
            route != kNone && frame.placerOf(target).mode == Mode::Patrol)
            std::ranges::copy(m_world.entities[route].points, std::back_inserter(stations));
        if (!m_world.areHostile(m_open.player().faction, target.faction)
            || !takesDamageFrom(frame, target, m_book.player))
            stations.clear();

        const int first = m_acts.count();
        for (const Vec3 station : stations) {
            target.position = station;
            const BodyType& type = frame.typeOf(target);
            addInZonesNear({.kind = Deed::Kind::Strike, .subject = entity},
                           within(m_book.range + type.pointSpread + type.height, station), frame.middleOf(target),
                           [&](StandIn& standIn, const Terrain& terrain) {
                               return findStrikeGround(standIn.frame(), standIn.player(), target, m_book.range,
                                                       terrain);
                           });
        }
        std::set<std::pair<int, Array<EntityId>>> seen;
        const auto isRepeated = [&](const Act& act) { return !seen.emplace(act.from, act.barriers).second; };
        m_acts.erase(std::remove_if(m_acts.begin() + first, m_acts.end(), isRepeated), m_acts.end());

        // It may be sent somewhere, come to the player by a way of its own, or fall to another enemy.
        const auto isWithinReach = [&](const Act& act) {
            const NavPoint ground = m_open.nav().nearest(m_zones[act.from].middle);
            return ground && m_book.progression.reached[ground.cell] != 0;
        };
        if (prospect.isFought
            && (isSentOff(m_world, target, prospect.orders)
                || std::none_of(m_acts.begin() + first, m_acts.end(), isWithinReach)))
            return addEverywhere({.kind = Deed::Kind::Slay, .subject = entity});
        // It may be caught unawares.
        for (int i = first, end = m_acts.count(); i < end && callsMatter(entity, Moment::Alerted); ++i) {
            Act& silent = m_acts[m_acts.add(m_acts[i])];
            silent.deed.kind = Deed::Kind::Slay;
            silent.isSure = false;
        }
    }

    void addFight(EntityId placer)
    {
        const Placer& fields = m_world.fields<Placer>(placer);
        const EntityId volume = m_world.entities[placer].volume;
        if (fields.trigger == Trigger::Distance || (fields.trigger == Trigger::Volume && volume != kNone)) {
            const Vec3 centre = referencePointOf(m_open.frame(), placer);
            Bounds bounds = fields.trigger == Trigger::Volume ? m_world.boundsOfVolume(volume)
                                                              : within(static_cast<float>(fields.spawnRange), centre);
            bounds.min.y -= m_open.frame().typeOf(m_open.player()).height;
            addInZonesNear({.kind = Deed::Kind::Summon, .subject = placer}, bounds, centre,
                           [&](StandIn& standIn, const Terrain& terrain) {
                               return findTriggerGround(standIn.frame(), standIn.player(), placer, terrain);
                           });
        }
        addStrikes(*m_open.state().bodyOf(placer));
        if (callsMatter(placer, Moment::Alerted) && m_book.progression.prospects[placer].isAlerted)
            addEverywhere({.kind = Deed::Kind::Rouse, .subject = placer});
        std::set<std::string_view> abilities;
        for (const Edge& edge : m_world.wiring.from(placer, Moment::AbilityLands)) {
            const auto isIt = [&](const AbilityPlan& ability) { return ability.name == edge.ability; };
            if (m_book.bearing.matters[edge.to] && abilities.insert(edge.ability).second
                && canStart(m_open.frame(), *m_open.state().bodyOf(placer), m_book.progression.prospects[placer].orders,
                            isIt))
                addEverywhere({.kind = Deed::Kind::Land, .subject = placer, .edge = m_world.wiring.idOf(edge)});
        }
    }

    /// Most barrels stand in the way of nothing, and breaking them or not would only double the states.
    void findSeparators()
    {
        Array<char> isSeen;
        isSeen.fill(m_zones.count());
        for (const Zones::Way& way : m_zones.ways()) {
            if (way.linkWay != kNone)
                m_inTheWay.insert(way.barriers.begin(), way.barriers.end());
        }
        for (int seed = 0; seed < m_zones.count(); ++seed) {
            if (m_zones[seed].obstacles.empty() || std::exchange(isSeen[seed], 1))
                continue;
            Array<int> covered{seed};
            std::set<int> shores;
            std::set<Array<EntityId>> sensors;
            for (int i = 0; i < covered.count(); ++i) {
                sensors.insert(m_zones[covered[i]].sensors);
                for (const int way : m_zones[covered[i]].ways) {
                    const int next = m_zones.ways()[way].to;
                    if (m_zones[next].obstacles.empty())
                        sensors.insert(m_zones[*shores.insert(next).first].sensors);
                    else if (!std::exchange(isSeen[next], 1))
                        covered.push_back(next);
                }
            }
            for (const int zone : shores.size() > 1 || sensors.size() > 1 ? covered : Array<int>())
                m_inTheWay.insert(m_zones[zone].obstacles.begin(), m_zones[zone].obstacles.end());
        }
    }

    const Playbook& m_book;
    const World& m_world;
    const Zones& m_zones;
    StandIn m_open;
    StandIn m_shut;
    std::set<EntityId> m_inTheWay;
    Array<Act> m_acts;
};

} // namespace

Array<Act> findDeeds(const Playbook& playbook)
{
    return DeedFinder(playbook).run();
}

} // namespace garrison
