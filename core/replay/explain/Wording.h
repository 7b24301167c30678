#pragma once

// Text that mentions entities. A mention is a mark in the text, which a panel shows as a link and a terminal as a name.

#include "core/ai/Frame.h"

namespace garrison {

/// Stands for the entity's name. For kNone it reads "nobody".
std::string mention(EntityId entity);
/// As in "a, b and c", with at most a few named and the rest counted.
std::string mentionAll(std::span<const EntityId> entities);

/// A run of plain text, or one entity's name.
struct TextPiece {
    std::string text;
    EntityId entity;
};

std::vector<TextPiece> piecesOf(const World& world, std::string_view text);
std::string plainText(const World& world, std::string_view text);

/// With at most `decimals` decimals, and no zeros at the end.
std::string numberText(double number, int decimals = 1);
/// With more decimals if it would otherwise read the same as the `other` length, which it is being compared with.
std::string metresText(double metres, double other = -1);
std::string secondsText(int frames);
/// In world space, as in "(1, 0, 2.5)".
std::string placeText(const World& world, Vec3 point);
/// 0.25 as "25%".
std::string percentText(double share);
/// "seeking_shot" as "seeking shot".
std::string wordsOf(std::string_view name);

/// With a capital, and a full stop.
std::string sentenceOf(std::string clause);

/// As in "80 of 150 health".
std::string healthText(const World& world, const Body& body);
/// As in " by hero", for whoever killed it. Empty if nobody did.
std::string byText(const EntityState& dead);
/// The entity, or the level's mesh by its name.
std::string obstructionText(const World& world, const Obstruction& obstruction);
/// A factor's input, or its variable.
std::string inputText(const Factor& factor);
/// As in "distance is 4.2 m, which scores 0.6".
std::string factorText(const Factor& factor);
/// Why markup scores 0, in a few words. Empty if it scores more.
std::string vetoText(const World& world, const MarkupScore& score);
/// The same for a spot.
std::string vetoText(const SpotScore& spot);
/// What a character is doing, in a word or two: its ability's or its move's name, if it has one.
std::string doingWord(const Frame& frame, const Body& character);
/// As in "follow hero". Empty if the placer's enemy has no order about where to be.
std::string orderText(const EntityState& placer);

/// What happened, as a clause that starts with its subject.
std::string describeEvent(const World& world, const Event& event);
/// As in "hero: walk · to [0,0,20] · yaw 90".
std::string describeStep(const Step& step);

} // namespace garrison
