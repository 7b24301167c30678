// Suspicion, noises and searches.

#include "core/ai/Questions.h"
#include "core/replay/overlays/Sketch.h"

namespace garrison {

void sketchSuspicion(Sketch& sketch, const Body& enemy)
{
    const Suspicion& suspicion = sketch.frame.state.mindOf(enemy).suspicion;
    if (suspicion.suspect == kNone)
        return;
    const bool looks = suspicion.makesItLook();
    const Colour colour = looks ? ink::kWarning : ink::kText;
    sketch.addBar(enemy, suspicion.level, colour);
    sketch.list.labels.push_back({sketch.overhead(enemy), "?", colour, 90});
    const Vec3 eye = sketch.frame.eyeOf(enemy);
    const Vec3 tip = glm::mix(eye, raised(suspicion.where, kOffTheGround), suspicion.level);
    sketch.list.lines.push_back({eye, tip, colour, 2, true});
    if (looks)
        sketch.list.addRing(raised(suspicion.where, kOffTheGround), 0.6f, colour, 2);
}

void sketchSearch(Sketch& sketch, const Body& enemy)
{
    const Hunt& hunt = sketch.frame.state.mindOf(enemy).hunt;
    if (hunt.phase == Hunt::Phase::None)
        return;
    const bool isSelected = sketch.isSelected(enemy.entity);
    const Colour colour = isSelected ? ink::kSearch : ink::kSearch.faded(0.6f / sketch.crowding);
    const Vec3 centre = raised(hunt.centre, kOffTheGround);
    sketch.list.markers.push_back({centre, DrawList::Shape::Diamond, colour, 13});
    sketch.list.lines.push_back({raised(enemy.position, kOffTheGround), centre, colour, 1.3f, true});
    if (isSelected)
        sketch.list.labels.push_back({centre, hunt.clue == Hunt::Clue::Noise ? "the noise" : "lost here", colour, 50});
    if (!isSelected && sketch.crowding > 1)
        return;
    for (const Vec3 place : hidingPlacesLeft(sketch.frame, enemy))
        sketch.list.markers.push_back(
            {raised(place, kOffTheGround), DrawList::Shape::Ring, colour, isSelected ? 13.0f : 9.0f});
}

void sketchNoises(Sketch& sketch)
{
    constexpr int kShownFor = 90; // frames
    constexpr int kRipples = 3;
    const Scenario& scenario = sketch.timeline.scenario();
    for (const Step& step : scenario.steps) {
        const int frames = sketch.frame.now() - step.frame;
        if (step.kind != StepKind::Noise || !step.to || frames < 0 || frames >= kShownFor
            || step.frame >= scenario.frames)
            continue;
        const float age = static_cast<float>(frames) / kShownFor;
        const auto range = static_cast<float>(step.range);
        const Vec3 at = raised(sketch.frame.world.level->toLevel(*step.to), kOffTheGround);
        sketch.list.addRing(at, range, ink::kSearch.faded(1 - age), 2.4f);
        for (int ripple = 0; ripple < kRipples; ++ripple) {
            if (const float share = 2 * age + 0.05f - 0.2f * static_cast<float>(ripple); share > 0 && share < 1)
                sketch.list.addRing(at, range * share, ink::kSearch.faded(1 - share));
        }
        sketch.list.labels.push_back({at, "noise", ink::kSearch, 55});
    }
}

} // namespace garrison
