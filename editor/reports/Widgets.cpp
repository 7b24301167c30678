#include "editor/reports/Widgets.h"

#include "editor/workbench/Theme.h"
#include "viewport/Viewport.h"

#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QMenu>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QTreeWidget>
#include <QWidgetAction>

#include <cmath>
#include <utility>

namespace garrison {

namespace {

constexpr float kHeadroom = 2.5f; // metres

/// A tree asks for a row's height without saying how wide the cell is, so text would never wrap.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QTreeWidget* list)
        : QStyledItemDelegate(list)
        , m_list(list)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        constexpr int kMargins = 14; // pixels
        QSize size = QStyledItemDelegate::sizeHint(option, index);
        if (m_list->header()->sectionResizeMode(index.column()) != QHeaderView::Stretch)
            return size;
        const int depth = (m_list->rootIsDecorated() ? 1 : 0) + (index.parent().isValid() ? 1 : 0);
        const int icon = index.data(Qt::DecorationRole).isNull() ? 0 : option.decorationSize.width() + 6;
        const QRect room(0, 0, m_list->columnWidth(index.column()) - depth * m_list->indentation() - icon - kMargins,
                         0);
        const int text = option.fontMetrics.boundingRect(room, Qt::TextWordWrap, index.data().toString()).height();
        size.setHeight(text + 7);
        return size;
    }

private:
    QTreeWidget* m_list;
};

} // namespace

QToolButton* makeSettingsButton(const std::vector<NumberSetting>& settings, const std::function<void()>& changed,
                                const std::vector<std::pair<QString, QWidget*>>& others)
{
    QToolButton* button = makeIconButton("settings", "Settings", [] {});
    auto* menu = new QMenu(button);
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    std::vector<std::pair<QDoubleSpinBox*, float*>> fields;
    for (const NumberSetting& setting : settings) {
        auto* box = new QDoubleSpinBox;
        box->setObjectName(setting.title);
        box->setDecimals(1);
        box->setRange(setting.minimum, setting.maximum);
        box->setSuffix(setting.suffix);
        box->setSpecialValueText(setting.minimum == 0 ? "automatic" : "");
        box->setValue(setting.value);
        box->setToolTip(plainTip(setting.help));
        form->addRow(setting.title, box);
        fields.emplace_back(box, &setting.value);
    }
    for (const auto& [title, widget] : others)
        form->addRow(title, widget);
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(page);
    menu->addAction(action);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    QObject::connect(menu, &QMenu::aboutToHide, menu, [fields, changed] {
        bool isNew = false;
        for (const auto& [box, value] : fields) {
            box->interpretText();
            const auto typed = static_cast<float>(box->value());
            isNew = std::exchange(*value, typed) != typed || isNew;
        }
        if (isNew)
            changed();
    });
    return button;
}

QToolButton* makeTextButton(const QString& text, std::function<void()> clicked)
{
    auto* button = new QToolButton;
    button->setObjectName(text);
    button->setText(text);
    button->setIcon(themeIcon("play", theme::kAccent));
    button->setIconSize({14, 14});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setProperty("small", true);
    QObject::connect(button, &QToolButton::clicked, button, std::move(clicked));
    return button;
}

QTreeWidget* makeBareList(const QString& name)
{
    auto* list = new QTreeWidget;
    list->setObjectName(name);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setWordWrap(true);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setItemDelegate(new WrappingDelegate(list));
    QObject::connect(list->header(), &QHeaderView::sectionResized, list, &QTreeWidget::doItemsLayout,
                     Qt::QueuedConnection);
    list->header()->setStretchLastSection(false);
    return list;
}

QWidget* makeSplitPanel(QWidget* left, QLayout* right)
{
    auto* panel = new QWidget;
    auto* rightPart = new QFrame;
    rightPart->setProperty("role", "group");
    rightPart->setLayout(right);
    right->setContentsMargins(2, 0, 0, 0);
    right->setSpacing(2);
    auto* row = new QHBoxLayout(panel);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(0);
    row->addWidget(left);
    row->addWidget(rightPart, 1);
    return panel;
}

void onEnter(QWidget* widget, std::function<void()> pressed)
{
    auto* shortcut = new QShortcut(Qt::Key_Return, widget);
    shortcut->setContext(Qt::WidgetShortcut);
    QObject::connect(shortcut, &QShortcut::activated, widget, std::move(pressed));
}

void lookOver(Viewport& viewport, const Bounds& bounds)
{
    Camera camera = viewport.camera();
    // Square on, with the longer side across the view.
    const float across = bounds.size().z > bounds.size().x ? 90 : 0;
    camera.turnTo(across + 180 * std::round((camera.yaw - across) / 180), -65);
    camera.frame(bounds);
    viewport.setCamera(camera);
}

void uncover(Viewport& viewport, std::span<const Vec3> route)
{
    LevelView view = viewport.levelView();
    const auto isHidden = [&](Vec3 spot) { return view.hides(raised(spot, 1), viewport.camera().eyeFor(spot)); };
    if (4 * std::ranges::count_if(route, isHidden) <= std::ssize(route))
        return;
    view.cutHeight = std::ranges::max(route, {}, [](Vec3 spot) { return spot.y; }).y + kHeadroom;
    viewport.setLevelView(view);
}

void lookInto(Viewport& viewport, Bounds bounds, Vec3 spot)
{
    constexpr Vec3 kRoom(6, 2, 6); // metres
    bounds = {bounds.min - kRoom, bounds.max + kRoom};
    LevelView view = viewport.levelView();
    Camera camera = viewport.camera();
    const float yaw = camera.yaw;
    const float keptCut = view.cutHeight > spot.y + 1 ? view.cutHeight : kInfinity;
    for (const float cut : {keptCut, bounds.max.y - kRoom.y + kHeadroom, spot.y + kHeadroom}) {
        view.cutHeight = cut;
        for (const float turn : {0.0f, 45.0f, -45.0f, 90.0f, -90.0f, 180.0f}) {
            camera.turnTo(yaw + turn, -55);
            camera.frame(bounds);
            if (!view.hides(raised(spot, 1), camera.eyeFor(spot))) {
                viewport.setLevelView(view);
                viewport.setCamera(camera);
                return;
            }
        }
    }
    viewport.frame(bounds);
}

} // namespace garrison
