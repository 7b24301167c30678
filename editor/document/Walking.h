#pragma once

// What the tools ask of the navmesh. Points are in level space.

#include "editor/document/Document.h"

#include <map>

namespace garrison {

class NavView;

class Walking {
public:
    explicit Walking(const Document& document);
    ~Walking();

    /// Empty if there is no world yet, or nowhere within a step or two.
    std::optional<Vec3> nearest(Vec3 point, const CharacterFields& character) const;
    /// The corners of the way between two points, past the doors and walls as authored. Empty if there is none.
    /// It is the way of the first who patrols `route`, or else of someone of the usual size.
    std::vector<Vec3> between(Vec3 from, Vec3 to, const std::string& route = {}) const;

    /// Whether both points are on the navmesh, and no walk leads from one to the other.
    bool areApart(Vec3 from, Vec3 to, const CharacterFields& character) const;

private:
    /// Null while there is no world. A size that has no navmesh yet gets the default one.
    const NavView* viewFor(const CharacterFields& character) const;
    /// There must be a world.
    const NavView* viewOf(int agent) const;

    const Document& m_document;
    mutable std::shared_ptr<const World> m_world;
    mutable std::map<int, std::unique_ptr<NavView>> m_views;
};

} // namespace garrison
