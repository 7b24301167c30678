#pragma once

#include "editor/play/panels/Tracks.h"

#include <QStringList>

namespace garrison {

/// A row of the timeline: a character's track or, below that, its deeds of one sort as bars.
struct Lane {
    enum class Shows { Track, Actions, Moves };

    EntityId entity;
    Shows shows = Shows::Track;

    /// Empty for a track.
    QString title() const;
    void paintBars(QPainter& painter, const QRect& row, const Tracks& tracks, const World& world,
                   const History& history) const;
    /// A line for each bar in these frames, both included.
    QStringList describe(int first, int last, const World& world, const History& history) const;
};

/// A character's track and, if it is chosen, a lane for its attacks and staggers and one for any moves.
Array<Lane> lanesOf(const History& history, EntityId entity, bool isChosen);

} // namespace garrison
