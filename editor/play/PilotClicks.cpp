// What the pilot's pointer does while it is free.

#include "core/ai/Questions.h"
#include "editor/document/Document.h"
#include "editor/play/Commands.h"
#include "editor/play/Follower.h"
#include "editor/play/Pilot.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace garrison {

constexpr float kGoalDrift = 1; // metres that a hostile moves before the player heads for it anew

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
    const std::vector<AbilityId> keyed = keyedAbilitiesOf(run.query(), *player());
    const bool isInReach = keyed.empty()
        ? playerCanHit(run.query(), *player(), *target, static_cast<float>(Step().range))
        : abilityReaches(run.query(), *player(), run.world().abilities[keyed.front()], *target);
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
    if (!run || (pointer.modifiers != Qt::NoModifier && (m_name.empty() || pointer.modifiers != Qt::ShiftModifier)))
        return false;
    const Viewport& viewport = m_playback.workbench.viewport();
    const std::string name = viewport.nameAt(pointer.pixel);
    const EntityId entity = run->world().find(name);
    const bool isAdded = entity != kNone && run->world().wasAdded(entity);
    // A click on someone selects it, for Why.
    if (m_closeView) {
        entity == kNone || name == m_name ? m_playback.play() : m_playback.pick(entity);
        return true;
    }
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
    if (player() && !m_closeView)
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
