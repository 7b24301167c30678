#include "editor/play/player/Hud.h"

#include "editor/play/player/Hands.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

#include <algorithm>
#include <cmath>

namespace garrison {

constexpr int kHudWidth = 212; // pixels
constexpr int kHudMargin = 8;

Hud::Hud(QWidget& viewport, const QList<QAction*>& cameras, std::function<void()> giveKit)
    : QWidget(&viewport)
    , m_controls(makeHintLabel())
    , m_giveKit(new QToolButton)
{
    setObjectName("hud");
    setAttribute(Qt::WA_NoMousePropagation);
    auto* column = new QVBoxLayout(m_foot);
    column->setContentsMargins(kHudMargin + 3, 5, kHudMargin, 6);
    column->setSpacing(2);
    m_giveKit->setObjectName("give kit");
    m_giveKit->setText("Give it a kit");
    m_giveKit->setIcon(themeIcon("add"));
    m_giveKit->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_giveKit->setToolTip("A combo, a heavy blow, a knife, a flask, a sprint and a dodge. The inspector changes them.");
    connect(m_giveKit, &QToolButton::clicked, this, std::move(giveKit));
    column->addWidget(m_giveKit);
    column->addWidget(m_controls);
    auto* row = new QHBoxLayout;
    for (QAction* camera : cameras) {
        auto* button = new QToolButton;
        button->setDefaultAction(camera);
        button->setObjectName(camera->iconText());
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        row->addWidget(button);
    }
    column->addLayout(row);
    for (QToolButton* button : findChildren<QToolButton*>())
        button->setFocusPolicy(Qt::NoFocus);
    viewport.installEventFilter(this);
    hide();
}

void Hud::display(const Frame& frame, const Body* player, bool holdsMouse, bool isClose)
{
    constexpr int kHurtFor = 12; // frames
    const auto waiting = [&](int readyAt, int cooldown) {
        // In steps, so that it is not painted again in every frame.
        return cooldown <= 1
            ? 0
            : std::ceil(
                  std::max(0.0f, 30 * static_cast<float>(readyAt - frame.now() - 1) / static_cast<float>(cooldown)))
                / 30;
    };
    Shown shown{.most = m_shown.most, .rows = {{"Enter", "respawn"}}};
    bool hasKit = true;
    if (player) {
        const BodyType& type = frame.typeOf(*player);
        const Mind& mind = frame.state.mindOf(*player);
        shown = {player->health, type.health, frame.now() - mind.hitAt < kHurtFor};
        const QString firstKeys = isClose ? "Click" : "E";
        for (const AbilityId id : keyedAbilitiesOf(frame, *player)) {
            const std::size_t index = shown.rows.size();
            const AbilityPlan& ability = frame.world.abilities[id];
            const QString keys =
                index == 0 ? firstKeys : (index == 1 && isClose ? "Right click" : QString::number(index + 1));
            shown.rows.push_back({keys, toQString(ability.name), waiting(frame.readyAt(*player, id), ability.cooldown),
                                  player->ability == id});
        }
        hasKit = !shown.rows.empty() || type.dodge.frames > 0 || type.sprintSpeed > 0;
        if (shown.rows.empty())
            shown.rows.push_back({firstKeys, "attack"});
        if (type.dodge.frames > 0)
            shown.rows.push_back({holdsMouse ? "Space" : "Z", "dodge",
                                  waiting(mind.dodge.startedAt + type.dodge.cooldown, type.dodge.cooldown),
                                  frame.isSafe(*player)});
        if (type.sprintSpeed > 0)
            shown.rows.push_back({"Shift", "sprint", 0, player->sprinting});
    }
    const QString controls =
        QString("%1 walk · Tab lock on · Q next point · C crouch · X noise · R wall · V camera · %2")
            .arg(isClose ? "WASD" : "WASD or click", holdsMouse ? "Esc pause" : "Esc let go");
    // A key stays on the line of what it does.
    const QString unbroken = QString(controls).replace(' ', QChar::Nbsp).replace(QString("·") + QChar::Nbsp, "· ");
    if (shown == m_shown && unbroken == m_controls->text() && hasKit == m_giveKit->isHidden())
        return;
    m_shown = std::move(shown);
    m_controls->setText(unbroken);
    m_giveKit->setHidden(hasKit);
    fit();
    update();
}

void Hud::fit()
{
    const int top = kHudMargin + rowHeight() * static_cast<int>(m_shown.rows.size() + 1) + 4;
    m_foot->setGeometry(0, top, kHudWidth, m_foot->layout()->totalHeightForWidth(kHudWidth));
    setGeometry(parentWidget()->width() - kHudWidth - kHudMargin, kHudMargin, kHudWidth,
                m_foot->geometry().bottom() + 1);
}

bool Hud::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        fit();
    return false;
}

void Hud::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto fill = [&](QRectF box, float share, Colour colour) {
        box.setWidth(box.width() * share);
        painter.setPen(Qt::NoPen);
        painter.setBrush(toQColor(colour));
        painter.drawRoundedRect(box, 4, 4);
    };
    fill(rect(), 1, m_shown.isHurt ? Colour::rgb(0x5a1c1a).faded(0.9f) : theme::kWindow.faded(0.8f));
    QRect row(kHudMargin, kHudMargin, width() - 2 * kHudMargin, rowHeight());
    const float share = m_shown.health / m_shown.most;
    fill(row, 1, theme::kLine);
    fill(row, share, (share < 0.3f ? theme::kBad : theme::kGood).faded(0.6f));
    painter.setPen(Qt::white);
    painter.drawText(row, Qt::AlignCenter,
                     share > 0 ? QString("%1 / %2").arg(std::ceil(m_shown.health)).arg(m_shown.most) : "Dead");
    row.translate(0, 4);
    for (const Row& each : m_shown.rows) {
        row.translate(0, rowHeight());
        fill(row.adjusted(0, 1, 0, -1), each.isInUse ? 1 : each.waiting,
             each.isInUse ? theme::kAccent.faded(0.4f) : theme::kLine);
        const QRect text = row.adjusted(5, 0, -5, 0);
        painter.setPen(toQColor(theme::kSelected.faded(each.waiting > 0 && !each.isInUse ? 0.5f : 1)));
        painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, each.keys);
        painter.setPen(toQColor(each.waiting > 0 && !each.isInUse ? theme::kDimText : theme::kText));
        painter.drawText(text, Qt::AlignVCenter,
                         fontMetrics().elidedText(each.text, Qt::ElideRight,
                                                  text.width() - fontMetrics().horizontalAdvance(each.keys) - 6));
    }
}

} // namespace garrison
