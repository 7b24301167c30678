#pragma once

#include "core/ai/World.h"
#include "viewport/Layer.h"

namespace garrison {

Colour colourOf(Tint tint);
/// What a type's colour makes of its model.
Colour coatOf(Colour colour, const EnemyType& type);

/// The colour that tells each enemy type from the others. A type that names none gets one that no type in play has,
/// while there are any, and mostly keeps it as other types come and go.
class Tints {
public:
    Tints() = default;
    explicit Tints(const World& world);

    Colour of(const std::string& typeName) const;

    bool operator==(const Tints&) const = default;

private:
    Named<Tint> m_tints;
};

/// A disc with the type's initial, which stands in for an enemy that is too small to make out.
QPixmap typeToken(const std::string& typeName, Colour colour, bool isSelected, double scale);

} // namespace garrison
