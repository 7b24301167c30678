#pragma once

#include "core/analysis/reports/Report.h"

#include <QWidget>

namespace garrison {

/// The key to a heat map, in the top right corner of the viewport, with the value under the pointer.
class HeatLegend : public QWidget {
public:
    explicit HeatLegend(QWidget* viewport);

    void showMap(const HeatMap& map, bool isStale);
    /// NaN for none.
    void setReading(float value);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QString m_title;
    Array<HeatMap::Stop> m_stops;
    QString m_reading;
};

} // namespace garrison
