#include "core/analysis/playtest/Comparison.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <numeric>

namespace garrison {

namespace {

constexpr std::string_view kWholeLevel = "whole level";

/// An encounter's name, or nothing for the whole level.
using Part = std::optional<std::string>;

Spread spreadOf(const Array<double>& values)
{
    if (values.empty())
        return {};
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / values.count();
    double squares = 0;
    for (const double value : values)
        squares += (value - mean) * (value - mean);
    return {mean, std::sqrt(squares / std::max(1, values.count() - 1)), std::ranges::min(values),
            std::ranges::max(values)};
}

bool isWhole(const BotRun& run)
{
    return run.ending == Ending::Finished || (run.ending == Ending::Defeated && run.gotEverywhere());
}

std::optional<EncounterScore> scoreOf(const BotRun& run, const Part& part)
{
    if (!part) {
        EncounterScore whole{{}, run.damageTaken, run.deaths.count(), run.kills, run.frames};
        for (const EncounterScore& score : run.encounters)
            whole.alerted += score.alerted;
        return whole;
    }
    if (const auto found = std::ranges::find(run.encounters, *part, &EncounterScore::name);
        found != run.encounters.end())
        return *found;
    return isWhole(run) ? std::optional(EncounterScore()) : std::nullopt;
}

Array<Part> partsOf(std::initializer_list<std::span<const BotRun>> playtests)
{
    Array<Part> parts;
    for (const std::span<const BotRun> runs : playtests) {
        for (const BotRun& run : runs) {
            for (const EncounterScore& score : run.encounters) {
                if (std::ranges::count(parts, Part(score.name)) == 0)
                    parts.emplace_back(score.name);
            }
        }
    }
    parts.emplace_back();
    return parts;
}

EncounterSummary summaryOf(std::span<const BotRun> runs, const Part& part)
{
    Array<EncounterScore> scores;
    for (const BotRun& run : runs) {
        if (const std::optional<EncounterScore> score = scoreOf(run, part))
            scores.push_back(*score);
    }
    const auto spread = [&](auto field, double scale = 1) {
        Array<double> values;
        for (const EncounterScore& score : scores)
            values.push_back(score.*field * scale);
        return spreadOf(values);
    };
    return {part.value_or(std::string(kWholeLevel)), scores.count(),
            spread(&EncounterScore::damageTaken),    spread(&EncounterScore::deaths),
            spread(&EncounterScore::kills),          spread(&EncounterScore::frames, 1.0 / kFramesPerSecond),
            spread(&EncounterScore::alerted)};
}

/// Student's t for a two-sided 95% interval.
double studentT(int freedom)
{
    constexpr double kFew[] = {12.71, 4.30, 3.18, 2.78, 2.57};
    return freedom <= 5 ? kFew[freedom - 1] : 1.96 + 2.37 / freedom + 3.2 / freedom / freedom;
}

Json summaryToJson(const EncounterSummary& summary)
{
    Json json{{"runs", summary.runs}};
    for (const auto& [name, spread] : {std::pair("damage_taken", summary.damage),
                                       {"deaths", summary.deaths},
                                       {"kills", summary.kills},
                                       {"seconds", summary.seconds},
                                       {"alerted", summary.alerted}})
        json[name] = {
            {"mean", spread.mean}, {"deviation", spread.deviation}, {"least", spread.least}, {"most", spread.most}};
    return json;
}

} // namespace

std::span<const std::string_view> choicesOf(EncounterChange::Verdict)
{
    static constexpr std::string_view kNames[] = {"unclear", "same", "harder", "easier", "too_few_runs"};
    return kNames;
}

std::string Spread::words(int decimals) const
{
    return fmt::format("{:.{}f} ± {:.{}f}", mean, decimals, deviation, decimals);
}

std::string EncounterChange::words(bool isBrief) const
{
    if (verdict == Verdict::TooFewRuns)
        return seedsLeftOut > 0 ? "unknown: too many runs were cut short" : "unknown: it takes two seeds";
    const std::string caveat = seedsLeftOut > 0 ? fmt::format(" ({} cut short)", seedsLeftOut) : "";
    if (verdict == Verdict::Same)
        return "the same" + caveat;
    const int decimals = std::abs(difference) + margin < 0.1 ? 1 : 0;
    return fmt::format("{}: {:+.{}f}% ± {:.{}f}%{}{}",
                       verdict == Verdict::Unclear ? "no clear change" : nameOf(verdict), 100 * difference, decimals,
                       100 * margin, decimals,
                       isBrief                  ? ""
                           : isOfSeveralPlayers ? " of the party's health"
                                                : " of the player's health",
                       caveat);
}

Array<EncounterSummary> summarise(std::span<const BotRun> runs)
{
    Array<EncounterSummary> summaries;
    for (const Part& part : partsOf({runs}))
        summaries.push_back(summaryOf(runs, part));
    return summaries;
}

Array<EncounterChange> comparePlaytests(std::span<const BotRun> before, std::span<const BotRun> after)
{
    using enum EncounterChange::Verdict;
    assert(before.size() == after.size());
    Array<EncounterChange> changes;
    for (const Part& part : partsOf({after, before})) {
        EncounterChange& change =
            changes.emplace_back(EncounterChange{summaryOf(before, part), summaryOf(after, part)});
        // A seed has the same temper in both, so its two runs are set against each other.
        Array<double> differences;
        for (std::size_t i = 0; i < before.size(); ++i) {
            const auto was = scoreOf(before[i], part);
            const auto is = scoreOf(after[i], part);
            // The total of a run that was cut short leaves out what it never got to.
            if (was && is && (part || (isWhole(before[i]) && isWhole(after[i]))))
                differences.push_back(is->damageTaken / after[i].health - was->damageTaken / before[i].health);
        }
        change.seedsLeftOut = static_cast<int>(after.size()) - differences.count();
        change.isOfSeveralPlayers = !after.empty() && after.front().players > 1;
        if (differences.count() < 2)
            continue;
        const Spread spread = spreadOf(differences);
        change.difference = spread.mean;
        change.margin = studentT(differences.count() - 1) * spread.deviation / std::sqrt(differences.count());
        change.verdict = spread.least == 0 && spread.most == 0 ? Same
            : std::abs(change.difference) <= change.margin     ? Unclear
            : change.difference > 0                            ? Harder
                                                               : Easier;
    }
    return changes;
}

Json comparisonToJson(std::span<const EncounterChange> changes)
{
    Json json{{"encounters", Json::array()}};
    for (const EncounterChange& change : changes) {
        Json entry{{"name", change.after.name},
                   {"verdict", nameOf(change.verdict)},
                   {"difference", change.difference},
                   {"margin", change.margin},
                   {"seeds_left_out", change.seedsLeftOut},
                   {"before", summaryToJson(change.before)},
                   {"after", summaryToJson(change.after)}};
        (&change == &changes.back() ? json["whole"] : json["encounters"].emplace_back()) = std::move(entry);
    }
    return json;
}

} // namespace garrison
