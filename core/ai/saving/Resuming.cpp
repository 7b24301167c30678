// From a player's progress to a state, in a level that may have been patched since.

#include "core/ai/Additions.h"
#include "core/ai/combat/Damage.h"
#include "core/ai/movement/Courses.h"
#include "core/ai/saving/Headway.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Interruptions.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/spawning/Orders.h"
#include "core/ai/spawning/Placers.h"
#include "core/ai/triggers/Arrivals.h"
#include "core/ai/triggers/Calls.h"
#include "core/ai/triggers/Verbs.h"

#include <charconv>

namespace garrison {

namespace {

class Resumer {
public:
    Resumer(const Frame& frame, const Headway& headway)
        : m_frame(frame)
        , m_world(frame.world)
        , m_state(frame.state)
        , m_headway(headway)
    {
    }

    void run()
    {
        m_state.frame = m_headway.frame;
        m_state.random = Random(m_state.seed + static_cast<std::uint64_t>(m_state.frame + 1));
        const Because loaded(m_frame, {.source = Cause::Source::Progress, .at = m_state.frame});
        findAuthored();
        addAgain();
        takeGame(m_headway, kNone, m_state.control);
        forEachRow(&Resumer::takeWiring);
        // Enemies appear on the ground as the doors and walls leave it, and target only those who are there.
        m_frame.workspace.structuresChanged = true;
        settleStructures(m_frame);
        forEachRow(&Resumer::takeEnemy);
        forEachRow(&Resumer::takeRelations);
        sortUnique(m_state.occupants);
        for (const EntityId entity : m_world.entities.ids()) {
            if (m_state.entities[entity].status == Status::Idle)
                beginPlay(m_frame, entity);
        }
        m_state.deathsChangedAt = m_state.frame;
    }

private:
    void forEachRow(void (Resumer::*take)(const EntityHeadway&, EntityId))
    {
        for (int row = 0; row < m_entities.count(); ++row) {
            if (m_entities[row] != kNone)
                (this->*take)(rowAt(row), m_entities[row]);
        }
    }

    const EntityHeadway& rowAt(int row) const { return m_headway.entities[static_cast<std::size_t>(row)]; }

    EntityId entityAt(Entry entry, std::optional<Kind> kind = std::nullopt) const
    {
        const EntityId entity = entry && *entry >= 0 && *entry < m_entities.count() ? m_entities[*entry] : EntityId();
        return entity != kNone && kind && m_world.entities[entity].kind != *kind ? EntityId() : entity;
    }

    void findAuthored()
    {
        std::map<std::string_view, EntityId> unclaimed;
        for (const EntityId entity : IdRange<EntityId>{0, m_world.authoredCount})
            unclaimed[m_world.authored(entity).id] = entity;
        for (const EntityHeadway& noted : m_headway.entities) {
            const auto found = unclaimed.extract(noted.id);
            const bool isSame = found && infoOf(m_world.entities[found.mapped()].kind).name == noted.kind;
            m_entities.push_back(isSame ? found.mapped() : EntityId());
            // Its name may be that of something added.
            if (isSame && noted.absent && m_world.entities[found.mapped()].kind == Kind::Player)
                removeEntity(m_frame, found.mapped());
        }
    }

    /// Each keeps its serial, and so its handle.
    void addAgain()
    {
        Array<std::pair<int, int>> bySerial;
        for (int row = 0; row < m_entities.count(); ++row) {
            if (!rowAt(row).added.empty())
                bySerial.emplace_back(rowAt(row).serial, row);
        }
        std::ranges::sort(bySerial);
        for (const auto& [serial, row] : bySerial) {
            Result<Step> step = stepAdding(rowAt(row).added);
            if (!step || !checkStep(m_world, *step) || m_frame.find(step->who) != kNone || serial <= m_state.addsMade)
                continue;
            step->to = rowAt(row).addedAt;
            step->yaw = rowAt(row).addedYaw;
            m_state.addsMade = serial - 1;
            m_entities[row] = addEntity(m_frame, *step);
            if (m_entities[row] != kNone && m_state.entities[m_entities[row]].status == Status::Queued)
                emptyPlacer(m_frame, m_entities[row], Status::Idle);
        }
        m_state.addsMade = std::max(m_state.addsMade, m_headway.addsMade);
    }

    void takeGame(const GameHeadway& noted, EntityId owner, Control& control)
    {
        control = Control::of(noted.motion, noted.timing, noted.outcome);
        for (const VariableHeadway& variable : noted.variables) {
            constexpr int kHexadecimal = 16;
            std::uint64_t key = 0;
            std::from_chars(variable.key.data(), variable.key.data() + variable.key.size(), key, kHexadecimal);
            m_state.setVariable({key, owner, static_cast<float>(variable.value)});
        }
    }

    void takeWiring(const EntityHeadway& noted, EntityId entity)
    {
        const Placed& placed = m_world.entities[entity];
        EntityState& own = m_state.entities[entity];
        if (own.absent)
            return;
        own.enabled = noted.enabled.value_or(own.enabled);
        own.hasFired = noted.fired;
        own.needWasMet = noted.needWasMet;
        own.wave = std::min(noted.wave, placed.waveCount);
        own.killer = entityAt(noted.killer);
        own.checkpoint = entityAt(noted.checkpoint, Kind::Checkpoint);
        const Status status = noted.status && canHave(placed.kind, *noted.status) ? *noted.status : own.status;

        if (placed.kind == Kind::Placer) {
            takeGame(noted, entity, own.control);
            if (status == Status::Removed && noted.heldBack)
                m_state.heldBack.push_back(entity);
            // One that could not appear tries again, since a patch may have mended that.
            if (status == Status::Queued || status == Status::Failed || status == Status::Alive)
                return;
        } else if (own.body != kNone && status == Status::Alive) {
            revive(m_frame, entity, noted.position ? m_world.level->toLevel(*noted.position) : placed.position,
                   noted.position ? facingOf(static_cast<float>(noted.yaw)) : placed.facing);
            takeBody(noted, m_state.bodies[own.body]);
            own.cause = {};
        } else if (own.body != kNone && status == Status::Dead) {
            m_state.bodies[own.body].health = 0;
        }
        if (noted.status == status) {
            setStatus(m_frame, entity, status);
            own.changedAt = std::min(noted.since.value_or(m_state.frame), m_state.frame);
        }
        updatePresence(m_frame, entity);
    }

    void takeBody(const EntityHeadway& noted, Body& body)
    {
        const BodyType& type = m_frame.typeOf(body);
        if (noted.health && noted.mostHealth > 0) {
            // A patch that changes the most keeps the share.
            const auto health = static_cast<float>(*noted.health * (type.health / noted.mostHealth));
            body.health = health > 0 ? std::min(health, type.health) : type.health;
        }
        while (body.thresholdsPassed < std::min(noted.thresholds, type.thresholds.count()))
            passThreshold(m_frame, body);
        if (!noted.faction.empty() && body.role != Role::Destructible)
            body.faction = m_state.factionNamed(m_world, noted.faction);
        body.crouching = noted.crouching && body.role == Role::Player;
        body.sprinting = noted.sprinting && type.sprintSpeed > 0;
    }

    void takeOrders(const EntityHeadway& noted, EntityId placer)
    {
        EntityState& own = m_state.entities[placer];
        own.orderedRules = m_world.findRules(noted.orderedRules);
        own.orderedMarkup = entityAt(noted.orderedMarkup, Kind::MarkupSet);
        const EntityId with = entityAt(noted.orderedWith);
        const bool isSent = noted.order == Order::Go || noted.order == Order::Posted;
        const bool canFollow = with != kNone && m_world.has(with, Trait::Character);
        if ((isSent && with != kNone) || (noted.order == Order::Follow && canFollow) || noted.order == Order::Hold) {
            own.order = noted.order;
            own.orderedWith = noted.order == Order::Hold ? EntityId() : with;
            own.orderedBy = m_frame.workspace.cause;
        }
    }

    void takeEnemy(const EntityHeadway& noted, EntityId placer)
    {
        if (m_world.entities[placer].kind != Kind::Placer)
            return;
        EntityState& own = m_state.entities[placer];
        const bool waits = noted.status == Status::Queued || noted.status == Status::Failed;
        if (waits && own.enabled)
            requestSpawn(m_frame, placer);
        own.called = noted.called;
        own.appearsAwake = noted.woken;
        own.givenTarget = own.status == Status::Queued ? entityAt(noted.target) : EntityId();
        own.cause = noted.status ? m_frame.workspace.cause : own.cause;

        Body* enemy = noted.status == Status::Alive ? spawnEnemy(m_frame, placer) : nullptr;
        if (!enemy)
            return takeOrders(noted, placer);
        Mind& mind = m_state.mindOf(*enemy);
        enemy->restUntil = mind.appearsUntil = m_state.frame;
        mind.healthCallsMade =
            std::min(noted.healthCalls, static_cast<int>(m_world.wiring.from(placer, Moment::Hurt).size()));
        takeBody(noted, *enemy);
        if (noted.position)
            putBack(*enemy, m_world.level->toLevel(*noted.position), facingOf(static_cast<float>(noted.yaw)));
        takeOrders(noted, placer);
        takeWaitingOrders(m_frame, *enemy);
        if (noted.post && own.order != Order::None)
            mind.post = m_world.level->toLevel(*noted.post);
    }

    /// One whose ground has gone stays at its placer, and one that flies at its markup.
    void putBack(Body& enemy, Vec3 position, Vec2 facing)
    {
        const NavPoint ground = m_frame.groundFor(m_frame.typeOf(enemy).agent, position);
        if (!ground || enemy.cell == kNone)
            return;
        putDown(m_frame, enemy, enemy.posed ? position : ground.position);
        enemy.cell = ground.cell;
        Mind& mind = m_state.mindOf(enemy);
        mind.look = enemy.facing = facing;
        if (enemy.posed)
            mind.steering = {.facing = facing, .ground = ground};
    }

    void takeRelations(const EntityHeadway& noted, EntityId entity)
    {
        const Kind kind = m_world.entities[entity].kind;
        Body* enemy = kind == Kind::Placer ? m_state.bodyOf(entity) : nullptr;
        if (const Body* target = enemy ? m_state.bodyOf(entityAt(noted.target)) : nullptr) {
            // It has raised its alarm, and got over its surprise, once already.
            Mind& mind = m_state.mindOf(*enemy);
            mind.isAlerted = mind.hasReacted = noted.alerted;
            giveTarget(m_frame, *enemy, *target, target->position);
        }
        for (const int entry : kind == Kind::TriggerActor ? noted.occupants : std::vector<int>()) {
            if (const Body* inside = m_state.bodyOf(entityAt(entry)))
                m_state.occupants.push_back({entity, inside->entity, inside->bornAt});
        }
        for (const CallHeadway& call : noted.calls)
            takeCall(call, entity);
    }

    void takeCall(const CallHeadway& noted, EntityId from)
    {
        const int due = std::max(noted.due, m_state.frame + 1);
        const EntityId instigator = entityAt(noted.instigator);
        if (!noted.to && m_world.entities[from].kind == Kind::Relay) {
            const Cause loaded{.source = Cause::Source::Progress, .at = m_state.frame, .instigator = instigator};
            return schedule(m_frame, {due, PendingCall::Sort::Countdown, from, loaded});
        }
        const std::span<const Edge> edges = m_world.wiring.from(from);
        const auto edge = std::ranges::find_if(
            edges, [&](const Edge& one) { return one.to == entityAt(noted.to) && one.verb == noted.verb; });
        if (edge != edges.end()) {
            schedule(m_frame,
                     {due,
                      PendingCall::Sort::Call,
                      from,
                      {Cause::Source::Call, m_world.wiring.idOf(*edge), due, instigator}});
        }
    }

    const Frame& m_frame;
    const World& m_world;
    State& m_state;
    const Headway& m_headway;
    Array<EntityId> m_entities; ///< For each of the headway's, or kNone if it is gone.
};

} // namespace

void resume(const Frame& frame, const Headway& headway)
{
    if (headway.frame >= 0)
        Resumer(frame, headway).run();
}

} // namespace garrison
