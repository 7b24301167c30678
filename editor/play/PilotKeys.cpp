// What the pilot's keys do.

#include "core/ai/Questions.h"
#include "editor/document/Document.h"
#include "editor/play/Commands.h"
#include "editor/play/Follower.h"
#include "editor/play/Miss.h"
#include "editor/play/Pilot.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QAction>
#include <QKeyEvent>

#include <algorithm>
#include <cmath>
#include <utility>

namespace garrison {

namespace {

constexpr double kPlayerDamage = 25;
constexpr int kFramesBetweenAttacks = 15;
constexpr float kLockOnRange = 30; // metres
constexpr float kWallDistance = 2.5f;

bool isWalkingKey(int key)
{
    return key == Qt::Key_W || key == Qt::Key_A || key == Qt::Key_S || key == Qt::Key_D;
}

} // namespace

bool Pilot::wantsKey(const QKeyEvent& event) const
{
    const int key = event.key();
    // Shift is the sprint, so the keys must work under it.
    const Qt::KeyboardModifiers ignored = m_name.empty() ? Qt::KeypadModifier : Qt::KeypadModifier | Qt::ShiftModifier;
    if (!m_playback.run() || (event.modifiers() & ~ignored) != Qt::NoModifier)
        return false;
    if (key == Qt::Key_F)
        return m_playback.run()->state().bodyOf(m_playback.subject()) != nullptr;
    if (key == Qt::Key_Space)
        return m_mouse.isHolding() && player() && m_playback.run()->world().types[player()->type].dodge.frames > 0;
    if (key >= Qt::Key_1 && key <= Qt::Key_9)
        return player() && key - Qt::Key_1 < std::ssize(keyedAbilitiesOf(m_playback.run()->query(), *player()));
    static const QSet<int> keys{Qt::Key_G,     Qt::Key_E,      Qt::Key_Tab,    Qt::Key_Backtab, Qt::Key_Q,
                                Qt::Key_R,     Qt::Key_C,      Qt::Key_X,      Qt::Key_Z,       Qt::Key_V,
                                Qt::Key_Shift, Qt::Key_Escape, Qt::Key_Return, Qt::Key_Enter};
    return !m_name.empty() && (isWalkingKey(key) || keys.contains(key));
}

void Pilot::keyPress(const QKeyEvent& event)
{
    const int key = event.key();
    if (event.isAutoRepeat() && key != Qt::Key_E)
        return;
    if (key == Qt::Key_F)
        return m_follower.lookAt(m_playback.subject());
    if (key == Qt::Key_Escape)
        return m_mouse.isHolding() ? m_playback.pause() : letGo();
    if (key == Qt::Key_V)
        return m_cameras[(static_cast<int>(vantage()) + 1) % m_cameras.size()]->trigger();
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        return player() ? void() : respawn();
    if (!player())
        return;
    if (isWalkingKey(key)) {
        m_approach.reset();
        m_keysDown.insert(key);
        m_playback.play();
        steer();
    } else if (key == Qt::Key_Shift) {
        m_keysDown.insert(key);
        steer();
    } else if (key == Qt::Key_Z || key == Qt::Key_Space) {
        dodge();
    } else if (key >= Qt::Key_1 && key <= Qt::Key_9) {
        useAbility(static_cast<std::size_t>(key - Qt::Key_1));
    } else if (key == Qt::Key_E) {
        attack({});
    } else if (key == Qt::Key_G) {
        use(switchAtHand(m_playback.run()->query(), *player()));
    } else if (key == Qt::Key_Tab || key == Qt::Key_Backtab) {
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
    // Nobody is at the controls.
    if (m_mouse.isHolding() && !m_playback.workbench.viewport().hasFocus())
        m_playback.pause();
}

std::optional<double> Pilot::headingOfKeys() const
{
    const auto axis = [&](int plus, int minus) { return m_keysDown.contains(plus) - m_keysDown.contains(minus); };
    const Camera& camera = m_playback.workbench.viewport().camera();
    const Vec2 right = flat(camera.right());
    const Vec2 way = turned(right, facingOf(90)) * static_cast<float>(axis(Qt::Key_W, Qt::Key_S))
        + right * static_cast<float>(axis(Qt::Key_D, Qt::Key_A));
    return lengthSquared(way) > 0 ? std::optional<double>(std::round(yawOf(way))) : std::nullopt;
}

void Pilot::steer(bool isUrgent)
{
    constexpr int kFramesBetweenTurns = 5;
    // While paused the keys wait, or each look round would start a branch.
    if (!m_playback.isPlaying() || !player()
        || (!isUrgent && std::abs(m_playback.frame() - m_steeredAt) < kFramesBetweenTurns))
        return;
    Step step = stepOf(StepKind::Steer);
    step.heading = headingOfKeys();
    if (vantage() == Vantage::Eyes && m_mouse.isHolding())
        step.yaw = std::round(m_playback.workbench.viewport().camera().yaw);
    const std::pair steering(step.heading, step.yaw);
    // A rewind or a respawn may have left it going some other way than was last sent.
    const bool isSteered = m_playback.run()->state().mindOf(*player()).heading != Vec2(0);
    const bool isAstray = !isUrgent && (isSteered ? !step.heading : step.heading && player()->cell != kNone);
    const bool sprints =
        m_keysDown.contains(Qt::Key_Shift) && m_playback.run()->world().types[player()->type].sprintSpeed > 0;
    const bool changesPace =
        std::exchange(m_isSprinting, sprints) != sprints || (!isUrgent && player()->sprinting != sprints);
    if (std::exchange(m_steering, steering) != steering || isAstray) {
        m_steeredAt = m_playback.frame();
        send(step);
    }
    if (changesPace) {
        m_steeredAt = m_playback.frame();
        send({.kind = StepKind::Sprint, .who = m_name, .on = sprints});
    }
}

void Pilot::respawn()
{
    const Timeline& run = *m_playback.run();
    const EntityId who = run.world().find(m_name);
    std::vector steps{stepOf(StepKind::Respawn)};
    if (m_start && who != kNone && run.state().entities[who].checkpoint == kNone)
        steps.push_back(*m_start);
    m_playback.act(std::move(steps), Playback::LaterSteps::Drop);
}

void Pilot::dodge()
{
    Step step = stepOf(StepKind::Dodge);
    step.heading = headingOfKeys();
    m_approach.reset();
    m_hands.ask(std::move(step), m_playback.frame());
    serveHands();
}

bool Pilot::useAbility(std::size_t key, const std::string& target)
{
    const Frame frame = m_playback.run()->query();
    const std::vector<AbilityId> keyed = keyedAbilitiesOf(frame, *player());
    if (key >= keyed.size())
        return false;
    Step step = stepOf(StepKind::Ability);
    step.name = frame.world.abilities[keyed[key]].name;
    step.target = target;
    if (m_closeView) {
        const Camera& camera = m_playback.workbench.viewport().camera();
        step.yaw = std::round(camera.yaw);
        // From the shoulder, the view rests on the ground ahead and not on what is shot at.
        step.pitch = std::round(vantage() == Vantage::Eyes ? camera.pitch : std::max(0.0f, camera.pitch));
    }
    m_hands.ask(std::move(step), m_playback.frame());
    serveHands();
    return true;
}

void Pilot::serveHands()
{
    if (!player())
        return m_hands.forget();
    const auto [step, refusal] = m_hands.poll(m_playback.run()->query(), *player(), m_playback.isPlaying());
    if (!step && refusal.empty())
        return;
    m_attackedAt = m_playback.frame();
    m_miss = toQString(refusal);
    step ? send(*step) : showHint();
}

bool Pilot::attack(const std::string& target)
{
    if (useAbility(0, target))
        return true;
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

} // namespace garrison
