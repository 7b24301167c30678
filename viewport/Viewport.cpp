#include "viewport/Viewport.h"

#include "viewport/Annotations.h"
#include "viewport/CameraControls.h"
#include "viewport/QtTypes.h"
#include "viewport/render/Renderer.h"

#include <QKeyEvent>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLPaintDevice>
#include <QPainter>

#include <algorithm>
#include <utility>

namespace garrison {

static Pointer pointerOf(const QMouseEvent* event)
{
    return {toVec2(event->position()), event->modifiers()};
}

Viewport::Viewport(QWidget* parent)
    : QOpenGLWidget(parent)
    , m_controls(std::make_unique<CameraControls>(*this))
    , m_annotations(std::make_unique<Annotations>())
{
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMinimumSize(320, 200);
    m_moving.setSingleShot(true);
    m_moving.setInterval(300);
    connect(&m_moving, &QTimer::timeout, this, [this] {
        if (m_controls->isSteering())
            m_moving.start();
        else if (std::exchange(m_isRough, false))
            update();
    });
}

Viewport::~Viewport()
{
    if (context())
        context()->disconnect(this);
    releaseGraphics();
}

bool Viewport::prepareOpenGl()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setStencilBufferSize(8);
    QOffscreenSurface surface;
    surface.setFormat(format);
    surface.create();
    QOpenGLContext probe;
    probe.setFormat(format);
    if (!probe.create() || !probe.makeCurrent(&surface) || probe.format().version() < qMakePair(3, 3))
        return false;
    // Multisampling doubles the frame time without a GPU.
    const QByteArray device = reinterpret_cast<const char*>(probe.functions()->glGetString(GL_RENDERER));
    if (!device.contains("llvmpipe") && !device.contains("softpipe") && !device.contains("Basic Render"))
        format.setSamples(4);
    QSurfaceFormat::setDefaultFormat(format);
    return true;
}

void Viewport::setLevelView(LevelView view)
{
    if (view.level != m_view.level && view.paint == m_view.paint)
        view.paint = nullptr;
    if (view.level == m_view.level)
        view.standIns = m_view.standIns;
    else if (view.level)
        view.standIns = std::make_shared<const Array<std::uint8_t>>(standInsOf(view.level->mesh));
    if (view == m_view)
        return;
    m_view = std::move(view);
    m_camera.scene = m_view.level ? m_view.level->bounds : Bounds();
    m_hasMoved = true;
    update();
    emit levelViewChanged();
}

void Viewport::setCamera(Camera camera)
{
    camera.pixels = m_camera.pixels;
    camera.scene = m_camera.scene;
    if (camera == m_camera)
        return;
    m_camera = camera;
    m_hasMoved = true;
    update();
    emit cameraChanged();
}

void Viewport::frame(const Bounds& bounds)
{
    Camera camera = m_camera;
    camera.frame(bounds);
    setCamera(camera);
}

void Viewport::frameLevel()
{
    if (!m_view.level)
        return;
    // The mesh still has the vertices of what was left out.
    const Level& level = *m_view.level;
    Array<Vec3> points = level.mesh.vertices;
    std::erase_if(points, [&](Vec3 point) {
        return level.bounds.isEmpty() || glm::clamp(point, level.bounds.min, level.bounds.max) != point;
    });
    Camera camera = m_camera;
    camera.frame(points);
    setCamera(camera);
}

void Viewport::setLayer(const std::string& name, Layer layer)
{
    m_layers[name] = std::make_shared<CulledLayer>(std::move(layer));
    if (!m_isAboutToPaint)
        update();
}

void Viewport::removeLayer(const std::string& name)
{
    if (m_layers.erase(name) > 0)
        update();
}

void Viewport::showOnly(const std::string& prefix)
{
    if (std::exchange(m_shownPrefix, prefix) != prefix)
        update();
}

const Layer* Viewport::layer(const std::string& name) const
{
    const auto found = m_layers.find(name);
    return found == m_layers.end() ? nullptr : &found->second->whole;
}

std::vector<std::shared_ptr<const CulledLayer>> Viewport::layers() const
{
    std::vector<std::shared_ptr<const CulledLayer>> all;
    all.reserve(m_layers.size());
    for (const auto& [name, layer] : m_layers) {
        if (!name.starts_with(m_shownPrefix))
            continue;
        layer->cullFor(m_camera);
        all.push_back(layer);
    }
    return all;
}

void Viewport::setHint(const QString& text)
{
    if (std::exchange(m_hint, text) != text)
        update();
}

void Viewport::setRubberBand(const QRectF& band)
{
    m_band = band;
    update();
}

const std::vector<QRectF>& Viewport::labelBoxes() const
{
    return m_annotations->labelBoxes();
}

std::optional<SurfacePoint> Viewport::surfaceAt(Vec2 pixel) const
{
    return m_view.firstHit(m_camera.rayThrough(pixel));
}

std::string Viewport::nameAt(Vec2 pixel) const
{
    const auto all = layers();
    if (const Badge* badge = badgeAt(pixel, all, m_camera, m_view))
        return badge->name;

    const Ray ray = m_camera.rayThrough(pixel);
    const auto wall = m_view.firstHit(ray);
    float nearest = wall ? glm::distance(ray.from, wall->position) / glm::distance(ray.from, ray.to) : 1;
    std::string name;
    std::map<const Mesh*, Bounds> boundsOf;
    for (const auto& layer : all) {
        layer->models.forEach([&](const ModelInstance& model) {
            if (model.name.empty() || !model.mesh || model.position.y > m_view.cutHeight)
                return;
            const auto [known, isNew] = boundsOf.try_emplace(model.mesh.get());
            if (isNew)
                known->second = model.mesh->bounds();
            const Bounds& bounds = known->second;
            const Vec2 facing = facingOf(model.yaw);
            const Vec3 base = turned(atHeight(flat(bounds.centre()), bounds.min.y) * model.scale, facing);
            const auto entry = Box{model.position + base, bounds.size() * model.scale, facing}.entry(ray.from, ray.to);
            if (entry && *entry > 0 && *entry < nearest) {
                nearest = *entry;
                name = model.name;
            }
        });
    }
    return name;
}

void Viewport::initializeGL()
{
    // Qt makes a new context when the widget moves to another window.
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::releaseGraphics);
    m_renderer = std::make_unique<Renderer>();
}

void Viewport::releaseGraphics()
{
    if (!m_renderer)
        return;
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

void Viewport::paintGL()
{
    m_isAboutToPaint = true;
    emit aboutToPaint();
    m_isAboutToPaint = false;
    const auto all = layers();
    if (std::exchange(m_hasMoved, false)) {
        m_isRough = m_moving.isActive() || m_controls->isSteering();
        m_moving.start();
    }
    m_renderer->draw(m_camera, m_view, all, static_cast<float>(devicePixelRatioF()), m_isRough);
    // Not on the widget, whose painters QWidget::grab() diverts.
    QOpenGLPaintDevice device(size() * devicePixelRatioF());
    device.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&device);
    m_annotations->paint(painter, all, m_camera, m_view);
    m_annotations->paintFurniture(painter, m_camera, m_hint, m_band);
    m_submitted = std::exchange(tally(), {});
}

void Viewport::resizeEvent(QResizeEvent* event)
{
    m_camera.pixels = glm::max(Vec2(width(), height()), Vec2(1));
    m_hasMoved = true;
    QOpenGLWidget::resizeEvent(event);
    emit cameraChanged();
}

void Viewport::addInputHandler(InputHandler* handler)
{
    std::erase(m_handlers, handler);
    m_handlers.insert(m_handlers.begin(), handler);
}

void Viewport::removeInputHandler(InputHandler* handler)
{
    std::erase(m_handlers, handler);
    if (m_dragger == handler)
        m_dragger = nullptr;
}

InputHandler* Viewport::offer(const std::function<bool(InputHandler&)>& takes) const
{
    // A handler may add or remove handlers while it is asked.
    const auto present = [&](InputHandler* handler) { return std::ranges::count(m_handlers, handler) > 0; };
    for (InputHandler* handler : std::vector(m_handlers)) {
        if (present(handler) && takes(*handler))
            return handler;
    }
    return nullptr;
}

void Viewport::cancelDrag()
{
    if (InputHandler* dragger = std::exchange(m_dragger, nullptr))
        dragger->cancel();
}

bool Viewport::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) {
        auto* key = static_cast<QKeyEvent*>(event);
        // No command may run in the middle of a drag.
        if (m_dragger || m_controls->wantsKey(*key) || offer([&](InputHandler& h) { return h.wantsKey(*key); })) {
            // QWidget would spend Tab on moving the focus.
            if (event->type() == QEvent::KeyPress)
                keyPressEvent(key);
            event->accept();
            return true;
        }
    }
    return QOpenGLWidget::event(event);
}

void Viewport::mousePressEvent(QMouseEvent* event)
{
    if (m_dragger)
        return;
    if (event->buttons() == Qt::LeftButton) {
        InputHandler* taker = offer([&](InputHandler& handler) { return handler.press(pointerOf(event)); });
        m_dragger = std::ranges::count(m_handlers, taker) > 0 ? taker : nullptr;
        if (taker)
            return;
    }
    m_controls->press(*event);
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || !offer([&](InputHandler& h) { return h.doubleClick(pointerOf(event)); }))
        mousePressEvent(event);
}

void Viewport::mouseMoveEvent(QMouseEvent* event)
{
    if (m_dragger)
        m_dragger->drag(pointerOf(event));
    else if (!m_controls->move(*event))
        offer([&](InputHandler& handler) { return handler.hover(pointerOf(event)); });
}

void Viewport::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && m_dragger)
        std::exchange(m_dragger, nullptr)->release(pointerOf(event));
    else if (m_controls->release(*event) && event->button() == Qt::RightButton)
        emit menuRequested(event->position().toPoint());
}

void Viewport::wheelEvent(QWheelEvent* event)
{
    m_controls->wheel(*event);
}

void Viewport::keyPressEvent(QKeyEvent* event)
{
    if (m_dragger) {
        if (event->key() == Qt::Key_Escape)
            cancelDrag();
    } else if (m_controls->wantsKey(*event)) {
        m_controls->setKeyDown(*event, true);
    } else if (InputHandler* handler = offer([&](InputHandler& h) { return h.wantsKey(*event); })) {
        handler->keyPress(*event);
    } else {
        event->ignore();
    }
}

void Viewport::keyReleaseEvent(QKeyEvent* event)
{
    m_controls->setKeyDown(*event, false);
    offer([&](InputHandler& handler) { return handler.keyRelease(*event), false; });
}

void Viewport::focusOutEvent(QFocusEvent* event)
{
    cancelDrag();
    m_controls->stop();
    offer([](InputHandler& handler) { return handler.focusLost(), false; });
    QOpenGLWidget::focusOutEvent(event);
}

void Viewport::leaveEvent(QEvent*)
{
    offer([](InputHandler& handler) { return handler.leave(), false; });
}

} // namespace garrison
