#include "editor/play/Pilot.h"

#include "core/ai/Questions.h"
#include "editor/document/Document.h"
#include "editor/play/Commands.h"
#include "editor/play/Follower.h"
#include "editor/play/Miss.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QAction>
#include <QKeyEvent>

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

constexpr double kPlayerDamage = 25;
constexpr int kFramesBetweenAttacks = 15;
constexpr int kFramesToShowAMiss = 3 * kFramesPerSecond;
constexpr float kGoalDrift = 1; // metres that a hostile moves before the player heads for it anew
constexpr float kLockOnRange = 30; // metres
constexpr float kWallDistance = 2.5f;

bool isWalkingKey(int key)
{
    return key == Qt::Key_W || key == Qt::Key_A || key == Qt::Key_S || key == Qt::Key_D;
}

} // namespace

Pilot::Pilot(Playback& playback, Follower& follower)
    : m_playback(playback)
    , m_follower(follower)
    , m_toggle(playback.workbench.addCommand(Menu::Simulate, "Be the player", "player", Qt::Key_Y,
                                             [this] { m_name.empty() ? takeOver() : letGo(); }))
{
    m_toggle->setCheckable(true);
    playback.workbench.viewport().addInputHandler(this);
    connect(&playback, &Playback::changed, this, &Pilot::followPlayback, Qt::QueuedConnection);
}

Pilot::~Pilot()
{
    m_playback.workbench.viewport().removeInputHandler(this);
}

void Pilot::takeOver()
{
    const auto isPlayer = [](const Entity& entity) { return entity.as<Player>() && entity.enabled; };
    const std::vector<Entity>& entities = m_playback.document.layout().entities;
    const auto first = std::ranges::find_if(entities, isPlayer);
    m_toggle->setChecked(first != entities.end());
    if (first == entities.end())
        return m_playback.workbench.showMessage("Place a player first.");
    const Entity* selected = m_playback.document.current();
    m_name = selected && isPlayer(*selected) ? selected->name : first->name;

    Viewport& viewport = m_playback.workbench.viewport();
    viewport.addInputHandler(this);
    viewport.setFocus();
    m_follower.follow(true, m_name);
    m_playback.play();
}

void Pilot::letGo()
{
    focusLost();
    m_name.clear();
    m_approach.reset();
    m_miss.clear();
    m_hasTakenOver = false;
    m_toggle->setChecked(false);
    m_follower.follow(false);
    m_playback.workbench.viewport().setHint({});
    if (m_playback.playlist().isRecording())
        offerToSaveRecording(m_playback);
}

void Pilot::followPlayback()
{
    if (m_name.empty())
        return;
    if (!m_playback.isStarted() || !m_playback.document.find(m_name))
        return letGo();
    // The scenario's own steps end here, as soon as there is a run to end them in.
    if (!m_hasTakenOver) {
        const bool isAtStart = m_playback.frame() == 0;
        m_hasTakenOver = m_playback.act({stepOf(StepKind::Steer)}, Playback::LaterSteps::Drop);
        // Ghosts of a run that nobody has watched would only be in the way.
        if (m_hasTakenOver && isAtStart)
            m_playback.forgetLastRun();
    }
    steer();
    if (m_approach && (!player() || m_playback.frame() < m_approach->frame))
        m_approach.reset();
    // While paused it waits, as the keys do.
    if (m_approach && m_playback.isPlaying() && m_playback.frame() > m_approach->frame)
        approach();
    showHint();
}

void Pilot::showHint()
{
    if (const int since = m_playback.frame() - m_attackedAt; since < 0 || since > kFramesToShowAMiss)
        m_miss.clear();
    QString hint =
        "WASD or click: walk · E: attack · Tab: lock on · Q: next point · C: crouch · X: noise · R: wall · Esc: let go";
    if (!player())
        hint = "The player is dead · Enter: respawn · Esc: let go";
    else if (!m_miss.isEmpty())
        hint = m_miss;
    else if (const EntityId lever = switchAtHand(m_playback.run()->query(), *player()); lever != kNone)
        hint = "G: use " + toQString(m_playback.run()->world().nameOf(lever));
    m_playback.workbench.viewport().setHint(hint);
}

const Body* Pilot::player() const
{
    const Timeline* run = m_playback.run();
    return run && !m_name.empty() ? run->state().bodyOf(run->world().find(m_name)) : nullptr;
}

Step Pilot::stepOf(StepKind kind) const
{
    return {.kind = kind, .who = m_name};
}

void Pilot::send(Step step)
{
    m_playback.act({std::move(step)}, Playback::LaterSteps::Drop);
}

void Pilot::steer()
{
    const auto axis = [&](int plus, int minus) { return m_keysDown.contains(plus) - m_keysDown.contains(minus); };
    const Camera& camera = m_playback.workbench.viewport().camera();
    const Vec2 ahead = directionOr(flat(camera.forward()) + flat(camera.up()), {0, 1});
    const Vec2 way = ahead * static_cast<float>(axis(Qt::Key_W, Qt::Key_S))
        + flat(camera.right()) * static_cast<float>(axis(Qt::Key_D, Qt::Key_A));
    Step step = stepOf(StepKind::Steer);
    if (lengthSquared(way) > 0)
        step.heading = std::round(yawOf(way));
    // While paused the keys wait, or each look round would start a branch.
    if (m_playback.isPlaying() && player() && std::exchange(m_heading, step.heading) != step.heading)
        send(step);
}

bool Pilot::wantsKey(const QKeyEvent& event) const
{
    if (!m_playback.run() || (event.modifiers() & ~Qt::KeypadModifier) != Qt::NoModifier)
        return false;
    if (event.key() == Qt::Key_F)
        return m_playback.run()->state().bodyOf(m_playback.subject()) != nullptr;
    static const QSet<int> keys{Qt::Key_G, Qt::Key_E, Qt::Key_Tab,    Qt::Key_Q,      Qt::Key_R,
                                Qt::Key_C, Qt::Key_X, Qt::Key_Escape, Qt::Key_Return, Qt::Key_Enter};
    return !m_name.empty() && (isWalkingKey(event.key()) || keys.contains(event.key()));
}

void Pilot::keyPress(const QKeyEvent& event)
{
    const int key = event.key();
    if (event.isAutoRepeat() && key != Qt::Key_E)
        return;
    if (key == Qt::Key_F)
        return m_follower.lookAt(m_playback.subject());
    if (key == Qt::Key_Escape)
        return letGo();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        return player() ? void() : send(stepOf(StepKind::Respawn));
    if (!player())
        return;
    if (isWalkingKey(key)) {
        m_approach.reset();
        m_keysDown.insert(key);
        m_playback.play();
        steer();
    } else if (key == Qt::Key_E) {
        attack({});
    } else if (key == Qt::Key_G) {
        use(switchAtHand(m_playback.run()->query(), *player()));
    } else if (key == Qt::Key_Tab) {
        lockOnNext();
    } else if (key == Qt::Key_Q) {
        cycleTargetPoint();
    } else if (key == Qt::Key_C) {
        Step step = stepOf(StepKind::Crouch);
        step.on = !player()->crouching;
        send(step);
    } else if (key == Qt::Key_X) {
        send(noiseAt(m_playback.run()->world(), player()->position));
    } else {
        toggleWall();
    }
}

void Pilot::keyRelease(const QKeyEvent& event)
{
    if (!event.isAutoRepeat() && m_keysDown.remove(event.key()))
        steer();
}

void Pilot::focusLost()
{
    m_keysDown.clear();
    steer();
}

void Pilot::approach()
{
    Timeline& run = *m_playback.run();
    const EntityId wanted = run.world().find(m_approach->name);
    if (std::ranges::count(run.world().switches, wanted) > 0)
        return approachSwitch(wanted);
    const Body* target = run.state().bodyOf(wanted);
    if (!target || !target->alive)
        return m_approach.reset();
    m_approach->frame = m_playback.frame();
    const bool isInReach = playerCanHit(run.query(), *player(), *target, static_cast<float>(Step().range));
    const std::optional<Vec3> goal = m_approach->goal;
    if (!isInReach && (!goal || glm::distance(*goal, target->position) > kGoalDrift)) {
        m_approach->goal = target->position;
        Step step = stepOf(StepKind::Walk);
        step.to = recordedPosition(run.world(), target->position);
        m_playback.play();
        send(step);
    } else if ((isInReach || player()->activity == Activity::Standing) && attack(m_approach->name)) {
        m_approach.reset();
        if (goal)
            send(stepOf(StepKind::Steer));
    }
}

bool Pilot::attack(const std::string& target)
{
    if (const int since = m_playback.frame() - m_attackedAt;
        m_playback.isPlaying() && since >= 0 && since < kFramesBetweenAttacks)
        return false;
    m_attackedAt = m_playback.frame();
    Step step = stepOf(StepKind::Attack);
    step.amount = kPlayerDamage;
    step.target = target;
    m_miss = toQString(missText(m_playback.run()->query(), *player(), step));
    if (!m_miss.isEmpty())
        m_playback.workbench.showMessage(m_miss + '.');
    send(step);
    return true;
}

void Pilot::use(EntityId lever)
{
    if (lever == kNone)
        return m_playback.workbench.showMessage("No switch is within reach.");
    const Timeline& run = *m_playback.run();
    Step step = stepOf(StepKind::Use);
    step.target = run.world().nameOf(lever);
    if (const EntityId key = run.state().keyMissingFor(run.world(), lever); key != kNone)
        m_playback.workbench.showMessage(toQString(fmt::format("{} needs {}.", step.target, run.world().nameOf(key))));
    send(step);
}

void Pilot::approachSwitch(EntityId lever)
{
    Timeline& run = *m_playback.run();
    m_approach->frame = m_playback.frame();
    const bool isInReach = checkUse(run.query(), *player(), player()->position, lever).isInReach();
    if (!isInReach && !m_approach->goal) {
        m_approach->goal = run.world().entities[lever].position;
        Step step = stepOf(StepKind::Walk);
        step.to = recordedPosition(run.world(), *m_approach->goal);
        m_playback.play();
        send(step);
    } else if (isInReach || player()->activity == Activity::Standing) {
        m_approach.reset();
        use(isInReach ? lever : kNone);
        send(stepOf(StepKind::Steer));
    }
}

void Pilot::lockOnNext()
{
    const Timeline& run = *m_playback.run();
    const Body& self = *player();
    std::vector<std::pair<float, EntityId>> nearby;
    for (const Body& other : run.state().bodies) {
        if (const float distance = glm::distance(self.position, other.position);
            distance < kLockOnRange && other.alive && mayLockOn(m_playback.run()->query(), self, other))
            nearby.emplace_back(distance, other.entity);
    }
    std::ranges::sort(nearby);
    const auto present = std::ranges::find(nearby, self.target, &std::pair<float, EntityId>::second);
    const auto next = present == nearby.end() ? nearby.begin() : std::next(present);
    Step step = stepOf(StepKind::LockOn);
    if (next != nearby.end())
        step.target = run.world().nameOf(next->second);
    send(step);
}

void Pilot::cycleTargetPoint()
{
    const Timeline& run = *m_playback.run();
    const Body* target = run.state().bodyOf(player()->target);
    if (!target)
        return m_playback.workbench.showMessage("Lock on to something first, with Tab.");
    Step step = stepOf(StepKind::LockOn);
    step.target = run.world().nameOf(target->entity);
    step.point = (run.state().mindOf(*player()).targetPoint + 1)
        % std::max(1, run.world().types[target->type].targetPoints.count());
    send(step);
}

void Pilot::toggleWall()
{
    const Timeline& run = *m_playback.run();
    const World& world = run.world();
    auto wall = std::ranges::find(world.destructibles, m_playback.subject());
    if (wall == world.destructibles.end())
        wall = std::ranges::find_if(world.destructibles,
                                    [&](EntityId one) { return !world.fields<Destructible>(one).standing; });
    if (wall == world.destructibles.end())
        return m_playback.workbench.showMessage(
            "There is no wall to raise. Place a destructible and turn Standing off.");
    Step step{.kind = run.state().bodyOf(*wall) ? StepKind::Lower : StepKind::Raise, .who = world.nameOf(*wall)};
    if (step.kind == StepKind::Raise) {
        step.to = recordedPosition(world, player()->position + atHeight(player()->facing * kWallDistance, 0));
        step.yaw = std::round(yawOf(player()->facing));
    }
    send(step);
}

void Pilot::clickAt(Vec2 pixel)
{
    const Timeline& run = *m_playback.run();
    const Viewport& viewport = m_playback.workbench.viewport();
    const std::string name = viewport.nameAt(pixel);
    const Body* other = run.state().bodyOf(run.world().find(name));
    const bool isSwitch = std::ranges::count(run.world().switches, run.world().find(name)) > 0;
    if (isSwitch || (other && other != player() && run.world().areHostile(player()->faction, other->faction))) {
        m_playback.pick(run.world().find(name));
        // A second click on the way changes nothing.
        if (!m_approach || m_approach->name != name || !m_playback.isPlaying()) {
            m_approach = Approach{.name = name};
            approach();
        }
    } else if (const auto surface = viewport.surfaceAt(pixel)) {
        m_approach.reset();
        Step step = stepOf(StepKind::Walk);
        step.to = recordedPosition(run.world(), surface->position);
        m_playback.play();
        send(step);
    }
}

bool Pilot::press(const Pointer& pointer)
{
    const Timeline* run = m_playback.run();
    m_playback.deselectAdded();
    if (!run || pointer.modifiers != Qt::NoModifier)
        return false;
    const Viewport& viewport = m_playback.workbench.viewport();
    const std::string name = viewport.nameAt(pointer.pixel);
    const EntityId entity = run->world().find(name);
    const bool isAdded = entity != kNone && run->world().wasAdded(entity);
    const Body* body = run->state().bodyOf(entity);
    const auto pixelsTo = [&](Vec3 feet) {
        return glm::distance(viewport.camera().project(feet).value_or(Vec2(kInfinity)), pointer.pixel);
    };
    // The dot where the player starts has the same name, and dragging that is an edit.
    if (body && body->role == Role::Player
        && (isAdded || pixelsTo(body->position) <= pixelsTo(run->world().entities[entity].position) + 8)) {
        m_grab = Grab{name, pointer.pixel};
        m_playback.pick(entity);
        return true;
    }
    if (player())
        clickAt(pointer.pixel);
    else if (isAdded)
        m_playback.pick(entity);
    return player() || isAdded;
}

bool Pilot::doubleClick(const Pointer& pointer)
{
    if (player())
        clickAt(pointer.pixel);
    return player() != nullptr;
}

void Pilot::drag(const Pointer& pointer)
{
    constexpr float kSlip = 4; // pixels
    const auto surface = m_playback.workbench.viewport().surfaceAt(pointer.pixel);
    if (!m_grab || !m_playback.run() || !surface
        || (!m_grab->hasMoved && glm::distance(pointer.pixel, m_grab->pixel) < kSlip))
        return;
    const Step step{.kind = StepKind::Teleport,
                    .who = m_grab->name,
                    .to = recordedPosition(m_playback.run()->world(), surface->position)};
    if (m_grab->hasMoved)
        return m_playback.amend(step);
    m_approach.reset();
    m_follower.hold(true);
    m_playback.pause();
    m_grab->hasMoved = m_playback.act({step});
}

void Pilot::release(const Pointer&)
{
    m_grab.reset();
    m_follower.hold(false);
}

void Pilot::cancel()
{
    if (m_grab && m_grab->hasMoved)
        m_playback.amend(std::nullopt);
    release({});
}

} // namespace garrison
