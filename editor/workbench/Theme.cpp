#include "editor/workbench/Theme.h"

#include "core/base/EmbeddedFile.h"
#include "editor/workbench/FlatStyle.h"
#include "viewport/QtTypes.h"
#include "viewport/Sprites.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QIconEngine>
#include <QLabel>
#include <QPainter>
#include <QScrollBar>
#include <QSvgRenderer>
#include <QToolButton>

namespace garrison {

std::span<const EmbeddedFile> iconFiles();

namespace {

constexpr Colour kChosen = Colour::rgb(0x2f4a75);
constexpr Colour kDisabled = Colour::rgb(0x5a6170);

QString themeFile(const QString& name)
{
    for (const EmbeddedFile& file : iconFiles()) {
        if (toQString(file.name) == name)
            return toQString(file.text);
    }
    qWarning("There is no %s in resources/icons.", qPrintable(name));
    return {};
}

void paintSvg(QPainter& painter, const QString& name, Colour colour, const QRectF& box)
{
    QSvgRenderer(themeFile(name + ".svg").replace("currentColor", toQColor(colour).name()).toUtf8())
        .render(&painter, box);
}

class SvgIconEngine : public QIconEngine {
public:
    SvgIconEngine(QString name, Colour colour)
        : m_name(std::move(name))
        , m_colour(colour)
    {
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State) override
    {
        const Colour colour = mode == QIcon::Disabled ? kDisabled : m_colour;
        const int side = std::max(1, std::min(size.width(), size.height()));
        return cachedSprite(
            QString("icon %1 %2 %3").arg(m_name).arg(toQColor(colour).rgb()).arg(side), 1,
            [&] { return QSizeF(side, side); },
            [&](QPainter& painter, const QRectF& box) { paintSvg(painter, m_name, colour, box); });
    }
    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State state) override
    {
        painter->drawPixmap(box, pixmap(box.size() * painter->device()->devicePixelRatioF(), mode, state));
    }
    QSize actualSize(const QSize& size, QIcon::Mode, QIcon::State) override
    {
        return size.boundedTo(size.transposed());
    }
    QIconEngine* clone() const override { return new SvgIconEngine(m_name, m_colour); }

private:
    QString m_name;
    Colour m_colour;
};

QPalette darkPalette()
{
    using P = QPalette;
    QPalette palette(QColor(0x2c303a), toQColor(theme::kPanel));
    for (const auto role : {P::WindowText, P::Text, P::ButtonText, P::HighlightedText, P::ToolTipText}) {
        palette.setColor(role, toQColor(theme::kText));
        palette.setColor(P::Disabled, role, toQColor(kDisabled));
    }
    palette.setColor(P::Base, toQColor(theme::kField));
    palette.setColor(P::AlternateBase, QColor(0x252830));
    palette.setColor(P::Highlight, toQColor(kChosen).lighter(125));
    palette.setColor(P::Link, toQColor(theme::kAccent).lighter(115));
    palette.setColor(P::PlaceholderText, toQColor(theme::kDimText).darker(120));
    palette.setColor(P::Mid, toQColor(theme::kLine));
    return palette;
}

} // namespace

void applyTheme()
{
    QApplication::setStyle(new FlatStyle);
    QApplication::setPalette(darkPalette());
    QFont font = QApplication::font();
    font.setPointSizeF(std::min(font.pointSizeF(), 9.0));
    QApplication::setFont(font);
    QApplication::setWindowIcon(themeIcon("garrison"));

    using namespace theme;
    QString sheet = themeFile("theme.qss");
    for (const auto& [name, colour] : {std::pair{"@window", kWindow},
                                       {"@panel", kPanel},
                                       {"@field", kField},
                                       {"@line", kLine},
                                       {"@text", kText},
                                       {"@dim", kDimText},
                                       {"@accent", kAccent},
                                       {"@chosen", kChosen},
                                       {"@bad", kBad}})
        sheet.replace(name, toQColor(colour).name());
    qApp->setStyleSheet(sheet);
}

QIcon themeIcon(const QString& name, Colour colour)
{
    return name.isEmpty() ? QIcon() : QIcon(new SvgIconEngine(name, colour));
}

QIcon kindIcon(Kind kind)
{
    return themeIcon(toQString(infoOf(kind).name), infoOf(kind).colour);
}

QPixmap kindBadge(Kind kind, bool isSelected, bool isEnabled, double scale, const QString& iconName)
{
    const auto paint = [&](QPainter& painter, const QRectF& box) {
        const Colour colour = isEnabled ? infoOf(kind).colour : theme::kDimText;
        painter.setBrush(toQColor(isSelected ? colour : theme::kWindow.faded(0.9f)));
        painter.setPen(QPen(toQColor(isSelected ? theme::kSelected : colour), isSelected ? 2 : 1.2));
        painter.drawEllipse(box.adjusted(1.5, 1.5, -1.5, -1.5));
        paintSvg(painter, iconName.isEmpty() ? toQString(infoOf(kind).name) : iconName,
                 isSelected ? theme::kWindow : colour, box.adjusted(5, 5, -5, -5));
    };
    const QString key = QString("badge %1 %2 %3").arg(static_cast<int>(kind)).arg(isSelected).arg(isEnabled) + iconName;
    return cachedSprite(
        key, scale, [] { return QSizeF(24, 24); }, paint);
}

QLabel* makeHintLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setProperty("role", "hint");
    return label;
}

QToolButton* makeIconButton(const QString& iconName, const QString& tip, std::function<void()> clicked)
{
    auto* button = new QToolButton;
    button->setObjectName(iconName);
    button->setIcon(themeIcon(iconName, theme::kDimText));
    button->setIconSize({14, 14});
    button->setProperty("small", true);
    button->setToolTip(plainTip(tip));
    button->setAccessibleName(tip);
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QToolButton::clicked, button, std::move(clicked));
    return button;
}

void reserveScrollBar(QAbstractScrollArea& area)
{
    QScrollBar* bar = area.verticalScrollBar();
    area.setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    bar->setEnabled(bar->maximum() > 0);
    QObject::connect(bar, &QScrollBar::rangeChanged, bar,
                     [bar](int least, int most) { bar->setEnabled(most > least); });
}

void retire(QWidget* widget)
{
    for (QObject* child : widget->findChildren<QWidget*>())
        child->blockSignals(true);
    widget->hide();
    widget->deleteLater();
}

QString plainTip(const QString& text)
{
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString titleOf(std::string_view name)
{
    QString title = toQString(name).replace('_', ' ');
    if (title.startsWith("ai "))
        return "AI" + title.mid(2);
    return title.left(1).toUpper() + title.mid(1);
}

} // namespace garrison
