#pragma once

// The edits that menus, tools and panels share. None needs a widget, and each is one undo step.

#include "editor/document/Document.h"

#include <set>

namespace garrison {

/// Entities on their way into a layout, with the definitions that they need and it may lack.
struct Group {
    std::vector<Entity> entities;
    Definitions definitions;

    /// The middle of its positions, at the height of the lowest.
    Position foot() const;
    Json toJson() const;
    static Result<Group> fromJson(const Json& json);
};

/// A turn about the vertical through `pivot`, and then a shift.
struct Motion {
    Position shift{0};
    double degrees = 0;
    Position pivot{0};

    /// Moves its position, facing and every other point that it has in world space.
    void applyTo(Entity& entity) const;
};

/// To the millimetre, so that files hold the numbers that a person would type.
double tidyNumber(double value);
Position tidyPosition(Position position);
/// A route's points, or a nav link's far end.
std::span<Position> pointsOf(Entity& entity);
std::span<const Position> pointsOf(const Entity& entity);

/// "guard" for one selected entity, or "3 entities".
QString describeSelection(const Document& document);
Group copySelection(const Document& document);
/// Adds and selects the entities, with new ids and free names. References inside the group follow the new names.
void addGroup(Document& document, const QString& title, Group group);
/// In a variant, those that others have too are only left out of it. Gives a message about those.
QString deleteSelection(Document& document);
/// Removes entities from every variant, with their overrides and the references to them.
void deleteFromAll(Layout& whole, const std::set<std::string>& names);
void moveSelection(Document& document, const QString& title, const Motion& motion);
/// Every reference follows.
Result<> renameEntity(Document& document, int index, const std::string& name);
/// Wires two entities so that the first leads to the second, in whichever of them holds such a reference.
/// An end that is selected stands for the whole selection, and a wave spawner takes a selected squad as a new wave.
Result<> linkEntities(Document& document, int from, int to);

} // namespace garrison
