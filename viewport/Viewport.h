#pragma once

#include "viewport/Camera.h"
#include "viewport/InputHandler.h"
#include "viewport/Layer.h"
#include "viewport/LevelView.h"
#include "viewport/Submitted.h"

#include <QOpenGLWidget>
#include <QTimer>

#include <map>

namespace garrison {

class Annotations;
class CameraControls;
class CulledLayer;
class Renderer;

/// Shows a level with named layers over it, and draws only when something has changed.
class Viewport : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit Viewport(QWidget* parent = nullptr);
    ~Viewport() override;

    /// Whether this display can give the OpenGL 3.3 context that a viewport needs. Call it before making one.
    static bool prepareOpenGl();

    const LevelView& levelView() const { return m_view; }
    void setLevelView(LevelView view);
    const Camera& camera() const { return m_camera; }
    /// Keeps the present size and depth range.
    void setCamera(Camera camera);
    void frame(const Bounds& bounds);
    /// Fills the view with the level.
    void frameLevel();
    /// Whether the last picture was a quick one, drawn on the move, which a smooth one is about to replace.
    bool isRough() const { return m_isRough; }

    /// Replaces the layer of this name. Layers are drawn in the order of their names.
    void setLayer(const std::string& name, Layer layer);
    void removeLayer(const std::string& name);
    /// Draws and picks only the layers whose names start so. Empty for all.
    void showOnly(const std::string& prefix);
    /// Null if there is none.
    const Layer* layer(const std::string& name) const;
    /// One line at the foot of the view that says what a click will do.
    void setHint(const QString& text);
    /// Outlines a box on screen, or nothing if it is null.
    void setRubberBand(const QRectF& band);

    /// Where the last picture had its labels.
    const std::vector<QRectF>& labelBoxes() const;
    /// For the last picture. The level counts only if it had to be drawn again.
    const Submitted& submitted() const { return m_submitted; }

    std::optional<SurfacePoint> surfaceAt(Vec2 pixel) const;
    /// The name of the badge or, failing that, the nearest model at a pixel. Empty if there is none.
    std::string nameAt(Vec2 pixel) const;

    void addInputHandler(InputHandler* handler);
    void removeInputHandler(InputHandler* handler);
    /// Ends the drag in progress as Esc does.
    void cancelDrag();

signals:
    void cameraChanged();
    void levelViewChanged();
    /// A layer that is set in answer is part of this picture, so one that depends on the camera never lags behind it.
    void aboutToPaint();
    /// The right button was clicked without looking round.
    void menuRequested(QPoint pixel);

protected:
    void initializeGL() override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// The newest handler for which `takes` is true.
    InputHandler* offer(const std::function<bool(InputHandler&)>& takes) const;
    /// Those that are shown, culled for the camera.
    std::vector<std::shared_ptr<const CulledLayer>> layers() const;
    void releaseGraphics();

    Camera m_camera;
    LevelView m_view;
    std::map<std::string, std::shared_ptr<CulledLayer>> m_layers;
    std::string m_shownPrefix;
    std::vector<InputHandler*> m_handlers;
    InputHandler* m_dragger = nullptr;
    QString m_hint;
    QRectF m_band;
    Submitted m_submitted;
    bool m_hasMoved = false; ///< Since the last picture.
    bool m_isRough = false;
    bool m_isAboutToPaint = false;
    QTimer m_moving;
    std::unique_ptr<CameraControls> m_controls;
    std::unique_ptr<Annotations> m_annotations;
    std::unique_ptr<Renderer> m_renderer;
};

} // namespace garrison
