#include "editor/forms/TimingBar.h"

#include "editor/forms/Readings.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <utility>

namespace garrison {

namespace {

// pixels
constexpr int kBarLeft = 16;
constexpr int kBarTop = 8;
constexpr int kBarHeight = 18;
constexpr int kBarGrip = 7;

constexpr TimingBar::Mark kTimingMarks[] = {TimingBar::Mark::Lock, TimingBar::Mark::Hit, TimingBar::Mark::GuardEnds,
                                            TimingBar::Mark::Free};

bool fieldApplies(const Ability& ability, std::string_view field)
{
    return Ability::table().find(field)->applies(ability);
}

/// What follows a mark moves with it. The lock stays as long as it was, if it fits.
void moveMark(Ability& ability, TimingBar::Mark mark, double seconds, double step)
{
    const auto snapped = [step](double length) {
        return std::round(std::round(std::max(0.0, length) / step) * step * 100) / 100;
    };
    switch (mark) {
    case TimingBar::Mark::Lock:
        ability.aimLock = snapped(ability.windUp - seconds);
        break;
    case TimingBar::Mark::Hit:
        ability.windUp = snapped(seconds);
        break;
    case TimingBar::Mark::GuardEnds:
        ability.duration = snapped(seconds - ability.windUp);
        return;
    case TimingBar::Mark::Free:
        ability.recovery = snapped(seconds - TimingBar::timeOf(ability, TimingBar::Mark::GuardEnds));
        return;
    }
    ability.aimLock = std::min(ability.aimLock, ability.windUp);
}

} // namespace

TimingBar::TimingBar(const Readings* readings, std::function<void(const RecordEdit&)> commit)
    : m_readings(readings)
    , m_commit(std::move(commit))
{
    setObjectName("timing");
    setProperty(kShowsReadings, true);
    setFixedHeight(kBarTop + kBarHeight + 18);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setToolTip("Drag the arrow for the aim lock, the white mark for the hit, and the end for the recovery.\nWith Ctrl "
               "it moves by 0.01 s. Esc cancels.");
    QFont smaller = font();
    smaller.setPixelSize(11);
    setFont(smaller);
}

double TimingBar::timeOf(const Ability& ability, Mark mark)
{
    if (mark == Mark::Lock && fieldApplies(ability, "aim_lock"))
        return std::max(0.0, ability.windUp - ability.aimLock);
    return ability.windUp + (mark >= Mark::GuardEnds && fieldApplies(ability, "duration") ? ability.duration : 0)
        + (mark == Mark::Free ? ability.recovery : 0);
}

bool TimingBar::has(Mark mark) const
{
    return mark == Mark::Hit || mark == Mark::Free
        || fieldApplies(m_ability, mark == Mark::Lock ? "aim_lock" : "duration");
}

double TimingBar::pixelsForASecond() const
{
    return std::max(1, width() - kBarLeft - kBarGrip) / m_span;
}

double TimingBar::xOf(double seconds) const
{
    return kBarLeft + seconds * pixelsForASecond();
}

QPoint TimingBar::placeOf(Mark mark) const
{
    return {qRound(xOf(timeOf(m_ability, mark))), mark == Mark::Lock ? kBarTop / 2 : kBarTop + kBarHeight / 2};
}

/// Marks that coincide are told apart by height for the lock, and by side for the rest.
std::optional<TimingBar::Mark> TimingBar::markAt(QPoint place) const
{
    std::optional<Mark> nearest;
    int least = 0;
    for (const Mark mark : kTimingMarks) {
        const QPoint offset = place - placeOf(mark);
        const int distance = offset.manhattanLength();
        if (has(mark) && std::abs(offset.x()) <= kBarGrip
            && (!nearest || distance < least || (distance == least && offset.x() > 0))) {
            nearest = mark;
            least = distance;
        }
    }
    return nearest;
}

void TimingBar::display(const Record& record, double longest)
{
    m_ability = static_cast<const Ability&>(record);
    // There is always room to drag the longest on.
    m_span = std::ceil(std::max(1.0, longest * 1.15) * 2) / 2;
    m_drag.reset();
    update();
}

void TimingBar::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<Mark> mark = markAt(event->pos()); mark && event->button() == Qt::LeftButton)
        m_drag = Drag{*mark, m_ability, event->pos().x()};
}

void TimingBar::mouseMoveEvent(QMouseEvent* event)
{
    m_hovered = m_drag ? m_drag->mark : markAt(event->pos());
    setCursor(m_hovered ? Qt::SizeHorCursor : Qt::ArrowCursor);
    if (m_drag) {
        m_ability = m_drag->before;
        if (const int moved = event->pos().x() - m_drag->fromX; moved != 0)
            moveMark(m_ability, m_drag->mark, timeOf(m_ability, m_drag->mark) + moved / pixelsForASecond(),
                     event->modifiers().testFlag(Qt::ControlModifier) ? 0.01 : 0.05);
    }
    update();
}

void TimingBar::mouseReleaseEvent(QMouseEvent*)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (!drag || drag->before == m_ability)
        return;
    m_commit([dragged = std::exchange(m_ability, drag->before)](Record& record) {
        static_cast<Ability&>(record) = dragged;
    });
    update();
}

void TimingBar::keyPressEvent(QKeyEvent* event)
{
    if (!m_drag || event->key() != Qt::Key_Escape)
        return event->ignore();
    m_ability = m_drag->before;
    m_drag.reset();
    update();
}

void TimingBar::leaveEvent(QEvent*)
{
    m_hovered.reset();
    update();
}

void TimingBar::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto stretch = [&](double from, double to) {
        return QRectF(QPointF(xOf(from), kBarTop), QPointF(xOf(to), kBarTop + kBarHeight));
    };
    painter.fillRect(stretch(0, m_span), toQColor(theme::kField));

    struct Part {
        Mark end;
        Colour colour;
        const char* word;
    };
    constexpr Part kParts[] = {{Mark::Lock, theme::kWarning, "wind-up"},
                               {Mark::Hit, theme::kBad, "lock"},
                               {Mark::GuardEnds, theme::kAccent, "guard"},
                               {Mark::Free, theme::kGood, "recovery"}};
    double from = 0;
    double captionX = kBarLeft;
    const auto caption = [&](const QString& text, Colour colour) {
        painter.setPen(toQColor(colour));
        painter.drawText(QPointF(captionX, height() - 4), text);
        captionX += fontMetrics().horizontalAdvance(text) + 10;
    };
    for (const Part& part : kParts) {
        const double to = timeOf(m_ability, part.end);
        painter.fillRect(stretch(from, to), toQColor(part.colour.faded(0.6f)));
        if (const double seconds = part.end == Mark::Lock ? m_ability.windUp : to - from; seconds > 0)
            caption(QString("%1 %2 s").arg(part.word).arg(seconds), part.colour);
        from = to;
    }
    caption(QString("cooldown %1 s").arg(m_ability.cooldown), theme::kDimText);

    painter.setPen(Qt::NoPen);
    for (const Mark mark : kTimingMarks) {
        const QPointF at = placeOf(mark);
        painter.setBrush(
            toQColor(mark == m_hovered ? theme::kSelected : (mark == Mark::Hit ? Colour() : theme::kDimText)));
        if (has(mark) && mark == Mark::Lock)
            painter.drawPolygon(QPolygonF({at + QPointF(-5, -4), at + QPointF(5, -4), at + QPointF(0, 4)}));
        else if (has(mark))
            painter.drawRoundedRect(
                QRectF(at.x() - (mark == Mark::Hit ? 2 : 0), kBarTop, mark == Mark::Hit ? 3 : 4, kBarHeight), 1, 1);
    }
    if (const std::optional<double> seconds = m_readings ? m_readings->secondsInto(m_ability.name) : std::nullopt) {
        painter.setBrush(toQColor(theme::kText));
        painter.drawEllipse(QPointF(xOf(*seconds), kBarTop + kBarHeight / 2.0), 4, 4);
    }
}

} // namespace garrison
