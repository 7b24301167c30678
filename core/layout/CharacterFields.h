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
    std::optional<double> walkSpeed;
    double acceleration = 0;
    double turnSpeed = 540;
    double reactionTime = 0;
    double maxDrop = 0;
    double maxMantle = 0;
    double maxJump = 0;
    double poise = 0;
    double staggerTime = 1;
    double poiseTime = 3;
    double baseThreat = 10;
    LockOn lockOn = LockOn::All;
    std::vector<Position> targetPoints{{0, 1.2, 0}};
    std::vector<Threshold> thresholds;
    std::string model;

    double resolvedWalkSpeed() const { return walkSpeed.value_or(speed); }

    static const PropertyTable& table();
    bool operator==(const CharacterFields&) const = default;
};

} // namespace garrison
