#pragma once

#include "core/replay/History.h"

#include <QRect>

class QPainter;

namespace garrison {

/// Paints a run's past along a strip of pixels.
class Tracks {
public:
    /// The frames from `first` up to `end` lie between the pixels `left` and `right`.
    Tracks(double first, double end, int left, int right);

    double xOf(double frame) const { return m_left + (frame - m_first) * m_scale; }
    double frameAt(double x) const { return m_first + (x - m_left) / m_scale; }

    void paintRuler(QPainter& painter, const QRect& row) const;
    void paintLiveCount(QPainter& painter, const QRect& row, const History& history, int budget) const;
    /// While it lived, whom it targeted, and when it was stuck.
    void paintSpans(QPainter& painter, const QRect& row, const World& world, const History& history,
                    EntityId entity) const;
    /// Spawns, hits, thresholds and deaths, and where there is room, how the fight went. `rows` has each entity's row,
    /// or a null one.
    void paintEvents(QPainter& painter, const ById<EntityId, QRect>& rows, const World& world,
                     const History& history) const;

private:
    /// An ability's wind-up and its outcome, a stagger, a move, or a turn in a search. False for any other event.
    bool paintDetail(QPainter& painter, const QRect& row, const World& world, const Event& event) const;

    double m_first;
    double m_end;
    int m_left;
    double m_scale; ///< pixels a frame
};

} // namespace garrison
