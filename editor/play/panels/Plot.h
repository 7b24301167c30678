#pragma once

#include "core/base/Array.h"
#include "core/base/DrawList.h"

#include <QWidget>

namespace garrison {

class Playback;

/// Values over some frames, with a key and the present frame marked. A click or a drag seeks.
class Plot : public QWidget {
public:
    struct Series {
        QString name;
        Colour colour;
        Array<float> values; ///< One a frame. Below 0 where there is none.
    };
    struct Data {
        QString title;
        int firstFrame = 0;
        int frames = 1;
        std::vector<Series> series;
        bool isStacked = false; ///< Bars, one series on another, rather than lines.
        float limit = 0; ///< If above 0, a line that values should stay under.
    };

    explicit Plot(Playback& playback);

    void display(Data data);
    const Data& shown() const { return m_data; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// Gives the height that it took.
    int paintKey(QPainter& painter) const;
    float highest() const;

    Playback& m_playback;
    Data m_data;
    std::pair<int, int> m_dragged; ///< The first frame and the count when the drag began, since seeking moves them.
};

} // namespace garrison
