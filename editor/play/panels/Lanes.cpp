#include "editor/play/panels/Lanes.h"

#include "core/replay/explain/Wording.h"
#include "core/replay/overlays/Sketch.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QPainter>

#include <algorithm>

namespace garrison {

namespace {

const Array<Deed>& deedsIn(const Lane& lane, const History& history)
{
    const Deeds& deeds = history.trackOf(lane.entity).deeds;
    return lane.shows == Lane::Shows::Moves ? deeds.moves : deeds.actions;
}

/// As the overlays show the same thing.
Colour barColourOf(Deed::Sort sort)
{
    switch (sort) {
    case Deed::Sort::Aiming:
        return ink::kWarning.faded(0.62f);
    case Deed::Sort::Locked:
        return ink::kLocked.faded(0.75f);
    case Deed::Sort::Lasting:
        return ink::kArmor.faded(0.55f);
    case Deed::Sort::Recovering:
        return ink::kPass.faded(0.33f);
    case Deed::Sort::Staggered:
        return ink::kPoise.faded(0.6f);
    case Deed::Sort::GoingToSpot:
    case Deed::Sort::Dodging:
        return ink::kPath.faded(0.55f);
    case Deed::Sort::HoldingSpot:
        break;
    }
    return ink::kPath.faded(0.25f);
}

/// Whether the event is how one of the character's abilities ended, or an attack that takes no time.
bool isOutcomeOf(const Event& event, EntityId entity)
{
    return event.who == entity
        && (event.kind == EventKind::Landed || event.kind == EventKind::Missed || event.kind == EventKind::Interrupted
            || (event.kind == EventKind::Ability && event.ability == kNone));
}

void paintOutcome(QPainter& painter, QPointF at, EventKind kind)
{
    const bool isHit = kind != EventKind::Missed && kind != EventKind::Interrupted;
    painter.setPen(
        QPen(toQColor(isHit ? theme::kField : (kind == EventKind::Missed ? theme::kText : ink::kPoise)), 1.3));
    painter.setBrush(toQColor(isHit ? theme::kText : theme::kField));
    painter.drawEllipse(at, 3.4, 3.4);
}

/// At the left of `box`, clear of the dots at `marks`, or nowhere.
void paintBarName(QPainter& painter, const QRectF& box, const QString& name, const std::vector<double>& marks)
{
    constexpr double kClearance = 5; // pixels
    const double width = painter.fontMetrics().horizontalAdvance(name);
    double left = box.left() + 3;
    for (auto mark = std::ranges::lower_bound(marks, left - kClearance);
         mark != marks.end() && *mark < left + width + kClearance && left < box.right(); ++mark)
        left = *mark + kClearance;
    if (left + width <= box.right())
        painter.drawText(QRectF(left, box.top(), width + 1, box.height()), Qt::AlignVCenter, name);
}

} // namespace

Array<Lane> lanesOf(const History& history, EntityId entity, bool isChosen)
{
    Array<Lane> lanes{{entity}};
    if (isChosen)
        lanes.push_back({entity, Lane::Shows::Actions});
    if (isChosen && !history.trackOf(entity).deeds.moves.empty())
        lanes.push_back({entity, Lane::Shows::Moves});
    return lanes;
}

QString Lane::title() const
{
    return shows == Shows::Track ? "" : (shows == Shows::Actions ? "attacks, staggers" : "moves");
}

void Lane::paintBars(QPainter& painter, const QRect& row, const Tracks& tracks, const World& world,
                     const History& history) const
{
    const auto first = static_cast<int>(tracks.frameAt(row.left()));
    const auto last = static_cast<int>(tracks.frameAt(row.right() + 1));
    const std::span<const Deed> deeds = deedsBetween(deedsIn(*this, history), first, last);
    const auto boxOver = [&](int from, int to) {
        const double left = std::max<double>(tracks.xOf(from), row.left());
        return QRectF(left, row.top() + 1, std::max(1.0, tracks.xOf(to + 1) - left), row.height() - 2);
    };
    painter.save();
    painter.setClipRect(row);
    for (const Deed& deed : deeds)
        painter.fillRect(boxOver(deed.frame, deed.last), toQColor(barColourOf(deed.sort)));

    std::vector<double> marks;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Event& event : shows == Shows::Actions ? history.eventsBetween(first, last) : std::span<const Event>()) {
        const double x = tracks.xOf(event.frame);
        // In a long run they would only cover the bars, and each other.
        if (isOutcomeOf(event, entity) && (marks.empty() || x > marks.back() + 7))
            paintOutcome(painter, {marks.emplace_back(x), QRectF(row).center().y()}, event.kind);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);

    painter.setPen(toQColor(theme::kText));
    for (auto start = deeds.begin(); start != deeds.end();) {
        const auto end = std::find_if(start, deeds.end(), [&](const Deed& deed) {
            return deed.since != start->since || deed.ability != start->ability;
        });
        QRectF whole = boxOver(start->frame, std::prev(end)->last);
        if (whole.width() > 6)
            painter.fillRect(QRectF(whole.topLeft(), QSizeF(1, whole.height())), toQColor(theme::kField));
        // A name may run on into the gap after its bar.
        whole.setRight(end == deeds.end() ? row.right() : tracks.xOf(end->frame));
        paintBarName(painter, whole, toQString(start->nameIn(world)), marks);
        start = end;
    }
    painter.restore();
}

QStringList Lane::describe(int first, int last, const World& world, const History& history) const
{
    QStringList lines;
    for (const Deed& deed : deedsBetween(deedsIn(*this, history), first, last)) {
        lines << toQString(fmt::format("{} to {}  {}{}{}, {}", deed.frame, deed.last, deed.nameIn(world),
                                       deed.phase().empty() ? "" : ": ", deed.phase(),
                                       secondsText(deed.last - deed.frame + 1)));
    }
    for (const Event& event : history.eventsBetween(first, last)) {
        if (shows == Shows::Actions && isOutcomeOf(event, entity))
            lines << QString::number(event.frame) + "  " + toQString(plainText(world, describeEvent(world, event)));
    }
    return lines;
}

} // namespace garrison
