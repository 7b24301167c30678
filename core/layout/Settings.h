#pragma once

#include "core/base/Math.h"
#include "core/layout/Property.h"

#include <optional>

namespace garrison {

struct NavSettings : Record {
    double cellSize = 0.2;
    double cellHeight = 0.1;
    int tileCells = 48;
    double maxClimb = 0.4;
    double maxSlope = 45;
    bool twoSided = false;
    std::vector<Position> bounds; ///< Empty, or two opposite corners.

    static const PropertyTable& table();
    bool operator==(const NavSettings&) const = default;
};

struct SignificanceTier : Record {
    std::optional<double> within;
    int every = 1;

    static const PropertyTable& table();
    bool operator==(const SignificanceTier&) const = default;
};

enum class SpawnOrder { Fifo, Nearest };
std::span<const std::string_view> choicesOf(SpawnOrder);

struct Settings : Record {
    int thinkFrames = 10;
    int spawnsPerFrame = 1;
    SpawnOrder spawnOrder = SpawnOrder::Fifo;
    int reachPoints = 3;
    int maxThreats = 8;
    int maxAttackers = 0;
    int liveBudget = 30;
    std::vector<std::vector<std::string>> allies;
    std::vector<SignificanceTier> significance{{{}, 20, 1}, {{}, 40, 2}, {{}, 80, 4}, {{}, std::nullopt, 8}};
    NavSettings nav;

    static const PropertyTable& table();
    bool operator==(const Settings&) const = default;
};

} // namespace garrison
