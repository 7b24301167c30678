#pragma once

#include "core/base/Math.h"
#include "core/layout/Property.h"

namespace garrison {

enum class LockOn { None, Ai, Players, All };
std::span<const std::string_view> choicesOf(LockOn);

struct Threshold : Record {
    bool enabled = true;
    double percent = 50;
    std::string materialSlot;
    std::string socket;
    std::string effect;
    double armorLoss = 0;
    std::string abilitySet;
    std::string aiRules;

    static const PropertyTable& table();
    bool operator==(const Threshold&) const = default;
};

/// What players and enemy types have in common.
struct CharacterFields : Record {
    double health = 100;
    double armor = 0;
    double radius = 0.4;
    double height = 1.8;
    double eyeHeight = 1.6;
    double speed = 4;
    double baseThreat = 10;
    LockOn lockOn = LockOn::All;
    std::vector<Position> targetPoints{{0, 1.2, 0}};
    std::vector<Threshold> thresholds;
    std::string model;

    static const PropertyTable& table();
    bool operator==(const CharacterFields&) const = default;
};

} // namespace garrison
