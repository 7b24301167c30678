#pragma once

#include "core/base/DrawList.h"
#include "core/replay/Timeline.h"

#include <bitset>

namespace garrison {

enum class Overlay {
    Activity,
    Health,
    Poise,
    Abilities,
    Telegraphs,
    Projectiles,
    Suspicion,
    Searches,
    Sight,
    Ranges,
    TargetPoints,
    Reach,
    Paths,
    Blockers,
    Spots,
    Cover,
    Markup,
    Spawning,
    Significance,
    Navmesh,
    Ghosts,
};
inline constexpr std::size_t kOverlayCount = static_cast<std::size_t>(Overlay::Ghosts) + 1;

class OverlaySet {
public:
    bool has(Overlay overlay) const { return m_bits[static_cast<std::size_t>(overlay)]; }
    void set(Overlay overlay, bool isOn = true) { m_bits[static_cast<std::size_t>(overlay)] = isOn; }

private:
    std::bitset<kOverlayCount> m_bits;
};

struct LegendEntry {
    /// The first five are DrawList::Shape's.
    enum class Symbol { Dot, Ring, Cross, Diamond, Star, Line, Dashes, Patch };

    Symbol symbol;
    Colour colour;
    std::string_view text;
};

struct OverlayInfo {
    Overlay overlay;
    std::string_view title;
    bool isOnAtFirst;
    std::vector<LegendEntry> legend;
};

std::span<const OverlayInfo> allOverlays();

/// The present frame's overlays but for the navmesh, the ghosts and the view fields: the selected entities' in full,
/// and the others' faintly. Before frame 0 there is only markup. With `isInView`, it leaves out those others who are
/// far from the view, with all that they are after.
DrawList drawOverlays(Timeline& timeline, OverlaySet overlays, std::span<const EntityId> selection,
                      const std::function<bool(const Bounds&)>& isInView = {});
/// One agent's navmesh as it is now, with a colour for each island and an arrow for each leap. What lies above
/// `cutHeight` is left out.
DrawList drawNavmesh(const NavView& view, float cutHeight = kInfinity);

/// A character that was elsewhere, or otherwise, in the same frame of another run.
struct Ghost {
    const Body* was; ///< In the other run's state.
    Vec3 position; ///< In this run's level space.
    const Body* is; ///< Null if it is not alive in this run.
};
std::vector<Ghost> findGhosts(const Timeline& timeline, const Timeline& other);
DrawList drawGhosts(std::span<const Ghost> ghosts);

/// A colour that tells one entity, island or faction from the next.
Colour seriesColour(int index);
/// The colour that stands for an entity as a target. The first player's is the players' own.
Colour targetColour(const World& world, EntityId entity);

} // namespace garrison
