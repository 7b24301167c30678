#include "core/analysis/problems/Survey.h"

namespace garrison {

namespace {

void checkPlacerFields(Survey& survey, const Entity& entity, const Placer& placer)
{
    const auto report = [&](const char* message) -> Problem& {
        return survey.report(Severity::Error, "missing-reference", &entity, message);
    };
    if (placer.enemy.empty())
        report("has no enemy type, so it spawns nothing");
    if (placer.trigger == Trigger::Volume && placer.volume.empty()) {
        report("is triggered by a volume, but names none").fix =
            fixEntity("Trigger it by distance", entity, [](Entity& e) {
                if (auto* changed = e.as<Placer>())
                    changed->trigger = Trigger::Distance;
            });
    }
    if (placer.mode == Mode::Patrol && placer.route.empty()) {
        report("patrols, but names no route").fix = fixEntity("Make it a guard", entity, [](Entity& e) {
            if (auto* changed = e.as<Placer>())
                changed->mode = Mode::Guard;
        });
    }
}

void checkDeathActorFields(Survey& survey, const Entity& entity, const DeathActor& actor)
{
    if (actor.watch.empty()) {
        survey.report(Severity::Warning, "missing-reference", &entity, "watches nobody");
    } else if (actor.resolvedNeed() > static_cast<int>(actor.watch.size())) {
        const std::string message = fmt::format("needs {} deaths but watches only {}, so it never fires",
                                                actor.resolvedNeed(), actor.watch.size());
        survey.report(Severity::Error, "need-too-high", &entity, message).fix =
            fixEntity("Need them all", entity, [](Entity& e) {
                if (auto* changed = e.as<DeathActor>())
                    changed->need.reset();
            });
    }
}

} // namespace

void checkNeededFields(Survey& survey)
{
    survey.forEach<Placer>(
        [&](const Entity& entity, const Placer& placer) { checkPlacerFields(survey, entity, placer); });
    survey.forEach<DeathActor>(
        [&](const Entity& entity, const DeathActor& actor) { checkDeathActorFields(survey, entity, actor); });
    survey.forEach<TriggerActor>([&](const Entity& entity, const TriggerActor& actor) {
        if (actor.volume.empty())
            survey.report(Severity::Error, "missing-reference", &entity, "names no volume, so it never fires");
    });
    survey.forEach<Markup>([&](const Entity& entity, const Markup& markup) {
        if (markup.set.empty())
            survey.report(Severity::Warning, "missing-reference", &entity, "belongs to no markup set");
    });
    survey.forEach<Route>([&](const Entity& entity, const Route& route) {
        if (route.points.empty())
            survey.report(Severity::Warning, "empty-route", &entity, "has no points");
    });
}

void checkDespawnRanges(Survey& survey)
{
    survey.forEach<Placer>([&](const Entity& entity, const Placer& placer) {
        if (placer.trigger != Trigger::Distance || placer.resolvedDespawnRange() >= placer.spawnRange)
            return;
        const std::string message =
            fmt::format("despawn_range {:g} m is below spawn_range {:g} m, so between the two its enemy flickers",
                        placer.resolvedDespawnRange(), placer.spawnRange);
        survey.report(Severity::Error, "despawn-range", &entity, message).fix =
            fixEntity("Despawn 10 m beyond the spawn range", entity, [](Entity& e) {
                if (auto* changed = e.as<Placer>())
                    changed->despawnRange.reset();
            });
    });
}

} // namespace garrison
