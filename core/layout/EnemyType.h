#pragma once

#include "core/layout/CharacterFields.h"
#include "core/layout/Move.h"

#include <optional>

namespace garrison {

/// What an enemy uses when its placer's mode is special_1, special_2 or special_3.
struct SpecialSlot : Record {
    std::string abilitySet;
    std::string aiRules;

    static const PropertyTable& table();
    bool operator==(const SpecialSlot&) const = default;
};

/// What each engine spawns for an enemy type.
struct EngineAssets : Record {
    std::string unreal;
    std::string unity;
    std::string godot;

    static const PropertyTable& table();
    bool operator==(const EngineAssets&) const = default;
};

enum class Tint { Red, Orange, Yellow, Green, Teal, Blue, Purple, Pink, Brown, White };
std::span<const std::string_view> choicesOf(Tint);

struct EnemyType : CharacterFields {
    std::string faction = "enemies";
    double aiRange = 50;
    std::optional<double> noticeRange;
    double viewAngle = 360;
    double hearingRange = 0;
    double alertRange = 0;
    double memory = 5;
    double noticeTime = 0;
    double searchTime = 0;
    double meleeRange = 2;
    double missileRange = 0;
    double defenseRange = 3;
    double spawnTime = 0.5;
    double spawnCostMs = 0;
    std::vector<std::string> tags;
    std::string abilitySet = "basic";
    std::string aiRules = "basic";
    SpecialSlot special1;
    SpecialSlot special2;
    SpecialSlot special3;
    EngineAssets engine;
    std::optional<Tint> tint;
    std::string note;

    double resolvedNoticeRange() const { return noticeRange.value_or(aiRange); }

    static const PropertyTable& table();
    bool operator==(const EnemyType&) const = default;
};

enum class AbilityKind { Melee, Ranged, Area, Defend, Support, Custom };
std::span<const std::string_view> choicesOf(AbilityKind);

struct Ability : Record {
    std::string name;
    AbilityKind kind = AbilityKind::Melee;
    double amount = 10;
    std::optional<double> range;
    double radius = 3;
    double duration = 1;
    double windUp = 0.3;
    double recovery = 0.2;
    double cooldown = 1;
    double aimLock = 0;
    double arc = 360;
    bool sweep = false;
    double minRange = 0;
    double advance = 0;
    double projectileSpeed = 0;
    double lead = 0;
    std::string next;
    std::optional<double> poiseDamage;
    bool unstoppable = false;
    bool landsOnTouch = false;

    double resolvedPoiseDamage() const { return poiseDamage.value_or(amount); }
    /// It needs sight of its target, and is measured from the eye.
    bool isShot() const
    {
        return kind == AbilityKind::Ranged || kind == AbilityKind::Custom || (kind == AbilityKind::Area && range);
    }

    static const PropertyTable& table();
    bool operator==(const Ability&) const = default;
};

/// What an enemy can do.
struct AbilitySet : Record {
    std::vector<Ability> abilities;
    std::string note;

    static const PropertyTable& table();
    bool operator==(const AbilitySet&) const = default;
};

struct Rule : Record {
    std::string ability;
    double weight = 1;
    std::vector<Consideration> considerations;

    static const PropertyTable& table();
    bool operator==(const Rule&) const = default;
};

/// When an enemy does it, and where it stands.
struct AiRules : Record {
    std::vector<Rule> rules;
    std::vector<Move> moves;
    bool prefersMelee = false;
    std::string note;

    static const PropertyTable& table();
    bool operator==(const AiRules&) const = default;
};

} // namespace garrison
