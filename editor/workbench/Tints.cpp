#include "editor/workbench/Tints.h"

#include "core/base/Hash.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"
#include "viewport/Sprites.h"

#include <QGuiApplication>
#include <QPainter>
#include <QTextBoundaryFinder>

#include <algorithm>
#include <array>

namespace garrison {

constexpr std::array<std::uint32_t, 10> kTintColours{0xf0625a, 0xff9c40, 0xe6dc4e, 0x6fd65c, 0x35cfb0,
                                                     0x7c8cff, 0xb97cff, 0xf78fcf, 0xb98a5e, 0xe8eaf0};
static_assert(kTintColours.size() == static_cast<std::size_t>(Tint::White) + 1);

static std::size_t favouriteTintOf(const std::string& typeName)
{
    return Hash().add(typeName).value() % kTintColours.size();
}

Colour colourOf(Tint tint)
{
    return Colour::rgb(kTintColours[static_cast<std::size_t>(tint)]);
}

Tints::Tints(const World& world)
{
    std::array<int, kTintColours.size()> uses{};
    for (const auto& [name, type] : world.definitions.enemyTypes) {
        if (!type.tint)
            continue;
        m_tints[name] = *type.tint;
        uses[static_cast<std::size_t>(*type.tint)] += world.enemyTypesInPlay.contains(name) ? 1 : 0;
    }
    for (const std::string& name : world.enemyTypesInPlay) {
        if (m_tints.contains(name))
            continue;
        std::size_t tint = favouriteTintOf(name);
        while (uses[tint] > std::ranges::min(uses))
            tint = (tint + 1) % uses.size();
        ++uses[tint];
        m_tints[name] = static_cast<Tint>(tint);
    }
}

Colour Tints::of(const std::string& typeName) const
{
    const Tint* tint = findNamed(m_tints, typeName);
    return colourOf(tint ? *tint : static_cast<Tint>(favouriteTintOf(typeName)));
}

Colour coatOf(Colour colour, const EnemyType& type)
{
    return colour.faded(type.model.empty() ? 0.6f : (type.tint ? 0.4f : 0));
}

QPixmap typeToken(const std::string& typeName, Colour colour, bool isSelected, double scale)
{
    const QString name = toQString(typeName);
    const QString initial = name.left(QTextBoundaryFinder(QTextBoundaryFinder::Grapheme, name).toNextBoundary());
    const auto paint = [&](QPainter& painter, const QRectF& box) {
        painter.setBrush(toQColor(colour));
        painter.setPen(QPen(toQColor(isSelected ? theme::kSelected : theme::kWindow), isSelected ? 2.4 : 1.2));
        painter.drawEllipse(box.adjusted(1.5, 1.5, -1.5, -1.5));
        QFont font = QGuiApplication::font();
        font.setPixelSize(11);
        font.setBold(true);
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
        painter.setFont(font);
        painter.setPen(toQColor(theme::kWindow));
        painter.drawText(box, Qt::AlignCenter, initial.toUpper());
    };
    const double side = isSelected ? 24 : 20;
    return cachedSprite(
        QString("token %1 %2 ").arg(toQColor(colour).rgb()).arg(isSelected) + initial, scale,
        [side] { return QSizeF(side, side); }, paint);
}

} // namespace garrison
