#pragma once

#include "core/analysis/playtest/Playtest.h"

namespace garrison {

/// Over seeds.
struct Spread {
    double mean = 0;
    double deviation = 0;
    double least = 0;
    double most = 0;

    /// As in "120 ± 15".
    std::string words(int decimals) const;
};

/// A run that ended early, without having met the encounter, says nothing of it and is left out.
struct EncounterSummary {
    std::string name;
    int runs = 0;
    Spread damage;
    Spread deaths;
    Spread kills;
    Spread seconds;
    Spread alerted;
};

/// In the order met, and then all of them together.
Array<EncounterSummary> summarise(std::span<const BotRun> runs);

struct EncounterChange {
    enum class Verdict { Unclear, Same, Harder, Easier, TooFewRuns };

    EncounterSummary before;
    EncounterSummary after;
    /// In damage taken, as a share of the players' health: the mean over the seeds that met it in both,
    double difference = 0;
    double margin = 0; ///< and half the width of its 95% interval.
    Verdict verdict = Verdict::TooFewRuns;
    int seedsLeftOut = 0; ///< Those whose run was cut short in either.
    bool isOfSeveralPlayers = false;

    /// As in "harder: +35% ± 10% of the player's health". A brief one does not say of what.
    std::string words(bool isBrief = false) const;
};
std::span<const std::string_view> choicesOf(EncounterChange::Verdict);

/// Both have the same seeds, in the same order.
Array<EncounterChange> comparePlaytests(std::span<const BotRun> before, std::span<const BotRun> after);
Json comparisonToJson(std::span<const EncounterChange> changes);

} // namespace garrison
