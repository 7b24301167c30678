#pragma once

#include "core/analysis/reports/Report.h"

namespace garrison {

/// Users' text as text, in an element or an attribute.
std::string escapedHtml(std::string_view text);
/// As in "#2f6f8f".
std::string cssOf(Colour colour);

/// A report's ground from above, with +X to the right and +Z down.
class PlanSvg {
public:
    explicit PlanSvg(const Report& report);

    /// With no map, the ground is plain. Where storeys overlap, the worse value shows.
    void drawGround(const HeatMap* map);
    void drawEntities(Kind kind);
    void drawLine(std::span<const Position> points, Colour colour);
    void drawPin(Position place, std::string_view label, std::string_view tip, Colour colour);
    std::string finish() const;

private:
    Vec2 pointOf(Position position) const;

    const Report& m_report;
    Bounds m_bounds;
    float m_pixel; ///< About as many metres as one takes on the page.
    std::string m_body;
};

} // namespace garrison
