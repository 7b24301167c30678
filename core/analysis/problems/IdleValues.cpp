// Values that are legal, and that do less than they say.

#include "core/analysis/problems/Survey.h"
#include "core/layout/Loadout.h"

#include <algorithm>
#include <set>

namespace garrison {

namespace {

std::string beyondSightMessage(std::string_view field, double range, const EnemyType& type)
{
    return fmt::format("{} is {:g} m, but ai_range cuts it to {:g} m", field, range, type.aiRange);
}

void checkTypeRanges(Survey& survey, const std::string& name, const EnemyType& type)
{
    const auto report = [&](std::string_view field, double range) {
        Problem& problem =
            survey.report(Severity::Warning, "beyond-sight", nullptr,
                          fmt::format("enemy_types \"{}\": {}", name, beyondSightMessage(field, range, type)));
        if (!survey.layout.definitions.enemyTypes.contains(name))
            return;
        problem.fix = {fmt::format("Raise ai_range to {:g} m", range), [=](Layout& layout) {
                           auto& types = layout.definitions.enemyTypes;
                           if (const auto found = types.find(name); found != types.end())
                               found->second.aiRange = std::max(found->second.aiRange, range);
                       }};
    };
    if (noticeRangeOf(type) < type.resolvedNoticeRange())
        report("notice_range", type.resolvedNoticeRange());
    if (type.missileRange > type.aiRange)
        report("missile_range", type.missileRange);
}

/// A placer that only lowers ai_range means to cut the rest with it.
void checkPlacerRanges(Survey& survey, const Entity& entity, const Placer& placer)
{
    const auto type = placer.noticeRange ? resolveEnemy(placer, survey.definitions) : std::nullopt;
    if (!type || noticeRangeOf(*type) == type->resolvedNoticeRange())
        return;
    const double range = type->resolvedNoticeRange();
    survey.report(Severity::Warning, "beyond-sight", &entity, beyondSightMessage("notice_range", range, *type)).fix =
        fixEntity(fmt::format("Raise ai_range to {:g} m", range), entity, [range](Entity& e) {
            if (auto* changed = e.as<Placer>())
                changed->aiRange = range;
        });
}

void checkSpecialSlot(Survey& survey, const Entity& entity, const Placer& placer)
{
    const EnemyType* type = findNamed(survey.definitions.enemyTypes, placer.enemy);
    const SpecialSlot* slot = type ? specialSlotOf(*type, placer.mode) : nullptr;
    if (slot && slot->abilitySet.empty() && slot->aiRules.empty()) {
        survey.report(Severity::Warning, "empty-special-slot", &entity,
                      fmt::format("is in the mode {}, for which \"{}\" has no ability set or AI rules",
                                  nameOf(placer.mode), placer.enemy));
    }
}

/// Takes out each name that an earlier one repeats. Returns the first such, or nothing.
std::optional<std::string> dropRepeats(std::vector<std::string>& names)
{
    std::set<std::string> seen;
    std::optional<std::string> repeated;
    std::erase_if(names, [&](const std::string& name) {
        const bool isRepeat = !name.empty() && !seen.insert(name).second;
        if (isRepeat && !repeated)
            repeated = name;
        return isRepeat;
    });
    return repeated;
}

void checkWaveRepeats(Survey& survey, const Entity& entity, const WaveSpawner& spawner)
{
    for (int number = 1; std::vector<std::string> wave : spawner.waves) {
        if (const auto repeated = dropRepeats(wave)) {
            const std::string message =
                fmt::format("wave {} lists \"{}\" more than once, but a placer spawns one enemy", number, *repeated);
            survey.report(Severity::Warning, "listed-twice", &entity, message).fix =
                fixEntity("List each once", entity, [](Entity& e) {
                    if (auto* changed = e.as<WaveSpawner>())
                        std::ranges::for_each(changed->waves, dropRepeats);
                });
        }
        ++number;
    }
}

void checkWatchRepeats(Survey& survey, const Entity& entity, const DeathActor& actor)
{
    std::vector<std::string> watch = actor.watch;
    if (const auto repeated = dropRepeats(watch)) {
        const std::string message = fmt::format("watches \"{}\" more than once, but its death counts once", *repeated);
        survey.report(Severity::Warning, "listed-twice", &entity, message).fix =
            fixEntity("List each once", entity, [](Entity& e) {
                if (auto* changed = e.as<DeathActor>())
                    dropRepeats(changed->watch);
            });
    }
}

} // namespace

void checkIdleValues(Survey& survey)
{
    for (const auto& [name, type] : survey.definitions.enemyTypes)
        checkTypeRanges(survey, name, type);
    survey.forEach<Placer>([&](const Entity& entity, const Placer& placer) {
        checkPlacerRanges(survey, entity, placer);
        checkSpecialSlot(survey, entity, placer);
    });
    survey.forEach<WaveSpawner>(
        [&](const Entity& entity, const WaveSpawner& spawner) { checkWaveRepeats(survey, entity, spawner); });
    survey.forEach<DeathActor>(
        [&](const Entity& entity, const DeathActor& actor) { checkWatchRepeats(survey, entity, actor); });
}

} // namespace garrison
