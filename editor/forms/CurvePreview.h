#pragma once

#include "editor/forms/Readings.h"

#include <QWidget>

namespace garrison {

/// Plots a consideration's factor against what it measures, with the present value on it.
class CurvePreview : public QWidget {
public:
    /// `readings` may be null. A small one has no axes.
    CurvePreview(const Readings* readings, bool isSmall);

    void display(const Consideration& consideration, const std::string& owner = {}, const QString& prefix = {});
    std::optional<double> present() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Readings* m_readings;
    bool m_isSmall;
    Consideration m_consideration;
    std::string m_owner;
    QString m_title;
};

} // namespace garrison
