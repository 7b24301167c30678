#include "editor/workbench/Portrait.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace garrison {

QIcon portraitOf(const Mesh& mesh)
{
    constexpr int kSide = 128; // pixels, which scaling down smooths
    constexpr float kShare = 0.52f; // of the model's height
    const Bounds bounds = mesh.bounds();
    const float scale = kSide / std::max(0.01f, bounds.size().y * kShare);
    const auto seen = [](Vec3 point) { return turned(point, facingOf(20)); };

    Array<int> triangles = mesh.trianglesWhere(&MeshPart::visible);
    std::ranges::sort(triangles, {}, [&](int triangle) {
        return seen(mesh.corner(triangle, 0) + mesh.corner(triangle, 1) + mesh.corner(triangle, 2)).z;
    });

    QImage image(kSide, kSide, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    QPainterPath frame;
    frame.addRoundedRect(image.rect(), kSide / 5.0, kSide / 5.0);
    painter.setClipPath(frame);
    painter.fillRect(image.rect(), QColor(0x3a404c));
    painter.setPen(Qt::NoPen);
    for (const int triangle : triangles) {
        const Vec3 normal = seen(mesh.areaNormal(triangle));
        if (normal.z <= 0)
            continue;
        const float light = 0.7f + 0.45f * glm::dot(glm::normalize(normal), Vec3(-0.35f, 0.55f, 0.76f));
        const Vec3 colour = glm::clamp(glm::pow(mesh.partOf(triangle).colour, Vec3(1 / 2.2f)) * light, 0.0f, 1.0f);
        QPolygonF corners;
        for (int corner = 0; corner < 3; ++corner) {
            const Vec3 point = seen(mesh.corner(triangle, corner));
            corners << QPointF(kSide / 2.0f + point.x * scale, (bounds.max.y - point.y) * scale + 2);
        }
        painter.setBrush(QColor::fromRgbF(colour.x, colour.y, colour.z));
        painter.drawConvexPolygon(corners);
    }
    painter.end();
    return QPixmap::fromImage(image);
}

} // namespace garrison
