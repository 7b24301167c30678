#include "core/replay/explain/Wording.h"
#include "editor/document/Document.h"
#include "editor/play/panels/Lanes.h"
#include "editor/play/panels/Panel.h"
#include "editor/play/panels/Tracks.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QAbstractScrollArea>
#include <QCheckBox>
#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <QVBoxLayout>

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

constexpr int kNamesWidth = 140; // pixels
constexpr int kRulerHeight = 20;
constexpr int kLiveHeight = 26;
constexpr int kTracksTop = kRulerHeight + kLiveHeight + 2;
constexpr int kTrackHeight = 17;

bool livesBetween(const Track& track, int first, int last)
{
    auto stretch = std::ranges::upper_bound(track.stretches, first, {}, &Track::Stretch::frame);
    if (stretch != track.stretches.begin() && std::prev(stretch)->alive)
        return true;
    return stretch != track.stretches.end() && stretch->frame <= last;
}

/// The tracks are painted into a picture now and then. Only the playhead moves with every frame.
class TimelineView : public QAbstractScrollArea {
public:
    explicit TimelineView(Playback& playback)
        : m_playback(playback)
        , m_showsAll(new QCheckBox("Every character", viewport()))
    {
        setFrameShape(NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
        viewport()->setObjectName("tracks");
        m_showsAll->setGeometry(6, 0, kNamesWidth - 8, kRulerHeight);
        m_showsAll->setFocusPolicy(Qt::NoFocus);
        m_showsAll->setToolTip("Otherwise only those who are alive near the present frame");
        connect(m_showsAll, &QCheckBox::toggled, this, [this] { rebuild(); });
        connect(&playback, &Playback::changed, this, [this] { viewport()->update(); });
    }

    QSize minimumSizeHint() const override { return {kNamesWidth * 2, kTracksTop}; }

    void rebuild()
    {
        const Timeline* run = m_playback.run();
        if (!run)
            return;
        if (!m_isScrubbing)
            chooseView(*run);
        repaintPicture();
    }

private:
    int length() const { return m_end - m_first; }
    int shownFrames() const { return m_zoom > 0 ? std::min(m_zoom, length()) : length(); }

    Tracks tracks() const
    {
        const double first = horizontalScrollBar()->value();
        return {first, first + shownFrames(), kNamesWidth, viewport()->width() - 4};
    }

    EntityId entityAt(int y) const { return laneAt(y).entity; }

    Lane laneAt(int y) const
    {
        const int row = y < kTracksTop ? kNone : (y - kTracksTop) / kTrackHeight + verticalScrollBar()->value();
        return row >= 0 && row < m_rows.count() ? m_rows[row] : Lane();
    }

    void chooseView(const Timeline& run)
    {
        constexpr int kNearFrames = 2 * kFramesPerSecond;
        constexpr int kLengthStride = 10 * kFramesPerSecond;
        const int recorded = run.history().lastFrame() + 1;
        // A run without an end grows in strides, so that the tracks do not creep.
        const bool grows = m_playback.playlist().isRecording() || m_playback.playlist().isLive();
        m_first = run.firstFrame();
        m_end = recorded <= run.scenario().frames && !grows
            ? run.scenario().frames
            : (std::max(recorded, run.scenario().frames) / kLengthStride + 1) * kLengthStride;

        // The selection, then the players, then the enemies as they first appear.
        const std::vector<EntityId> selection = m_playback.selection();
        std::vector<std::tuple<bool, bool, int, EntityId>> order;
        for (const EntityId entity : run.world().entities.ids()) {
            const Track& track = run.history().trackOf(entity);
            const bool isSelected = std::ranges::count(selection, entity) > 0;
            if (!track.stretches.empty()
                && (isSelected || m_showsAll->isChecked()
                    || livesBetween(track, run.frame() - kNearFrames, run.frame() + kNearFrames)))
                order.emplace_back(!isSelected, run.world().entities[entity].kind != Kind::Player,
                                   track.stretches[0].frame, entity);
        }
        std::ranges::sort(order);
        m_rows.clear();
        for (const auto& entry : order)
            std::ranges::copy(lanesOf(run.history(), std::get<3>(entry), !std::get<0>(entry)),
                              std::back_inserter(m_rows));
        m_revision = m_playback.revision();

        const int fitting = std::max(1, (viewport()->height() - kTracksTop) / kTrackHeight);
        verticalScrollBar()->setPageStep(fitting);
        verticalScrollBar()->setRange(0, std::max(0, m_rows.count() - fitting));
        if (std::exchange(m_selection, selection) != selection)
            verticalScrollBar()->setValue(0);
        QScrollBar& across = *horizontalScrollBar();
        across.setPageStep(shownFrames());
        across.setSingleStep(std::max(1, shownFrames() / 20));
        across.setRange(m_first, m_end - shownFrames());
        if (std::exchange(m_frame, run.frame()) != run.frame()
            && (m_frame < across.value() || m_frame >= across.value() + shownFrames()))
            across.setValue(m_frame - shownFrames() / 8);
    }

    /// Null while the rows are those of another run.
    const Timeline* shownRun() const { return m_playback.revision() == m_revision ? m_playback.run() : nullptr; }

    void repaintPicture()
    {
        const Timeline* run = shownRun();
        if (!run || viewport()->size().isEmpty())
            return;
        const World& world = run->world();
        m_picture = QPixmap(viewport()->size() * devicePixelRatioF());
        m_picture.setDevicePixelRatio(devicePixelRatioF());
        m_picture.fill(toQColor(theme::kPanel));
        QPainter painter(&m_picture);
        painter.setFont(font());
        const QRect strip(kNamesWidth, 0, viewport()->width() - kNamesWidth, viewport()->height());
        painter.fillRect(strip.adjusted(0, kRulerHeight, 0, 0), toQColor(theme::kField));
        const auto label = [&](int top, int height, const QString& text, Colour colour) {
            painter.setPen(toQColor(colour));
            painter.drawText(QRect(8, top, kNamesWidth, height), Qt::AlignVCenter,
                             fontMetrics().elidedText(text, Qt::ElideMiddle, kNamesWidth - 12));
        };
        const int live = run->state().enemies.count();
        const int budget = world.settings().liveBudget;
        label(kRulerHeight, kLiveHeight, QString("%1 live, budget %2").arg(live).arg(budget),
              live > budget ? theme::kBad : theme::kDimText);

        ById<EntityId, QRect> rows;
        rows.setCount(world.entities.count());
        for (int top = kTracksTop; top < strip.height() && entityAt(top) != kNone; top += kTrackHeight) {
            if (const Lane lane = laneAt(top); lane.shows != Lane::Shows::Track) {
                label(top, kTrackHeight, "   " + lane.title(), theme::kDimText);
                lane.paintBars(painter, {strip.left(), top, strip.width(), kTrackHeight}, tracks(), world,
                               run->history());
                continue;
            }
            const EntityId entity = entityAt(top);
            const bool isSelected = std::ranges::count(m_selection, entity) > 0;
            rows[entity] = QRect(strip.left(), top, strip.width(), kTrackHeight);
            label(top, kTrackHeight, toQString(world.nameOf(entity)),
                  isSelected ? theme::kSelected : (run->state().bodyOf(entity) ? theme::kText : theme::kDimText));
            tracks().paintSpans(painter, rows[entity], world, run->history(), entity);
        }
        painter.setClipRect(strip);
        tracks().paintRuler(painter, {strip.left(), 0, strip.width(), kRulerHeight});
        tracks().paintLiveCount(painter, {strip.left(), kRulerHeight, strip.width(), kLiveHeight}, run->history(),
                                budget);
        tracks().paintEvents(painter, rows, world, run->history());
        // Once the designer has added steps, the run is meant to go its own way.
        if (const std::optional<int> parts = run->partsAt(); parts && run->scenario().steps.empty())
            paintFlag(painter, *parts, kRulerHeight + 2, QString("parts from the game at %1").arg(*parts), theme::kBad);
        else if (const std::optional<int> differs = m_playback.firstDifference())
            paintFlag(painter, *differs, kRulerHeight + 2, QString("differs from %1").arg(*differs), theme::kWarning);
        viewport()->update();
    }

    void paintFlag(QPainter& painter, int frame, int top, const QString& text, Colour colour) const
    {
        const int x = static_cast<int>(tracks().xOf(frame + 0.5));
        QRect flag(x, top, fontMetrics().horizontalAdvance(text) + 8, kRulerHeight - 4);
        if (flag.right() > viewport()->width())
            flag.moveRight(x);
        painter.fillRect(x, top, 1, viewport()->height(), toQColor(colour));
        painter.fillRect(flag, toQColor(colour));
        painter.setPen(toQColor(theme::kWindow));
        painter.drawText(flag, Qt::AlignCenter, text);
    }

    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(viewport());
        painter.drawPixmap(0, 0, m_picture);
        painter.setClipRect(viewport()->rect().adjusted(kNamesWidth, 0, 0, 0));
        const int frame = m_playback.frame();
        const int tenths = frame * 10 / kFramesPerSecond;
        paintFlag(painter, frame, 2,
                  toQString(fmt::format("{}:{:02}.{} · frame {}", tenths / 600, tenths / 10 % 60, tenths % 10, frame)),
                  theme::kText);
    }

    void resizeEvent(QResizeEvent*) override { rebuild(); }
    void scrollContentsBy(int, int) override { repaintPicture(); }

    void toggleSelected(EntityId entity)
    {
        if (entity == kNone || !shownRun())
            return;
        std::vector<int> selection = m_playback.document.selection();
        const int index = m_playback.document.indexOf(shownRun()->world().nameOf(entity));
        if (std::erase(selection, index) == 0)
            selection.push_back(index);
        m_playback.document.select(selection);
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        if (event->button() != Qt::LeftButton)
            return;
        if (event->pos().x() < kNamesWidth && event->modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier))
            return toggleSelected(entityAt(event->pos().y()));
        if (event->pos().x() < kNamesWidth)
            return m_playback.select(entityAt(event->pos().y()));
        m_isScrubbing = true;
        m_playback.pause();
        mouseMoveEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        if (m_isScrubbing)
            m_playback.seek(std::min(static_cast<int>(tracks().frameAt(event->position().x())), m_end - 1));
    }

    void mouseReleaseEvent(QMouseEvent*) override
    {
        m_isScrubbing = false;
        rebuild();
    }

    void wheelEvent(QWheelEvent* event) override
    {
        constexpr int kFewestFrames = 30;
        const bool zooms = event->modifiers().testFlag(Qt::ControlModifier) || event->position().y() < kTracksTop;
        if (!zooms)
            return QAbstractScrollArea::wheelEvent(event);
        const double held = tracks().frameAt(event->position().x());
        m_zoom =
            std::max(kFewestFrames, static_cast<int>(shownFrames() * std::pow(0.7, event->angleDelta().y() / 120.0)));
        if (m_zoom >= length())
            m_zoom = 0;
        rebuild();
        horizontalScrollBar()->setValue(horizontalScrollBar()->value()
                                        + qRound(held - tracks().frameAt(event->position().x())));
    }

    bool viewportEvent(QEvent* event) override
    {
        if (event->type() != QEvent::ToolTip || !shownRun())
            return QAbstractScrollArea::viewportEvent(event);
        constexpr int kNearPixels = 5;
        constexpr qsizetype kMostLines = 8;
        const auto& help = *static_cast<QHelpEvent*>(event);
        const World& world = shownRun()->world();
        QStringList lines;
        for (const Event& nearby :
             shownRun()->history().eventsBetween(static_cast<int>(tracks().frameAt(help.x() - kNearPixels)),
                                                 static_cast<int>(tracks().frameAt(help.x() + kNearPixels)))) {
            if (nearby.who == entityAt(help.y()) && lines.size() < kMostLines)
                lines << QString::number(nearby.frame) + "  "
                        + toQString(plainText(world, describeEvent(world, nearby)));
        }
        if (const Lane lane = laneAt(help.y()); lane.shows != Lane::Shows::Track) {
            lines =
                lane.describe(static_cast<int>(tracks().frameAt(help.x() - kNearPixels)),
                              static_cast<int>(tracks().frameAt(help.x() + kNearPixels)), world, shownRun()->history())
                    .mid(0, kMostLines);
        }
        if (help.x() < kNamesWidth)
            lines = QStringList{"Click a name for its attacks, staggers and moves. Ctrl adds another."};
        if (help.y() < kTracksTop)
            lines = QStringList{"Drag to scrub. The wheel zooms."};
        QToolTip::showText(help.globalPos(), plainTip(lines.join('\n')), viewport());
        return true;
    }

    Playback& m_playback;
    QCheckBox* m_showsAll;
    QPixmap m_picture;
    int m_revision = kNone; ///< Of the run that the rows are of.
    Array<Lane> m_rows;
    std::vector<EntityId> m_selection;
    int m_first = 0; ///< frame
    int m_end = 1; ///< The frame after the last that can be shown.
    int m_zoom = 0; ///< How many frames fill the width, or 0 for all.
    int m_frame = kNone;
    bool m_isScrubbing = false;
};

class TimelinePanel : public Panel {
public:
    explicit TimelinePanel(Playback& playback)
        : Panel(playback, Dock::Bottom, "Timeline", 10)
        , m_view(new TimelineView(playback))
    {
        makeLayout<QVBoxLayout>()->addWidget(m_view);
    }

private:
    QString refresh() override
    {
        m_view->rebuild();
        return m_playback.run() ? "" : "Press Space to play the scenario, or Y to be the player.";
    }

    TimelineView* m_view;
};

} // namespace

Panel* addTimelinePanel(Playback& playback)
{
    return new TimelinePanel(playback);
}

} // namespace garrison
