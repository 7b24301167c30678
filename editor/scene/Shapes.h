#pragma once

// How one entity looks.

#include "editor/workbench/Editing.h"

namespace garrison {

enum class Emphasis { Faint, Selected, Ghost };

/// A distance drawn as a ring.
struct Range {
    const Property* property;
    Vec3 centre;
    float radius;
    Colour colour;
};

/// Where its badge is.
Vec3 anchorOf(const Editing& editing, const Entity& entity);
/// Empty for what has no size.
std::optional<Box> boxOf(const Document& document, const Entity& entity);
Bounds boundsOf(const Editing& editing, const Entity& entity);
/// Those that apply and are above zero.
std::vector<Range> rangesOf(const Document& document, const Entity& entity);

/// Marks each of the entity's points where whoever should stand there cannot.
void warnIfStranded(const Editing& editing, const Entity& entity, DrawList& drawing);

/// Shows where the way along a route leaves its straight legs, and marks the legs that cannot be walked.
void drawWalk(const Editing& editing, const Entity& entity, DrawList& drawing);

/// Adds entities to a layer.
class EntityPainter {
public:
    EntityPainter(Editing& editing, Layer& layer, Emphasis emphasis);

    void add(const Entity& entity);
    void addRanges(const Entity& entity, bool isFaint);
    void addLink(const Entity& cause, const Entity& effect, bool isCall);

private:
    void addCharacter(const Entity& entity, const CharacterFields& character);
    void addSwitch(const Entity& entity);
    void addBox(const Entity& entity, const Box& box);
    void addSphere(Vec3 centre, float radius);
    void addPoints(const Entity& entity);
    void addStops(const Route& route);
    void addModel(ModelInstance model, const Entity& entity);
    const QPixmap& tokenOf(const std::string& typeName, Colour colour);

    Editing& m_editing;
    Layer& m_layer;
    Emphasis m_emphasis;
    float m_width;
    Colour m_colour; ///< Of the entity being added.
    std::map<std::pair<Kind, bool>, QPixmap> m_badges;
    std::map<std::pair<std::string, bool>, QPixmap> m_tokens;
};

} // namespace garrison
