// From a state to a player's progress.

#include "core/ai/saving/Headway.h"

#include "core/ai/shared/Bodies.h"

namespace garrison {

namespace {

class Noter {
public:
    Noter(const World& world, const State& state)
        : m_world(world)
        , m_state(state)
    {
        m_entries.setCount(state.entitiesInUse);
    }

    Headway run()
    {
        m_headway.frame = m_state.frame;
        m_headway.seed = static_cast<int>(m_state.seed);
        m_headway.addsMade = m_state.addsMade;
        noteControl(m_state.control, m_headway);
        for (const EntityId entity : m_entries.ids()) {
            if (EntityHeadway noted = differencesOf(entity); isKept(entity) && noted != EntityHeadway())
                rowOf(entity) = identified(entity, std::move(noted));
            else if (m_world.wasAdded(entity))
                entryOf(entity);
        }
        noteLists();
        return std::move(m_headway);
    }

private:
    bool isKept(EntityId entity) const
    {
        return entity != kNone && !(m_world.wasAdded(entity) && m_state.entities[entity].absent);
    }

    EntityHeadway identified(EntityId entity, EntityHeadway noted) const
    {
        if (const Addition* addition = m_state.additionOf(m_world, entity)) {
            noted.added = m_state.textOf(*addition);
            noted.serial = addition->serial;
            noted.addedAt = m_world.level->toWorld(addition->position);
            noted.addedYaw = yawOf(addition->facing);
        } else {
            noted.id = m_world.authored(entity).id;
            noted.kind = infoOf(m_world.entities[entity].kind).name;
        }
        return noted;
    }

    /// Lists the entity, if it is not yet.
    Entry entryOf(EntityId entity)
    {
        if (!isKept(entity))
            return std::nullopt;
        if (!m_entries[entity]) {
            m_entries[entity] = static_cast<int>(m_headway.entities.size());
            m_headway.entities.push_back(identified(entity, {}));
        }
        return m_entries[entity];
    }

    EntityHeadway& rowOf(EntityId entity)
    {
        const auto row = static_cast<std::size_t>(entryOf(entity).value_or(0));
        return m_headway.entities[row];
    }

    static void noteControl(const Control& control, GameHeadway& noted)
    {
        const auto ownerOf = [](Control::Word word) -> std::optional<Owner> {
            if (word == Control::Word::Unsaid)
                return std::nullopt;
            return word == Control::Word::Game ? Owner::Game : Owner::Core;
        };
        noted.motion = ownerOf(control.motion);
        noted.timing = ownerOf(control.timing);
        noted.outcome = ownerOf(control.outcome);
    }

    EntityHeadway differencesOf(EntityId entity)
    {
        const EntityState& own = m_state.entities[entity];
        EntityHeadway noted;
        noteControl(own.control, noted);
        if (own.status != authoredStatus(m_world, entity)) {
            noted.status = own.status;
            noted.since = own.changedAt;
        }
        if (own.enabled != m_world.authored(entity).enabled)
            noted.enabled = own.enabled;
        noted.absent = own.absent;
        noted.fired = own.hasFired;
        noted.called = own.called;
        noted.needWasMet = own.needWasMet;
        noted.wave = own.wave;
        noted.killer = own.status == Status::Dead ? entryOf(own.killer) : std::nullopt;
        noted.checkpoint = entryOf(own.checkpoint);
        noted.order = own.order;
        noted.orderedWith = entryOf(own.orderedWith);
        noted.orderedMarkup = entryOf(own.orderedMarkup);
        noted.orderedRules = own.orderedRules == kNone ? "" : m_world.ruleNames[own.orderedRules];
        noted.target = entryOf(own.givenTarget);
        noted.woken = own.status == Status::Queued && own.appearsAwake;
        // A disabled player or wall keeps its body, to come back in.
        if (own.body != kNone && own.status == Status::Alive)
            noteBody(m_state.bodies[own.body], noted);
        return noted;
    }

    void noteBody(const Body& body, EntityHeadway& noted)
    {
        const BodyType& type = m_world.types[body.type];
        const Placed& placed = m_world.entities[body.entity];
        if (body.health < type.health) {
            noted.health = body.health;
            noted.mostHealth = type.health;
        }
        noted.thresholds = body.thresholdsPassed;
        noted.faction = body.faction == type.faction ? "" : m_state.factionName(m_world, body.faction);
        noted.crouching = body.crouching;
        noted.sprinting = body.sprinting;

        Vec3 feet = body.position;
        bool hasMoved = feet != placed.position || body.facing != placed.facing;
        if (body.role == Role::Enemy) {
            constexpr float kStillAtHome = 0.5f; // metres
            const Mind& mind = m_state.mindOf(body);
            feet = mind.course.onLink && !body.posed ? mind.course.linkEnd : feet;
            hasMoved = glm::distance(feet, mind.home) > kStillAtHome;
            noted.healthCalls = mind.healthCallsMade;
            noted.woken = m_world.fields<Placer>(body.entity).asleep && body.activity != Activity::Asleep;
            noted.alerted = mind.isAlerted;
            noted.target = entryOf(body.target);
            if (noted.order == Order::Posted || noted.order == Order::Hold)
                noted.post = m_world.level->toWorld(mind.post);
        }
        if (hasMoved) {
            noted.position = m_world.level->toWorld(feet);
            noted.yaw = yawOf(body.facing);
        }
    }

    void noteLists()
    {
        for (const EntityId placer : m_state.heldBack) {
            if (isKept(placer))
                rowOf(placer).heldBack = true;
        }
        for (const Occupant& inside : m_state.occupants) {
            const Body* body = m_state.bodyOf(inside.entity);
            if (const Entry entry = body && body->bornAt == inside.bornAt ? entryOf(inside.entity) : std::nullopt)
                rowOf(inside.trigger).occupants.push_back(*entry);
        }
        for (const PendingCall& call : m_state.pendingCalls) {
            CallHeadway noted{.due = call.frame, .instigator = entryOf(call.cause.instigator)};
            if (call.sort == PendingCall::Sort::Call) {
                noted.to = entryOf(m_world.wiring[call.cause.edge].to);
                noted.verb = m_world.wiring[call.cause.edge].verb;
            }
            if (isKept(call.from) && (noted.to || call.sort == PendingCall::Sort::Countdown))
                rowOf(call.from).calls.push_back(noted);
        }
        for (const Variable& variable : m_state.variables) {
            const VariableHeadway noted{.key = fmt::format("{:x}", variable.name), .value = variable.value};
            if (variable.owner == kNone)
                m_headway.variables.push_back(noted);
            else if (isKept(variable.owner))
                rowOf(variable.owner).variables.push_back(noted);
        }
    }

    const World& m_world;
    const State& m_state;
    Headway m_headway;
    ById<EntityId, Entry> m_entries;
};

} // namespace

Headway headwayOf(const World& world, const State& state)
{
    return Noter(world, state).run();
}

} // namespace garrison
