#include "viewport/Annotations.h"

#include "viewport/QtTypes.h"
#include "viewport/Sprites.h"
#include "viewport/Submitted.h"

#include <QPainter>

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

namespace garrison {

namespace {

constexpr double kBehindOpacity = 0.4;
constexpr float kBadgeRadius = 12; // pixels
static_assert(kBadgeRadius < Frustum::kMargin);
constexpr float kPlainModelPixels = 17;
constexpr float kLargeModelPixels = 28;
/// A minor badge shows through the level only this far, so that a view of one wing is not full of the others'.
constexpr float kDeepestBadge = 16; // metres
/// A minor label shows where a metre is at least this many pixels long.
constexpr float kMinorLabelScale = 13;
constexpr std::size_t kMostLabels = 60;
constexpr double kBarWidth = 34;
constexpr double kBarPitch = 6;

/// How strongly a badge shows, from 0 to 1.
double strengthOf(const Badge& badge, Behind behind, Vec3 eye, const LevelView& view)
{
    if (behind == Behind::Shown || !view.hides(badge.position, eye))
        return 1;
    if (behind == Behind::Hidden)
        return 0;
    const auto cover = badge.isMinor ? view.firstHit({eye, badge.position}) : std::nullopt;
    return cover && glm::distance(cover->position, badge.position) > kDeepestBadge ? 0 : kBehindOpacity;
}

/// The longer side on screen of the model below a badge. From above, that is its width.
float subjectPixelsOf(const Badge& badge, const Frustum& frustum)
{
    const float upright = glm::length(flat(frustum.forward()));
    return std::max(badge.subject * upright, badge.subjectWidth) / frustum.metresPerPixel(badge.position);
}

/// Which parts of the screen are taken, in small square cells.
class Occupancy {
public:
    explicit Occupancy(Vec2 pixels)
        : m_columns(static_cast<int>(pixels.x) / kCell + 1)
        , m_rows(static_cast<int>(pixels.y) / kCell + 1)
    {
        m_taken.fill(m_columns * m_rows);
    }

    bool isFree(const QRectF& box) const
    {
        const QRect cells = cellsOf(box);
        for (int row = cells.top(); row <= cells.bottom(); ++row) {
            for (int column = cells.left(); column <= cells.right(); ++column) {
                if (m_taken[row * m_columns + column] != 0)
                    return false;
            }
        }
        return true;
    }

    void take(const QRectF& box)
    {
        const QRect cells = cellsOf(box);
        for (int row = cells.top(); row <= cells.bottom(); ++row) {
            for (int column = cells.left(); column <= cells.right(); ++column)
                m_taken[row * m_columns + column] = 1;
        }
    }

private:
    static constexpr int kCell = 3;

    QRect cellsOf(const QRectF& box) const
    {
        const auto cell = [](double pixel) { return static_cast<int>(pixel) / kCell; };
        return QRect(QPoint(cell(box.left()), cell(box.top())), QPoint(cell(box.right()), cell(box.bottom())))
            & QRect(0, 0, m_columns, m_rows);
    }

    int m_columns;
    int m_rows;
    Array<char> m_taken;
};

template <typename Item>
struct OnScreen {
    const Item* item;
    Behind behind;
    QPointF pixel;
    float distance;
    bool isHandle;
};

/// One frame's worth of painting.
class AnnotationPass {
public:
    AnnotationPass(QPainter& painter, SpriteBatch& sprites, Layers layers, const Camera& camera, const LevelView& view)
        : m_painter(painter)
        , m_sprites(sprites)
        , m_layers(layers)
        , m_camera(camera)
        , m_view(view)
        , m_project(camera)
        , m_frustum(camera)
        , m_taken(camera.pixels)
        , m_models(camera.pixels)
        , m_handles(camera.pixels)
        , m_scale(painter.device()->devicePixelRatioF())
    {
    }

    void paintMarkers(bool handles)
    {
        for (const auto& found : collect(&CulledLayer::markers)) {
            const double opacity = found.isHandle == handles ? opacityOf(found) : 0;
            if (opacity == 0)
                continue;
            stamp(spriteOf(found.item->shape, found.item->colour, found.item->size), found.pixel, opacity);
            if (handles)
                m_handles.take(boxAt(found.pixel, QSizeF(found.item->size + 4, found.item->size + 4)));
        }
    }

    void reserveHandleLines()
    {
        constexpr float kStride = 4; // pixels
        constexpr float kLongest = 400; // pixels; only a range's ring that runs off screen has longer lines
        for (const auto& layer : m_layers) {
            for (const DrawList::Line& line :
                 layer->whole.holdsHandles ? layer->lines.all : std::span<const DrawList::Line>()) {
                const auto from = m_project.onScreen(line.from, kLongest);
                const auto to = m_project.onScreen(line.to, kLongest);
                const int strides = from && to ? static_cast<int>(glm::distance(*from, *to) / kStride) + 1 : -1;
                for (int i = 0; i <= strides; ++i) {
                    const Vec2 pixel = glm::mix(*from, *to, static_cast<float>(i) / static_cast<float>(strides));
                    m_handles.take(boxAt(toQPoint(pixel), {kStride + 1, kStride + 1}));
                }
            }
        }
    }

    void paintBadges()
    {
        Occupancy dots(m_camera.pixels);
        std::vector<std::pair<OnScreen<Badge>, double>> whole;
        for (const auto& found : byPriority(collect(&CulledLayer::badges))) {
            const Badge& badge = *found.item;
            const QRectF box = boxAt(found.pixel, badge.picture.deviceIndependentSize() - QSizeF(4, 4));
            const QRectF dot = boxAt(found.pixel, {5, 5});
            const float modelPixels = subjectPixelsOf(badge, m_frustum);
            const bool isWhole = !badge.picture.isNull() && modelPixels < kPlainModelPixels && m_taken.isFree(box);
            if (!isWhole && !dots.isFree(dot))
                continue;
            const double strength = strengthOf(badge, found.behind, eyeFor(found.pixel), m_view);
            if (const auto foot = strength == 1 && modelPixels > kPlainModelPixels
                    ? m_project(raised(badge.position, -badge.subject))
                    : std::nullopt)
                m_models.take(boxAt(toQPoint(*foot), QSizeF(modelPixels, modelPixels) / 2)
                              | boxAt(found.pixel + QPointF(0, 6), {1, 1}));
            if (strength == 0 || (strength == 1 && modelPixels > kLargeModelPixels))
                continue;
            dots.take(isWhole ? box : dot);
            if (isWhole) {
                m_taken.take(box);
                whole.emplace_back(found, strength);
            } else {
                stamp(spriteOf(DrawList::Shape::Dot, badge.colour, badge.subject > 0 ? 8 : 6), found.pixel, strength);
            }
        }
        const Vec3 right = m_camera.right();
        const Vec3 up = m_camera.up();
        for (const auto& [found, strength] : whole) {
            if (const Vec3 facing = atHeight(found.item->facing, 0); facing != Vec3(0)) {
                const Vec2 onScreen(glm::dot(facing, right), -glm::dot(facing, up));
                const double radius = found.item->picture.deviceIndependentSize().width() / 2;
                stamp(pointerSprite(onScreen, radius, found.item->colour, m_scale), found.pixel, strength);
            }
            stamp(found.item->picture, found.pixel, strength);
        }
    }

    void paintBars()
    {
        for (const auto& found : collect(&CulledLayer::bars)) {
            const double opacity = opacityOf(found);
            if (opacity == 0)
                continue;
            const QRectF box = boxAt(found.pixel - QPointF(0, 5 + kBarPitch * found.item->row), {kBarWidth, 5});
            QRectF filled = box.adjusted(1, 1, -1, -1);
            filled.setWidth(filled.width() * std::clamp(found.item->fraction, 0.0f, 1.0f));
            m_sprites.add(m_painter, QColor(14, 16, 20, 220), box, opacity);
            m_sprites.add(m_painter, toQColor(found.item->colour), filled, opacity);
            m_taken.take(box);
        }
    }

    std::vector<QRectF> paintLabels()
    {
        std::vector<QRectF> boxes;
        const QRectF screen(QPointF(), toQPoint(m_camera.pixels));
        for (const auto& found : byPriority(collect(&CulledLayer::labels))) {
            if (boxes.size() == kMostLabels)
                break;
            const bool isMinor = found.item->priority <= Layer::kMinorLabel;
            if (isMinor && m_frustum.metresPerPixel(found.item->position) * kMinorLabelScale > 1)
                continue;
            // Measuring text is slow, so first see whether even the shortest label would fit.
            if (!roomFor(found.pixel, {20, 16}, isMinor) || found.item->text.empty())
                continue;
            const double opacity = opacityOf(found);
            if (opacity == 0)
                continue;
            const QPixmap sprite = labelSprite(toQString(found.item->text), found.item->colour, m_scale);
            const QSizeF size = sprite.deviceIndependentSize();
            const auto box = roomFor(found.pixel, size, isMinor);
            if (box && screen.contains(*box) && (!isMinor || m_models.isFree(*box))) {
                m_taken.take(isMinor ? box->adjusted(-12, -14, 12, 14) : *box);
                m_painter.setOpacity(opacity);
                m_painter.drawPixmap(boxAt(box->center(), size).topLeft(), sprite);
                ++tally().drawCalls;
                ++tally().sprites;
                boxes.push_back(*box);
            }
        }
        return boxes;
    }

private:
    template <typename Item>
    std::vector<OnScreen<Item>> collect(Culled<Item> CulledLayer::*list) const
    {
        std::vector<OnScreen<Item>> all;
        for (const auto& layer : m_layers) {
            (*layer.*list).forEach([&](const Item& item) {
                if (const auto pixel = m_project.onScreen(item.position, kBadgeRadius))
                    all.push_back({&item, layer->whole.behind, toQPoint(*pixel),
                                   glm::distance(m_frustum.eye(), item.position), layer->whole.holdsHandles});
            });
        }
        return all;
    }

    template <typename Item>
    static std::vector<OnScreen<Item>> byPriority(std::vector<OnScreen<Item>> all)
    {
        std::ranges::stable_sort(all, {}, [](const auto& one) { return std::pair(-one.item->priority, one.distance); });
        return all;
    }

    Vec3 eyeFor(QPointF pixel) const
    {
        return m_camera.isTopView ? m_camera.rayThrough(toVec2(pixel)).from : m_frustum.eye();
    }

    /// 0 if the item is not to be drawn.
    template <typename Item>
    double opacityOf(const OnScreen<Item>& found) const
    {
        if (found.behind == Behind::Shown || !m_view.hides(found.item->position, eyeFor(found.pixel)))
            return 1;
        return found.behind == Behind::Faint ? kBehindOpacity : 0;
    }

    /// Thousands of markers share a few sprites, and the cache's keys are slow to make.
    const QPixmap& spriteOf(DrawList::Shape shape, Colour colour, float size)
    {
        QPixmap& sprite = m_markers[{shape, std::bit_cast<std::uint32_t>(colour), size}];
        if (sprite.isNull())
            sprite = markerSprite(shape, colour, size, m_scale);
        return sprite;
    }

    /// A label climbs over a badge or some bars, or steps aside, but never goes far from its point. Only to clear a
    /// handle does it go further, or below.
    std::optional<QRectF> roomFor(QPointF pixel, QSizeF size, bool isMinor) const
    {
        struct Place {
            QPointF side;
            double gap; ///< pixels
        };
        constexpr double kBeside = kBadgeRadius + 2;
        static constexpr Place kPlaces[] = {{{0, -1}, 6},       {{0, -1}, 16}, {{0, -1}, 22},  {{1, 0}, kBeside},
                                            {{-1, 0}, kBeside}, {{1, -1}, 10}, {{-1, -1}, 10}, {{0, 1}, 14},
                                            {{1, 1}, 10},       {{-1, 1}, 10}, {{1, -1}, 26},  {{-1, -1}, 26},
                                            {{1, 1}, 26},       {{-1, 1}, 26}, {{0, -1}, 68},  {{0, 1}, 68}};
        constexpr std::size_t kAbove = 3;
        constexpr std::size_t kNear = 5;
        bool metAHandle = false;
        for (std::size_t i = 0; i < (isMinor ? kAbove : (metAHandle ? std::size(kPlaces) : kNear)); ++i) {
            const auto [side, gap] = kPlaces[i];
            const QRectF box =
                boxAt(pixel + QPointF(side.x() * (gap + size.width() / 2), side.y() * (gap + size.height() / 2)), size);
            if (!m_handles.isFree(box))
                metAHandle = true;
            else if (m_taken.isFree(box))
                return box;
        }
        return std::nullopt;
    }

    static QRectF boxAt(QPointF centre, QSizeF size)
    {
        return {QPointF((centre - QPointF(size.width(), size.height()) / 2).toPoint()), size};
    }

    void stamp(const QPixmap& sprite, QPointF centre, double opacity)
    {
        m_sprites.add(m_painter, sprite, boxAt(centre, sprite.deviceIndependentSize()).topLeft(), opacity);
    }

    QPainter& m_painter;
    SpriteBatch& m_sprites;
    Layers m_layers;
    const Camera& m_camera;
    const LevelView& m_view;
    Projector m_project;
    Frustum m_frustum;
    Occupancy m_taken;
    Occupancy m_models; ///< What a minor label must not cover either.
    Occupancy m_handles;
    double m_scale;
    std::map<std::tuple<DrawList::Shape, std::uint32_t, float>, QPixmap> m_markers;
};

} // namespace

void Annotations::paint(QPainter& painter, Layers layers, const Camera& camera, const LevelView& view)
{
    AnnotationPass pass(painter, m_sprites, layers, camera, view);
    pass.paintMarkers(false);
    pass.paintBadges();
    pass.paintMarkers(true);
    pass.reserveHandleLines();
    pass.paintBars();
    m_sprites.flush(painter);
    m_labelBoxes = pass.paintLabels();
    painter.setOpacity(1);
}

void Annotations::paintFurniture(QPainter& painter, const Camera& camera, const QString& hint, const QRectF& band)
{
    const double scale = painter.device()->devicePixelRatioF();
    const QPixmap axes = axesSprite(camera, scale);
    painter.drawPixmap(QPointF(4, camera.pixels.y - axes.deviceIndependentSize().height() - 4), axes);
    if (!hint.isEmpty()) {
        const QPixmap sprite = hintSprite(hint, camera.pixels.x - 150, scale);
        const QSizeF size = sprite.deviceIndependentSize();
        painter.drawPixmap(
            QPointF((camera.pixels.x - size.width()) / 2, camera.pixels.y - size.height() - 10).toPoint(), sprite);
    }
    if (!band.isNull()) {
        painter.setPen(QColor(120, 175, 255));
        painter.setBrush(QColor(120, 175, 255, 40));
        painter.drawRect(band);
    }
}

bool needsItsBadge(const Badge& badge, const Frustum& frustum)
{
    return subjectPixelsOf(badge, frustum) < kPlainModelPixels;
}

const Badge* badgeAt(Vec2 pixel, Layers layers, const Camera& camera, const LevelView& view)
{
    const Projector project(camera);
    const Badge* nearest = nullptr;
    float least = kBadgeRadius;
    for (const auto& layer : layers) {
        layer->badges.forEach([&](const Badge& badge) {
            const auto at = badge.name.empty() ? std::nullopt : project(badge.position);
            if (!at || glm::distance(*at, pixel) >= least)
                return;
            if (strengthOf(badge, layer->whole.behind, camera.rayThrough(*at).from, view) > 0) {
                least = glm::distance(*at, pixel);
                nearest = &badge;
            }
        });
    }
    return nearest;
}

} // namespace garrison
