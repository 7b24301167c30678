// What an enemy suspects, has heard and is looking for.

#include "core/ai/Questions.h"
#include "core/replay/explain/Explainer.h"

namespace garrison {

namespace {

std::string hearingText(const Body& enemy, const NoiseRecord& noise)
{
    switch (noise.verdict) {
    case NoiseRecord::Verdict::InAClearLine:
        return fmt::format("it was {} away in a clear line, and carried {}", metresText(noise.distance),
                           metresText(noise.range));
    case NoiseRecord::Verdict::AlongTheNavmesh:
        return fmt::format("it was {} away along the navmesh, and carried {}", metresText(noise.distance),
                           metresText(noise.range));
    case NoiseRecord::Verdict::TooFar:
        return fmt::format("it was {} away, and carried {}", metresText(noise.distance, noise.range),
                           metresText(noise.range, noise.distance));
    case NoiseRecord::Verdict::Muffled:
        return fmt::format("there was no clear line to it, and no way round within the {} that it carried",
                           metresText(noise.range));
    case NoiseRecord::Verdict::Asleep:
        return fmt::format("{} was asleep", mention(enemy.entity));
    case NoiseRecord::Verdict::HasTarget:
        return fmt::format("{} had a target", mention(enemy.entity));
    case NoiseRecord::Verdict::HasOrder:
        return fmt::format("{} had an order to go or follow", mention(enemy.entity));
    case NoiseRecord::Verdict::InDebugMode:
        break;
    }
    return fmt::format("{} is in debug mode", mention(enemy.entity));
}

/// The scenario's latest noise since the enemy appeared, if that is fresh.
std::optional<int> lastNoiseFrame(const Explainer& why, const Body& enemy)
{
    constexpr int kFreshFor = 5 * kFramesPerSecond;
    const Scenario& scenario = why.timeline.scenario();
    std::optional<int> last;
    for (const Step& step : scenario.steps) {
        if (step.kind == StepKind::Noise && step.frame <= why.state.frame && step.frame < scenario.frames
            && step.frame > std::max(enemy.bornAt, why.state.frame - kFreshFor))
            last = std::max(last.value_or(0), step.frame);
    }
    return last;
}

void explainHunt(Explainer& why, const Body& enemy)
{
    const Hunt& hunt = why.state.mindOf(enemy).hunt;
    const int searchTime = why.frame.typeOf(enemy).searchTime;
    if (hunt.phase == Hunt::Phase::Going) {
        return why.note(fmt::format("The place is {} away, at {}. {}.",
                                    metresText(glm::distance(enemy.position, hunt.centre)),
                                    placeText(why.world, hunt.centre),
                                    searchTime > 0 ? "It searches there for " + secondsText(searchTime)
                                                   : "It goes straight back, because its search time is 0"));
    }
    why.note(fmt::format("It has searched round {} since frame {}, for its search time of {}.",
                         placeText(why.world, hunt.centre), hunt.endsAt - searchTime, secondsText(searchTime)));
    const std::size_t left = hidingPlacesLeft(why.frame, enemy).size();
    why.note(left == 0 ? "There is no hiding place left to look into, so it looks about."
                       : fmt::format("It has yet to look into {} hiding {}, nearest first.", left,
                                     left == 1 ? "place" : "places"));
}

} // namespace

std::string searchText(const Explainer& why, const Body& enemy)
{
    const Hunt& hunt = why.state.mindOf(enemy).hunt;
    const char* place = hunt.clue == Hunt::Clue::Noise ? "where it heard a noise" : "where it lost its target";
    if (hunt.phase == Hunt::Phase::None)
        return "has stopped searching";
    return hunt.phase == Hunt::Phase::Going
        ? fmt::format("is going to {}", place)
        : fmt::format("is searching {}, and gives up {}", place, why.soon(hunt.endsAt));
}

void explainSuspicion(Explainer& why, const Body& enemy)
{
    const Mind& mind = why.state.mindOf(enemy);
    const Suspicion& suspicion = mind.suspicion;
    if (suspicion.suspect == kNone)
        return;
    const BodyType& type = why.frame.typeOf(enemy);
    const int frames = framesToSettleSuspicion(why.frame, enemy);
    why.heading("Suspicion");
    const Explainer::Under under(why);
    why.note(fmt::format("It is {} sure of {}. From {} it stops to look, and at 100% it notices.",
                         percentText(suspicion.level), mention(suspicion.suspect),
                         percentText(Suspicion::kTurnsToLook)));
    if (suspicion.seenAt != mind.lastThink) {
        return why.verdict(false,
                           fmt::format("It last saw {} in frame {}, so this is draining, and is gone in about {}.",
                                       mention(suspicion.suspect), suspicion.seenAt, secondsText(frames)));
    }
    why.verdict(true,
                fmt::format("{} is in view, so this is rising, and is full in about {}.", mention(suspicion.suspect),
                            secondsText(frames)));
    const Explainer::Under rate(why);
    why.note(fmt::format("Its notice time is {} at the edge of its notice range of {}, and half that at no distance. "
                         "{} is {} of the way in.",
                         secondsText(type.noticeTime), metresText(type.noticeRange), mention(suspicion.suspect),
                         percentText(suspicion.nearness)));
}

void explainSearch(Explainer& why, const Body& enemy)
{
    const bool hunts = why.state.mindOf(enemy).hunt.phase != Hunt::Phase::None;
    const Event* gaveUp = enemy.activity == Activity::Returning ? why.inThisLife(EventKind::GaveUp, enemy) : nullptr;
    const std::optional<int> noiseFrame = lastNoiseFrame(why, enemy);
    const Retrace* heard = noiseFrame ? &why.timeline.retrace(enemy.entity, *noiseFrame, *noiseFrame) : nullptr;
    const NoiseRecord* noise = heard && heard->noise ? &*heard->noise : nullptr;
    if (!hunts && !gaveUp && !noise)
        return;
    why.heading("Searching");
    const Explainer::Under under(why);
    if (noise) {
        why.verdict(noise->isHeard(),
                    fmt::format("It {} the noise in frame {}: {}.", noise->isHeard() ? "heard" : "did not go to",
                                *noiseFrame, hearingText(enemy, *noise)));
    }
    if (hunts)
        explainHunt(why, enemy);
    else if (gaveUp)
        why.note(fmt::format("It gave up its last search in frame {}, having found nobody.", gaveUp->frame));
}

} // namespace garrison
