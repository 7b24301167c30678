#include "core/ai/saving/Soundness.h"

#include "core/ai/Additions.h"
#include "core/ai/saving/FieldRanges.h"
#include "core/ai/senses/HidingPlaces.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

bool isIndex(int index, int count)
{
    return index >= 0 && index < count;
}

bool isIndexOrNone(int index, int count)
{
    return index == kNone || isIndex(index, count);
}

bool isFacing(Vec2 facing)
{
    return std::abs(lengthSquared(facing) - 1) < 0.1f;
}

template <typename Enum>
bool isChoice(Enum value)
{
    return static_cast<std::size_t>(value) < choicesOf(value).size();
}

template <typename List>
bool fieldsHold(const List& list, const IdCounts& counts)
{
    return FieldRanges::hold(std::span<const typename List::value_type>(list), counts);
}

/// Asks a followed state, from the plainest facts to those that rest on them.
class Inspector {
public:
    explicit Inspector(const Frame& frame)
        : m_frame(frame)
        , m_world(frame.world)
        , m_state(frame.state)
    {
    }

    bool areFieldsSound() const
    {
        const int lasting = m_state.bodies.count() - m_state.minds.count();
        const auto isAdded = [&](EntityId entity) { return m_world.wasAdded(entity); };
        const auto authored = m_world.destructibles.count() - std::ranges::count_if(m_world.destructibles, isAdded);
        const IdCounts counts{m_state.entitiesInUse,
                              m_state.bodies.count(),
                              m_world.types.count(),
                              m_world.behaviours.count(),
                              m_world.abilities.count(),
                              m_world.factions.count() + static_cast<int>(std::ranges::count(m_state.newFactions, 0)),
                              m_world.wiring.edges().count()};
        const auto areLists = [&](const auto&... lists) { return (fieldsHold(lists, counts) && ...); };
        const auto areEntities = [&](const Array<EntityId>& list) {
            return std::ranges::all_of(list, [&](EntityId entity) { return is(entity, Kind::Placer); });
        };
        const auto areBodies = [&](const Array<BodyId>& list) {
            return std::ranges::all_of(list,
                                       [&](BodyId id) { return m_state.bodies.has(id) && id.index() >= lasting; });
        };
        const auto hasFaction = [&](const Placed& placed) {
            return placed.type == kNone || m_world.types[placed.type].faction.index() < counts.factions;
        };
        const State& s = m_state;
        const auto inUse = static_cast<std::size_t>(s.entitiesInUse);
        return lasting == authored && std::ssize(s.threats) == std::ssize(s.minds) * m_world.settings().maxThreats
            && std::ssize(s.readyAt) == std::ssize(s.minds) * m_world.mostAbilities
            && s.thinkLoad.count() == m_world.settings().thinkFrames
            && FieldRanges::hold(std::span(static_cast<const Counters*>(&s), 1), counts) && s.frame >= -1
            && s.frame <= kLastFrame
            && areLists(s.entities, s.bodies, s.minds, s.threats, s.pendingCalls, s.occupants, s.projectiles,
                        s.variables)
            && std::ranges::all_of(s.readyAt, [](int frame) { return frame >= kNever && frame <= -kNever; })
            && std::ranges::all_of(s.thinkLoad, [&](int load) { return isIndex(load, s.enemies.count() + 1); })
            && areEntities(s.spawnQueue) && areEntities(s.heldBack) && areBodies(s.players) && areBodies(s.enemies)
            && areBodies(s.freeBodies) && std::ranges::all_of(std::span(m_world.entities).first(inUse), hasFaction);
    }

    bool areEntitiesSound() const
    {
        const auto isSound = [&](const EntityState& own) {
            const EntityId entity = m_state.entities.idOf(own);
            const Kind kind = m_world.entities[entity].kind;
            const bool isPadding = entity.index() >= m_state.entitiesInUse;
            const bool keepsBody = (kind == Kind::Player || kind == Kind::Destructible) && !isPadding;
            const bool needsWith = own.order != Order::None && own.order != Order::Hold;
            return isChoice(own.status) && isChoice(own.order) && (own.absent || canHave(kind, own.status))
                && (own.body != kNone) == (keepsBody || (kind == Kind::Placer && own.status == Status::Alive))
                && (own.body == kNone || m_state.bodies[own.body].entity == entity) && own.wave >= 0
                && isIndexOrNone(own.orderedRules, m_world.ruleNames.count())
                && (own.orderedMarkup == kNone || is(own.orderedMarkup, Kind::MarkupSet))
                && (own.checkpoint == kNone || is(own.checkpoint, Kind::Checkpoint))
                && (!needsWith || own.orderedWith != kNone) && isCause(own.cause) && isCause(own.lostCall)
                && isCause(own.orderedBy);
        };
        const auto isCall = [&](const PendingCall& call) {
            const bool isSent = call.cause.source == Cause::Source::Call && call.cause.edge != kNone
                && m_world.wiring[call.cause.edge].from == call.from;
            return call.from != kNone && isCause(call.cause)
                && (call.sort == PendingCall::Sort::Call ? isSent : is(call.from, Kind::Relay));
        };
        const auto isShot = [&](const Projectile& shot) {
            return shot.ability != kNone && shot.by != kNone && is(shot.by, Trait::Character)
                && m_world.abilities[shot.ability].projectileSpeed > 0 && lengthSquared(shot.direction) < 2
                && shot.left >= 0 && (shot.target == kNone || m_world.entities[shot.target].type != kNone);
        };
        return std::ranges::all_of(m_state.entities, isSound) && std::ranges::all_of(m_state.pendingCalls, isCall)
            && std::ranges::all_of(m_state.projectiles, isShot);
    }

    /// Each body is a lasting one, a listed enemy's or free, and only one of those.
    bool areBodiesListed() const
    {
        const auto isOwned = [&](const Body& body) {
            return body.entity != kNone && m_state.entities[body.entity].body == m_state.idOf(body);
        };
        int players = 0;
        int owned = 0;
        for (const Body& body : m_state.bodies) {
            if (!isOwned(body) && (body.alive || body.role != Role::Enemy))
                return false;
            players += body.role == Role::Player ? 1 : 0;
            owned += body.role == Role::Enemy && isOwned(body) ? 1 : 0;
        }
        const auto listsOnce = [&](const Array<BodyId>& list, auto belongs) {
            std::vector<bool>& seen = m_frame.workspace.seenBodies;
            seen.assign(m_state.bodies.size(), false);
            return std::ranges::all_of(list, [&](BodyId id) {
                const bool isFirst = !seen[static_cast<std::size_t>(id.index())];
                seen[static_cast<std::size_t>(id.index())] = true;
                return isFirst && belongs(m_state.bodies[id]);
            });
        };
        return players == m_state.players.count() && owned == m_state.enemies.count()
            && listsOnce(m_state.players, [&](const Body& body) { return body.role == Role::Player; })
            && listsOnce(m_state.enemies, [&](const Body& body) { return body.role == Role::Enemy && isOwned(body); })
            && listsOnce(m_state.freeBodies, [&](const Body& body) { return !isOwned(body); })
            && std::ranges::all_of(m_state.bodies, [&](const Body& body) { return !isOwned(body) || isSound(body); });
    }

    bool areCharactersSound() const
    {
        const auto isCharacter = [&](BodyId id) {
            return isSound(m_state.bodies[id], m_state.mindOf(m_state.bodies[id]));
        };
        return std::ranges::all_of(m_state.players, isCharacter) && std::ranges::all_of(m_state.enemies, isCharacter);
    }

private:
    bool is(EntityId entity, Kind kind) const
    {
        return isIndex(entity.index(), m_state.entitiesInUse) && m_world.entities[entity].kind == kind;
    }
    bool is(EntityId entity, Trait trait) const { return m_world.has(entity, trait); }

    static bool isCause(const Cause& cause) { return (cause.source == Cause::Source::Call) == (cause.edge != kNone); }

    bool isPointOf(EntityId target, int point) const
    {
        const TypeId type = target == kNone ? TypeId() : m_world.entities[target].type;
        return target == kNone || (type != kNone && isIndex(point, m_world.types[type].targetPoints.count()));
    }

    bool isSound(const Body& body) const
    {
        if (m_world.entities[body.entity].type == kNone)
            return false;
        const Body fresh = freshBody(m_world, body.entity);
        const BodyType& type = m_frame.typeOf(fresh);
        const EntityState& own = m_state.entities[body.entity];
        const bool hasBehaviour = body.behaviour == fresh.behaviour
            || std::ranges::count(type.phases, body.behaviour) > 0
            || std::ranges::count(type.ordered, body.behaviour) > 0;
        const bool isPresent = own.status == Status::Alive && (own.enabled || body.role == Role::Enemy);
        return body.type == fresh.type && body.role == fresh.role && hasBehaviour && isChoice(body.activity)
            && body.alive == isPresent && (own.status != Status::Alive || body.health > 0) && body.armor >= 0
            && isIndex(body.thresholdsPassed, type.thresholds.count() + 1) && isFacing(body.facing)
            && (body.role != Role::Destructible
                || (body.ability == kNone && body.target == kNone && body.cell == kNone && !body.posed
                    && body.lift == 0));
    }

    bool isSound(const Body& body, const Mind& mind) const
    {
        const NavGraph& graph = m_frame.navOf(body).graph();
        const Course& course = mind.course;
        const EntityId route = m_world.entities[body.entity].route;
        const int routePoints = route == kNone ? 0 : m_world.entities[route].points.count();
        const int moves = body.behaviour == kNone ? 0 : m_frame.behaviourOf(body).moves.count();
        const auto isWay = [&](const Waypoint& point) { return isIndexOrNone(point.way, 2 * graph.links.count()); };
        const auto isThreat = [&](const Threat& threat) {
            return threat.target != kNone && isPointOf(threat.target, threat.point)
                && (threat.blocker == kNone || is(threat.blocker, Kind::Destructible));
        };
        const bool isOwnAbility = body.ability == kNone
            || (body.behaviour != kNone && m_world.abilities[body.ability].slot < m_world.mostAbilities);
        return isIndexOrNone(body.cell, graph.cells.count())
            && isIndexOrNone(mind.steering.ground.cell, body.posed ? graph.cells.count() : FieldRanges::kLargestInt)
            && (body.cell != kNone || !body.mayWalk || body.posed || body.role == Role::Player) && isOwnAbility
            && body.updateEvery > 0 && isIndexOrNone(body.thinkPhase, m_state.thinkLoad.count())
            && isIndex(course.count, Course::kMostWaypoints + 1) && isIndex(course.next, course.count + 1)
            && std::ranges::all_of(course.ahead(), isWay) && isIndexOrNone(course.leap, graph.links.count())
            && (course.leap == kNone || graph.links[course.leap].leap)
            && isIndex(mind.threatCount, m_world.settings().maxThreats + 1)
            && std::ranges::all_of(m_frame.threatsOf(body), isThreat) && isPointOf(body.target, mind.targetPoint)
            && (body.ability == kNone || isPointOf(mind.abilityTarget, mind.abilityPoint))
            && isIndex(mind.healthCallsMade,
                       static_cast<int>(m_world.wiring.from(body.entity, Moment::Hurt).size()) + 1)
            && isIndexOrNone(mind.manoeuvre.move, moves) && isIndexOrNone(mind.hunt.spot, kHidingPlaces)
            && isIndex(mind.routePoint, std::max(1, routePoints)) && std::abs(mind.routeStep) <= 1
            && (mind.markup == kNone || is(mind.markup, Kind::Markup)) && mind.guardArmor >= 0 && isFacing(mind.look)
            && isFacing(mind.postFacing) && isFacing(mind.steering.facing);
    }

    const Frame& m_frame;
    const World& m_world;
    const State& m_state;
};

} // namespace

bool canBeFollowed(const Simulation& simulation, const State& state)
{
    const World& authored = *simulation.sharedWorld();
    if (state.additions.count() > kMostAdditions || state.additionTexts.size() > kMostAdditionBytes
        || state.entities.count() != authored.authoredCount + state.additions.count()
        || state.linksOpen.size() != authored.linkEntities.size()
        || (!state.newFactions.empty() && state.newFactions.back() != 0) || !fieldsHold(state.additions, {})
        || !fieldsHold(state.obstacles, {}))
        return false;

    // A roster takes equal stamps for equal additions.
    const State& known = simulation.state();
    const bool isStampKnown = state.additionsStamp == known.additionsStamp;
    if (isStampKnown && state.additions.size() != known.additions.size())
        return false;
    int obstacles = authored.obstacles.count();
    for (int i = 0; i < state.additions.count(); ++i) {
        const Addition& addition = state.additions[i];
        if (addition.textAt < 0 || addition.textSize < 0 || !isFacing(addition.facing)
            || addition.textAt + addition.textSize > state.additionTexts.count())
            return false;
        const bool isKnown = i < known.additions.count() && known.textOf(known.additions[i]) == state.textOf(addition);
        const Result<Entity> entity = isKnown ? Result<Entity>() : entityAddedBy(authored, state.textOf(addition));
        if (!entity || (isStampKnown && !isKnown))
            return false;
        const EntityId id(authored.authoredCount + i);
        obstacles += (isKnown ? simulation.world().entities[id].kind : entity->kind()) == Kind::Destructible ? 1 : 0;
    }
    return state.obstacles.count() == obstacles;
}

Result<> checkSoundness(Simulation& simulation)
{
    const Frame frame = simulation.fitWorld();
    const State& state = frame.state;
    const Inspector inspector(frame);
    const auto isItsOwn = [&](const Obstacle& own) {
        const Obstacle& authored = frame.world.obstacles[static_cast<int>(&own - state.obstacles.data())];
        return own.box.size == authored.box.size && isFacing(own.box.facing) && own.round == authored.round
            && own.cutsNav == authored.cutsNav;
    };
    if (state.obstaclesInUse > frame.world.obstacles.count() || !inspector.areFieldsSound())
        return fail("a number in it is out of range");
    if (!inspector.areEntitiesSound() || !inspector.areBodiesListed()
        || !std::ranges::all_of(state.obstacles, isItsOwn))
        return fail("its entities and their bodies do not agree");
    simulation.query();
    if (!inspector.areCharactersSound())
        return fail("a character in it does not fit the level");
    return state.checkInvariants(frame.world);
}

} // namespace garrison
