#pragma once

#include "core/layout/EnemyType.h"
#include "editor/forms/Glances.h"

namespace garrison {

/// An ability's course in time, whose marks can be dragged. A drag is one edit, made as it ends.
class TimingBar : public Glance {
public:
    enum class Mark { Lock, Hit, GuardEnds, Free };

    TimingBar(const Readings* readings, std::function<void(const RecordEdit&)> commit);

    /// Seconds from the ability's start.
    static double timeOf(const Ability& ability, Mark mark);
    /// Where its handle is.
    QPoint placeOf(Mark mark) const;
    double pixelsForASecond() const;

    void display(const Record& record, double longest) override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    bool has(Mark mark) const;
    std::optional<Mark> markAt(QPoint place) const;
    double xOf(double seconds) const;

    const Readings* m_readings;
    std::function<void(const RecordEdit&)> m_commit;
    Ability m_ability;
    double m_span = 1; ///< Seconds, across its width.
    std::optional<Mark> m_hovered;

    struct Drag {
        Mark mark;
        Ability before;
        int fromX;
    };
    std::optional<Drag> m_drag;
};

} // namespace garrison
