#pragma once

#include "core/ai/Frame.h"
#include "core/ai/shared/BodyGrid.h"

namespace garrison {

enum class Side { Hostile, Friendly };

/// The living characters by faction and place. A faction's grid is built only in a frame in which someone looks
/// for its members, so a horde that hunts a few players never sorts itself.
class TargetMap {
public:
    /// Call after anyone has appeared, moved or changed faction.
    void forget() { m_isGathered = false; }

    /// Calls `visit(Body&)` for everyone on that side of `faction` who has a target point within `radius` on the
    /// ground plane, and for some who stand a little farther.
    template <typename Visit>
    void forEachNear(const Frame& frame, FactionId faction, Side side, Vec2 centre, float radius, Visit visit)
    {
        gather(frame);
        for (const FactionId other : m_present) {
            if (frame.world.areHostile(faction, other) != (side == Side::Hostile))
                continue;
            gridOf(other).forEachNear(centre, radius + m_factions[other].spread, [&](BodyId index) {
                if (Body& body = frame.state.bodies[index]; body.alive)
                    visit(body);
            });
        }
    }

    int countHostileTo(const Frame& frame, FactionId faction);

private:
    struct Members {
        BodyGrid grid;
        float spread = 0;
        bool isBuilt = false;
    };

    void gather(const Frame& frame);
    const BodyGrid& gridOf(FactionId faction);

    ById<FactionId, Members> m_factions;
    Array<FactionId> m_present;
    bool m_isGathered = false;
};

} // namespace garrison
