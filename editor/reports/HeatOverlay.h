#pragma once

#include "core/analysis/reports/Report.h"
#include "viewport/InputHandler.h"
#include "viewport/Layer.h"

namespace garrison {

class HeatLegend;
class Viewport;

/// A report on the level: one of its heat maps with a legend, and its findings by number.
class HeatOverlay : public InputHandler {
public:
    explicit HeatOverlay(Viewport& viewport);
    HeatOverlay(const HeatOverlay&) = delete;
    HeatOverlay& operator=(const HeatOverlay&) = delete;
    ~HeatOverlay() override;

    /// A null report takes it away.
    void show(std::shared_ptr<const Report> report, int map, bool isStale, Behind behind);

    bool hover(const Pointer& pointer) override;
    void leave() override;

private:
    Viewport& m_viewport;
    HeatLegend* m_legend;
    std::shared_ptr<const Report> m_report;
    int m_map = 0;
    Behind m_behind = Behind::Hidden;
};

} // namespace garrison
