#pragma once

#include "core/layout/Consideration.h"

#include <QWidget>

namespace garrison {

/// Plots a consideration's factor against what it measures.
class CurvePreview : public QWidget {
public:
    CurvePreview();

    void display(const Consideration& consideration);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Consideration m_consideration;
};

} // namespace garrison
