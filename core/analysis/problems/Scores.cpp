// Moves, rules and markup sets that can never score.

#include "core/analysis/problems/Site.h"
#include "core/layout/LoadoutUses.h"
#include "core/layout/Measures.h"

#include <algorithm>
#include <map>

namespace garrison {

namespace {

std::string leadOfMove(const Move& move)
{
    return fmt::format("the move \"{}\": ", move.name);
}

/// Why the product is 0 whatever is measured, or empty. No `distance` is outside `band`.
std::string vetoAmong(const std::vector<Consideration>& considerations, MeasureRange band)
{
    std::map<std::pair<Measure, std::string>, std::vector<Consideration>> alike;
    for (const Consideration& each : considerations) {
        // Each `random` may be a draw of its own.
        const std::string own = each.input == Measure::Random ? std::to_string(alike.size()) : "";
        alike[{each.input, each.input == Measure::Variable ? each.name : own}].push_back(each);
    }
    for (const auto& entry : alike) {
        const std::vector<Consideration>& group = entry.second;
        const auto scoresIn = [&](MeasureRange range) {
            return std::ranges::any_of(tellingValues(group, range), [&](double value) {
                return std::ranges::all_of(group, [&](const Consideration& each) { return each.respond(value) > 0; });
            });
        };
        const Measure input = entry.first.first;
        if (!scoresIn(rangeOf(input)))
            return fmt::format("no {} gives {} a factor above 0", nameOf(input),
                               group.size() == 1 ? "its curve" : "each of its curves");
        if (input == Measure::Distance && !scoresIn(band)) {
            return scoresIn({band.least, rangeOf(input).most})
                ? "only a distance beyond its far gives a factor above 0"
                : "only a distance below its near gives a factor above 0";
        }
    }
    return {};
}

template <typename T>
void checkConsiderations(Survey& survey, const Site<T>& site, std::string_view field,
                         std::vector<Consideration> T::*list, MeasureRange band = rangeOf(Measure::Distance))
{
    for (const Site<Consideration>& each :
         site.itemsOf(list, [&](const Consideration&) { return fmt::format("{}: ", field); })) {
        checkIdleFields(survey, each, {"name"}, fmt::format("for the input {}", nameOf(each.record.input)));
        if (each.record.input == Measure::Variable && each.record.name.empty())
            each.report(survey, Severity::Error, "missing-reference", "a variable has no name, so nothing can set it");
    }
    if (const std::string veto = vetoAmong(site.record.*list, band); !veto.empty())
        site.report(survey, Severity::Warning, "never-scores", fmt::format("{}: {}, so it never scores", field, veto));
}

void checkMove(Survey& survey, const Site<Move>& site)
{
    // A distance may be measured to the target's edge, and a spot is moved onto the navmesh.
    constexpr double kSlack = 2; // metres
    const Move& move = site.record;
    checkConsiderations(survey, site, "when", &Move::when);
    checkConsiderations(survey, site, "considerations", &Move::considerations,
                        move.spots == Spots::AroundTarget && move.nearest <= move.farthest
                            ? MeasureRange{std::max(0.0, move.nearest - kSlack), move.farthest + kSlack}
                            : rangeOf(Measure::Distance));
    checkIdleFields(survey, site, {"tag"}, fmt::format("for the spots {}", nameOf(move.spots)));
    if (move.weight == 0) {
        site.report(survey, Severity::Warning, "never-scores", "weight is 0, so it never scores");
        site.offer(survey, "Make it 1", [](Move& changed) { changed.weight = Move().weight; });
    }
    if (move.nearest > move.farthest) {
        site.report(survey, Severity::Warning, "no-spots",
                    fmt::format("near is {:g} m and far only {:g} m, so it has no spots", move.nearest, move.farthest));
        site.offer(survey, "Swap them", [](Move& changed) { std::swap(changed.nearest, changed.farthest); });
    }
    if (move.spots == Spots::Markers && move.tag.empty())
        site.report(survey, Severity::Warning, "no-spots", "looks for markers, but names no tag");
}

/// A file of enemies serves many levels, so only the rules that a placer has need this level's markers.
void checkMarkerTags(Survey& survey)
{
    std::set<std::string> tags;
    survey.forEach<Marker>(
        [&](const Entity& entity, const Marker&) { tags.insert(entity.tags.begin(), entity.tags.end()); });
    const auto lacksMarkers = [&](const Move& move) {
        return move.spots == Spots::Markers && !move.tag.empty() && !tags.contains(move.tag);
    };
    Named<const AiRules*> lacking;
    for (const auto& [name, rules] : survey.definitions.aiRules) {
        if (std::ranges::any_of(rules.moves, lacksMarkers))
            lacking.emplace(name, &rules);
    }
    const PlacerLoadouts loadouts(survey.layout, survey.definitions);
    survey.forEach<Placer>([&](const Entity& entity, const Placer& placer) {
        for (const Loadout& loadout : lacking.empty() ? std::vector<Loadout>() : loadouts.of(placer, entity.name)) {
            const auto rules = lacking.extract(loadout.aiRules);
            if (!rules)
                continue;
            Site<AiRules> site = siteOf(survey, "ai_rules", &Definitions::aiRules, rules.key());
            site.entity = &entity;
            for (const Site<Move>& move : site.itemsOf(&AiRules::moves, leadOfMove)) {
                if (!lacksMarkers(move.record))
                    continue;
                const std::string meant = misspeltAmong(move.record.tag, tags);
                move.report(survey, Severity::Warning, "no-spots",
                            fmt::format("no marker has the tag \"{}\"{}", move.record.tag, guessOf(meant)));
                if (!meant.empty())
                    move.offer(survey, fmt::format("Change it to \"{}\"", meant),
                               [meant](Move& changed) { changed.tag = meant; });
            }
        }
    });
}

} // namespace

void checkScores(Survey& survey)
{
    for (const Site<AiRules>& rules : sitesOf(survey, "ai_rules", &Definitions::aiRules)) {
        for (const Site<Rule>& rule : rules.itemsOf(
                 &AiRules::rules, [](const Rule& each) { return fmt::format("the rule for \"{}\": ", each.ability); }))
            checkConsiderations(survey, rule, "considerations", &Rule::considerations);
        Named<int> counts;
        for (const Site<Move>& move : rules.itemsOf(&AiRules::moves, leadOfMove)) {
            checkMove(survey, move);
            if (++counts[move.record.name] == 2)
                move.report(survey, Severity::Warning, "duplicate-move",
                            "another has that name, so events do not tell them apart");
        }
    }
    checkMarkerTags(survey);
    survey.forEach<MarkupSet>([&](const Entity& entity, const MarkupSet& set) {
        checkConsiderations(survey, siteOf(entity, set), "considerations", &MarkupSet::considerations);
    });
}

} // namespace garrison
