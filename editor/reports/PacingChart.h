#pragma once

#include "core/analysis/playtest/Playtest.h"
#include "core/base/DrawList.h"

#include <QWidget>

namespace garrison {

/// A bot's run over time: enemies alive and fighting above, damage taken below, and the encounters along the top.
class PacingChart : public QWidget {
    Q_OBJECT

public:
    PacingChart();

    /// The run may be null.
    void setRun(std::shared_ptr<const BotRun> run, int liveBudget);
    int xOfFrame(int frame) const;

signals:
    void frameChosen(int frame);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRectF plot() const;
    double xOfSecond(double second) const;
    int frameAt(double x) const;
    void paintEncounters(QPainter& painter, const QRectF& area) const;
    void paintEnemies(QPainter& painter, const QRectF& area) const;
    void paintDamage(QPainter& painter, const QRectF& area) const;
    void paintClock(QPainter& painter) const;
    void paintKey(QPainter& painter) const;
    void paintSeries(QPainter& painter, const QRectF& area, double most,
                     const std::function<double(const Pace&)>& valueOf, Colour colour, float opacity) const;
    void paintScale(QPainter& painter, double y, double value) const;

    std::shared_ptr<const BotRun> m_run;
    int m_budget = 0;
    int m_hovered = kNone; ///< A second of the run.
};

} // namespace garrison
