#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// How far a character would have to walk from where it stands, to as many places as are asked about. They share one
/// search, so only one of these may be in use at a time.
class Ways {
public:
    Ways(const Frame& frame, const Body& character);

    /// The nearest ground within `range` of the point that it can walk to.
    NavPoint groundNear(Vec3 point, float range) const;
    /// In metres, and infinite if there is no way.
    float lengthTo(NavPoint place);

private:
    const Frame& m_frame;
    const NavView& m_nav;
    NavPoint m_from;
    bool m_hasBegun = false;
};

} // namespace garrison
