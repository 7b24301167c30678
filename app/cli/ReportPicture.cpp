#include "app/cli/ReportPicture.h"

#include "core/ai/World.h"
#include "core/analysis/reports/Report.h"
#include "core/analysis/reports/ground/WalkableGround.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

/// The plan on the left, with +X to the right and +Z down, and a column of words on the right.
class ReportPicture {
public:
    ReportPicture(const Report& report, const HeatMap& map, double below)
        : m_report(report)
        , m_map(map)
        , m_level(*report.world->level)
        , m_ceiling(static_cast<float>(below - m_level.origin.y))
        , m_bounds(boundsOf(report))
        , m_scale(kPlanSide / std::max(m_bounds.size().x, m_bounds.size().z))
        , m_planWidth(std::max(240, static_cast<int>(m_bounds.size().x * m_scale)))
        , m_image(m_planWidth + kColumnWidth + 2 * kMargin,
                  std::max(560, static_cast<int>(m_bounds.size().z * m_scale)), QImage::Format_RGB32)
    {
    }

    std::string draw()
    {
        m_image.fill(0x17191e);
        m_painter.begin(&m_image);
        m_painter.setClipRect(0, 0, m_planWidth, m_image.height());
        drawLevel();
        drawHeat();
        m_painter.setRenderHint(QPainter::Antialiasing);
        drawEntities();
        for (const Array<Finding>* list : {&m_report.findings, &m_report.suggestions})
            std::ranges::for_each(*list, [&](const Finding& finding) { drawRoute(finding); });
        for (int i = m_report.findings.count() - 1; i >= 0; --i)
            drawNumber(pixelOf(m_level.toLevel(m_report.findings[i].position)), i + 1);
        drawScale();
        m_painter.setClipping(false);
        drawColumn();
        m_painter.end();

        QBuffer png;
        m_image.save(&png, "PNG");
        return png.data().toStdString();
    }

private:
    static constexpr float kPlanSide = 960; // pixels
    static constexpr int kColumnWidth = 340;
    static constexpr int kMargin = 20;
    static constexpr QRgb kText = 0xd9dde5;
    static constexpr QRgb kDimText = 0x8d95a5;

    static QColor colourOf(Colour colour) { return {colour.red, colour.green, colour.blue}; }

    static Bounds boundsOf(const Report& report)
    {
        Bounds bounds = report.ground->bounds();
        for (const Finding& finding : report.findings)
            bounds.add(report.world->level->toLevel(finding.position));
        const float margin = 1 + 0.05f * glm::length(flat(bounds.size()));
        return {bounds.min - margin, bounds.max + margin};
    }

    QPointF pixelOf(Vec3 point) const
    {
        const Vec2 pixel = flat(point - m_bounds.min) * m_scale;
        return {pixel.x, pixel.y};
    }

    void fill(std::span<const Vec3> corners, const QColor& colour)
    {
        QPolygonF polygon;
        for (const Vec3 corner : corners)
            polygon << pixelOf(corner);
        m_painter.setPen(colour); // Or a piece thinner than a pixel would leave a gap.
        m_painter.setBrush(colour);
        m_painter.drawPolygon(polygon);
    }

    /// Lighter with height, so that walls stand out from the floors beside them.
    void drawLevel()
    {
        const Mesh& mesh = m_level.mesh;
        const auto heightOf = [&](int triangle) {
            return (mesh.corner(triangle, 0).y + mesh.corner(triangle, 1).y + mesh.corner(triangle, 2).y) / 3;
        };
        Array<int> triangles = mesh.trianglesWhere(&MeshPart::visible);
        std::erase_if(triangles, [&](int each) { return mesh.areaNormal(each).y == 0 || heightOf(each) > m_ceiling; });
        std::ranges::stable_sort(triangles, {}, heightOf);
        for (const int triangle : triangles) {
            const float share = (heightOf(triangle) - m_level.bounds.min.y) / std::max(1.0f, m_level.bounds.size().y);
            const int grey = 38 + static_cast<int>(62 * share);
            const Vec3 corners[] = {mesh.corner(triangle, 0), mesh.corner(triangle, 1), mesh.corner(triangle, 2)};
            fill(corners, QColor(grey, grey + 2, grey + 8));
        }
    }

    void drawHeat()
    {
        const WalkableGround& ground = *m_report.ground;
        std::vector<const WalkableGround::Patch*> patches;
        for (const WalkableGround::Patch& patch : ground.patches()) {
            if (ground.positionOf(patch.sample).y <= m_ceiling)
                patches.push_back(&patch);
        }
        std::ranges::stable_sort(patches, {}, [&](const WalkableGround::Patch* patch) {
            const float value = m_map.values[patch->sample];
            const float badness = std::isnan(value) ? -kInfinity : m_map.lowIsWorse ? -value : value;
            return std::pair(badness, ground.positionOf(patch->sample).y);
        });
        for (const WalkableGround::Patch* patch : patches) {
            const Colour colour = m_map.colourOf(patch->sample);
            fill(ground.cornersOf(*patch), colour.alpha == 0 ? QColor(0x4a5160) : colourOf(colour));
        }
    }

    void drawEntities()
    {
        const World& world = *m_report.world;
        for (const Placed& placed : world.entities) {
            if (placed.position.y > m_ceiling || std::ranges::count(shownKinds(), placed.kind) == 0)
                continue;
            m_painter.setPen(QPen(Qt::black, 1));
            m_painter.setBrush(colourOf(infoOf(placed.kind).colour));
            QPolygonF footprint;
            for (std::size_t i = 0; i < 4 && placed.kind == Kind::Door; ++i)
                footprint << pixelOf(atHeight(world.obstacles[placed.obstacle].box.footprint(1 / m_scale)[i], 0));
            if (footprint.isEmpty())
                m_painter.drawEllipse(pixelOf(placed.position), 3.5, 3.5);
            else
                m_painter.drawPolygon(footprint);
        }
    }

    void drawRoute(const Finding& finding)
    {
        m_painter.setPen(QPen(Qt::white, 2));
        for (int i = 1; finding.proof && i < finding.proof->route.count(); ++i) {
            if (const Array<Proof::Footstep>& route = finding.proof->route; !route[i].isAfterGap)
                m_painter.drawLine(pixelOf(m_level.toLevel(route[i - 1].position)),
                                   pixelOf(m_level.toLevel(route[i].position)));
        }
    }

    std::vector<Kind> shownKinds() const { return {Kind::Player, infoOf(m_report.kind).subject, Kind::Door}; }

    void setFont(int pixels, bool isBold, const QColor& colour)
    {
        QFont font;
        font.setPixelSize(pixels);
        font.setBold(isBold);
        m_painter.setFont(font);
        m_painter.setPen(colour);
    }

    void drawNumber(QPointF centre, int number)
    {
        const QRectF disc(centre - QPointF(10, 10), QSizeF(20, 20));
        m_painter.setPen(QPen(Qt::black, 1.5));
        m_painter.setBrush(Qt::white);
        m_painter.drawEllipse(disc);
        setFont(number < 100 ? 11 : 8, true, Qt::black);
        m_painter.drawText(disc, Qt::AlignCenter, QString::number(number));
    }

    void drawScale()
    {
        const float metres = std::pow(10.0f, std::floor(std::log10(200 / m_scale)));
        const QPointF start(kMargin, m_image.height() - kMargin);
        const QPointF end = start + QPointF(metres * m_scale, 0);
        setFont(12, false, kText);
        m_painter.drawPolyline(QPolygonF{start - QPointF(0, 5), start, end, end - QPointF(0, 5)});
        m_painter.drawText(end + QPointF(8, 0), QString("%1 m    +X right, +Z down").arg(metres));
    }

    /// Wraps the text in the column, and moves down past it.
    void write(std::string_view text, int indent, int spaceAfter)
    {
        const QRect room(m_planWidth + kMargin + indent, m_y, kColumnWidth - indent, m_image.height());
        QRect used;
        m_painter.drawText(room, Qt::TextWordWrap, QString::fromStdString(std::string(text)), &used);
        m_y += used.height() + spaceAfter;
    }

    void drawKey(Colour colour, std::string_view label, bool isDot)
    {
        const QRectF swatch(m_planWidth + kMargin, m_y + 1, 14, 14);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colourOf(colour));
        if (isDot)
            m_painter.drawEllipse(swatch.center(), 4, 4);
        else
            m_painter.drawRect(swatch);
        setFont(13, false, kText);
        write(label, 28, 3);
    }

    void drawColumn()
    {
        constexpr int kRoomForAFinding = 130; // pixels
        setFont(20, true, kText);
        write(infoOf(m_report.kind).title, 0, 10);
        setFont(13, false, kDimText);
        write(m_map.title, 0, 6);
        for (const HeatMap::Stop& stop : m_map.stops)
            drawKey(stop.colour, stop.label, false);
        m_y += 6;
        for (const Kind kind : shownKinds())
            drawKey(infoOf(kind).colour, infoOf(kind).title, true);
        m_y += 14;

        int shown = 0;
        for (; shown < m_report.findings.count() && m_y + kRoomForAFinding < m_image.height(); ++shown) {
            drawNumber(QPointF(m_planWidth + kMargin + 8, m_y + 8), shown + 1);
            setFont(13, false, kText);
            write(m_report.findings[shown].sentence(), 28, 10);
        }
        setFont(13, false, kDimText);
        if (m_report.findings.empty())
            write("No findings.", 0, 0);
        else if (shown < m_report.findings.count())
            write(fmt::format("And {} more.", m_report.findings.count() - shown), 28, 0);
    }

    const Report& m_report;
    const HeatMap& m_map;
    const Level& m_level;
    float m_ceiling;
    Bounds m_bounds;
    float m_scale; ///< Pixels a metre.
    int m_planWidth;
    QImage m_image;
    QPainter m_painter;
    int m_y = kMargin;
};

} // namespace

std::string drawReportPng(const Report& report, const HeatMap& map, double below)
{
    return ReportPicture(report, map, below).draw();
}

} // namespace garrison
