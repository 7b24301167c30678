#pragma once

#include "core/nav/Brink.h"
#include "core/nav/NavMesh.h"

namespace garrison {

/// findLeaps(), a brink at a time. What a brink gives depends only on the triangles, the polygons and the leaps kept
/// so far that are within `reach()` of it.
class LeapProbe {
public:
    static std::unique_ptr<LeapProbe> create(const Level& level, const BakeSettings& settings,
                                             const std::shared_ptr<const NavMesh>& mesh, Agility agility);
    virtual ~LeapProbe() = default;

    /// Keeps the brink's leaps, but for those that have a twin.
    virtual void probe(const Brink& brink) = 0;
    /// Keeps a leap that is known already.
    virtual void keep(const Leap& leap) = 0;
    virtual const Array<Leap>& leaps() const = 0;
    /// For the brinks probed so far, in metres and seen from above.
    virtual float reach() const = 0;
};

} // namespace garrison
