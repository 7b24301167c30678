#include "editor/definitions/Pages.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Tints.h"

namespace garrison {

EnemyPreview::EnemyPreview(Models& models)
    : m_models(models)
{
    setObjectName("preview");
    setHint("Alt + drag turns it");
    // The first enemy is framed before the preview has its size.
    connect(this, &QOpenGLWidget::resized, this, [this] { frame(m_framed); });
    connect(&models, &Models::loaded, this, &EnemyPreview::draw);
}

void EnemyPreview::display(const EnemyType& type)
{
    m_type = type;
    draw();
}

void EnemyPreview::draw()
{
    using Symbol = DrawList::Shape;
    const auto radius = static_cast<float>(m_type.radius);
    const auto height = static_cast<float>(m_type.height);
    Layer body{.models = {m_models.character(m_type)}, .behind = Behind::Faint};
    if (m_type.tint)
        body.models.front().tint = coatOf(colourOf(*m_type.tint), m_type);
    for (const float y : {0.0f, height})
        body.drawing.addRing({0, y, 0}, radius, theme::kDimText);

    Layer points{.behind = Behind::Shown};
    const auto mark = [&](Vec3 point, Symbol symbol, Colour colour, const std::string& text, int priority) {
        points.drawing.markers.push_back({point, symbol, colour});
        points.drawing.labels.push_back({point, text, colour, priority});
    };
    mark({0, m_type.eyeHeight, 0}, Symbol::Ring, theme::kAccent, "eye", 1);
    for (std::size_t i = 0; i < m_type.targetPoints.size(); ++i)
        mark(m_type.targetPoints[i], Symbol::Dot, theme::kSelected, fmt::format("target {}", i), 2);
    Bounds bounds{{-radius, 0, -radius}, {radius, height, radius}};
    if (const auto model = m_models.modelOf(m_type)) {
        bounds.add(model->mesh.bounds());
        for (const Socket& socket : model->sockets)
            mark(socket.position, Symbol::Diamond, theme::kGood, socket.name, 0);
    }
    setLayer("body", std::move(body));
    setLayer("points", std::move(points));

    if (bounds != m_framed) {
        m_framed = bounds;
        setCamera({.yaw = 215, .pitch = -12});
        frame(bounds);
    }
}

} // namespace garrison
