#include "editor/reports/HeatOverlay.h"

#include "core/ai/World.h"
#include "core/analysis/reports/ground/WalkableGround.h"
#include "editor/reports/HeatLegend.h"
#include "editor/workbench/Theme.h"
#include "viewport/Viewport.h"

#include <cmath>

namespace garrison {

namespace {

constexpr const char* kHeatLayer = "analysis heat";
constexpr const char* kFindingsLayer = "analysis findings";
constexpr float kNoReading = std::numeric_limits<float>::quiet_NaN();

Layer heatLayerOf(const WalkableGround& ground, const HeatMap& map, Behind behind)
{
    constexpr float kLift = 0.06f; // metres
    Layer layer{.behind = behind};
    std::vector<Vec3> corners;
    for (const WalkableGround::Patch& patch : ground.patches()) {
        const Colour colour = map.colourOf(patch.sample);
        if (colour.alpha == 0)
            continue;
        corners.clear();
        for (const Vec3 corner : ground.cornersOf(patch))
            corners.push_back(raised(corner, kLift));
        layer.drawing.addConvexPolygon(corners, colour.faded(0.6f));
    }
    return layer;
}

Layer findingsLayerOf(const Report& report)
{
    constexpr float kPinHeight = 3; // metres
    constexpr int kAboveNames = 1000;
    const World& world = *report.world;
    Layer layer{.behind = Behind::Shown};
    const auto pin = [&](const Finding& finding, std::string label, DrawList::Shape shape, Colour colour) {
        const Vec3 foot = world.level->toLevel(finding.position);
        const Vec3 head = raised(foot, kPinHeight);
        layer.drawing.lines.push_back({foot, head, colour, 2});
        layer.drawing.markers.push_back({foot, shape, colour, 12});
        layer.drawing.labels.push_back({head, std::move(label), colour, kAboveNames});
        if (const EntityId entity = world.find(finding.entity); entity != kNone)
            layer.drawing.lines.push_back(
                {raised(foot, 1), raised(world.entities[entity].position, 1), colour, 1.5f, true});
    };
    for (int i = 0; i < report.findings.count(); ++i)
        pin(report.findings[i], fmt::format("Finding {}", i + 1), DrawList::Shape::Diamond, theme::kText);
    for (const Finding& suggestion : report.suggestions) {
        if (suggestion.code == kAddMarkupCode)
            pin(suggestion, "Add markup here", DrawList::Shape::Star, theme::kGood);
    }
    return layer;
}

} // namespace

HeatOverlay::HeatOverlay(Viewport& viewport)
    : m_viewport(viewport)
    , m_legend(new HeatLegend(&viewport))
{
    viewport.addInputHandler(this);
}

HeatOverlay::~HeatOverlay()
{
    m_viewport.removeInputHandler(this);
}

void HeatOverlay::show(std::shared_ptr<const Report> report, int map, bool isStale, Behind behind)
{
    const bool isSame = report == m_report && map == m_map && behind == m_behind;
    m_behind = behind;
    m_report = std::move(report);
    m_map = map;
    if (!m_report) {
        m_viewport.removeLayer(kHeatLayer);
        m_viewport.removeLayer(kFindingsLayer);
        m_legend->hide();
        return;
    }
    if (!isSame) {
        m_viewport.setLayer(kHeatLayer, heatLayerOf(*m_report->ground, m_report->maps[map], behind));
        m_viewport.setLayer(kFindingsLayer, findingsLayerOf(*m_report));
    }
    m_legend->showMap(m_report->maps[map], isStale);
}

bool HeatOverlay::hover(const Pointer& pointer)
{
    if (!m_report)
        return false;
    float reading = kNoReading;
    if (const auto surface = m_viewport.surfaceAt(pointer.pixel)) {
        const WalkableGround& ground = *m_report->ground;
        float least = ground.spacing();
        for (const int sample : ground.around(flat(surface->position), 0)) {
            if (const float gap = glm::distance(ground.positionOf(sample), surface->position); gap < least) {
                least = gap;
                reading = m_report->maps[m_map].values[sample];
            }
        }
    }
    m_legend->setReading(reading);
    return false;
}

void HeatOverlay::leave()
{
    m_legend->setReading(kNoReading);
}

} // namespace garrison
