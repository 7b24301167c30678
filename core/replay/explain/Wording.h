#pragma once

// Text that mentions entities. A mention is a mark in the text, which a panel shows as a link and a terminal as a name.

#include "core/ai/Event.h"

namespace garrison {

/// Stands for the entity's name. For kNone it reads "nobody".
std::string mention(int entity);
/// As in "a, b and c", with at most a few named and the rest counted.
std::string mentionAll(std::span<const int> entities);

/// A run of plain text, or one entity's name.
struct TextPiece {
    std::string text;
    int entity = kNone;
};

std::vector<TextPiece> piecesOf(const World& world, std::string_view text);
std::string plainText(const World& world, std::string_view text);

/// With at most `decimals` decimals, and no zeros at the end.
std::string numberText(double number, int decimals = 1);
std::string metresText(double metres);
std::string secondsText(int frames);
/// "seeking_shot" as "seeking shot".
std::string wordsOf(std::string_view name);

/// What happened, as a clause that starts with its subject.
std::string describeEvent(const World& world, const Event& event);

} // namespace garrison
