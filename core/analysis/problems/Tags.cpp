// Words in filters that nobody has.

#include "core/analysis/problems/Survey.h"

#include <algorithm>
#include <set>

namespace garrison {

namespace {

constexpr std::string_view kFactionTag = "faction:";

std::set<std::string> tagsOfCharacters(const Survey& survey)
{
    std::set<std::string> tags{"player", "enemy"};
    const auto addFaction = [&](const std::string& faction) { tags.insert(std::string(kFactionTag) + faction); };
    for (const auto& [name, type] : survey.definitions.enemyTypes) {
        tags.insert(type.tags.begin(), type.tags.end());
        addFaction(type.faction);
    }
    survey.forEach<Player>([&](const Entity& entity, const Player& player) {
        tags.insert(entity.tags.begin(), entity.tags.end());
        addFaction(player.faction);
    });
    survey.forEach<Placer>([&](const Entity& entity, const Placer& placer) {
        tags.insert(entity.tags.begin(), entity.tags.end());
        if (placer.faction)
            addFaction(*placer.faction);
    });
    return tags;
}

template <typename Fields>
void checkFilters(Survey& survey, const std::set<std::string>& tags, std::string_view field,
                  std::vector<std::string> Fields::*filter)
{
    int searchesLeft = 100; // A search is through every tag.
    survey.forEach<Fields>([&](const Entity& entity, const Fields& fields) {
        for (const std::string& word : fields.*filter) {
            if (tags.contains(word))
                continue;
            const auto found = --searchesLeft < 0
                ? tags.end()
                : std::ranges::find_if(tags, [&](const std::string& tag) { return isMisspellingOf(word, tag); });
            const std::string meant = found == tags.end() ? "" : *found;
            // A game can put anyone in a new faction while it plays.
            if (meant.empty() && word.starts_with(kFactionTag))
                continue;
            Problem& problem = survey.report(Severity::Warning, "unknown-tag", &entity,
                                             fmt::format("{}: no player or enemy has the tag \"{}\"{}", field, word,
                                                         meant.empty() ? "" : fmt::format(". Is it \"{}\"?", meant)));
            if (meant.empty())
                continue;
            problem.fix = fixEntity(fmt::format("Change it to \"{}\"", meant), entity, [=](Entity& e) {
                if (auto* changed = e.as<Fields>())
                    std::ranges::replace(changed->*filter, word, meant);
            });
        }
    });
}

} // namespace

void checkTags(Survey& survey)
{
    const std::set<std::string> tags = tagsOfCharacters(survey);
    checkFilters(survey, tags, "filter", &TriggerActor::filter);
    checkFilters(survey, tags, "filter", &NavLink::filter);
    checkFilters(survey, tags, "damaged_by", &Destructible::damagedBy);
}

} // namespace garrison
