#include "editor/workbench/FlatStyle.h"

#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QPainter>
#include <QStyleOption>

namespace garrison {

static void paintPlate(QPainter& painter, const QRectF& box, Colour fill, Colour edge, double radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(toQColor(edge));
    painter.setBrush(toQColor(fill));
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

FlatStyle::FlatStyle()
    : QProxyStyle("Fusion")
{
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    if (element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        return;
    }
    const bool isEnabled = option->state.testFlag(State_Enabled);
    const bool isOn = option->state.testFlag(State_On);
    const Colour fill = isOn && isEnabled ? theme::kAccent : theme::kField;
    const Colour edge = isOn && isEnabled ? fill : theme::kDimText.faded(0.6f);
    paintPlate(*painter, option->rect, fill, option->state.testFlag(State_HasFocus) ? theme::kText : edge, 3);
    if (isOn)
        themeIcon("check", isEnabled ? theme::kWindow : theme::kDimText)
            .paint(painter, option->rect.adjusted(1, 1, -1, -1));
    else if (option->state.testFlag(State_NoChange))
        painter->fillRect(QRect(option->rect.center() - QPoint(3, 0), QSize(8, 2)), toQColor(theme::kText));
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const
{
    if (control != CC_ComboBox && control != CC_SpinBox) {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        return;
    }
    paintPlate(*painter, option->rect, theme::kField,
               option->state.testFlag(State_HasFocus) ? theme::kAccent : theme::kLine, 4);
    const auto arrow = [&](SubControl part, const char* icon, int side) {
        const QRect area = subControlRect(control, option, part, widget);
        if (!area.isEmpty())
            themeIcon(icon, theme::kDimText)
                .paint(painter, alignedRect(option->direction, Qt::AlignCenter, {side, side}, area.translated(-3, 0)));
    };
    if (control == CC_ComboBox) {
        arrow(SC_ComboBoxArrow, "down", 16);
    } else {
        arrow(SC_SpinBoxUp, "up", 11);
        arrow(SC_SpinBoxDown, "down", 11);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const
{
    switch (hint) {
    case SH_Slider_AbsoluteSetButtons:
        return Qt::LeftButton;
    case SH_ComboBox_Popup:
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_DockWidget_ButtonsHaveFrame:
    case SH_EtchDisabledText:
        return 0;
    default:
        return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    return QProxyStyle::pixelMetric(metric == PM_ListViewIconSize ? PM_SmallIconSize : metric, option, widget);
}

QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const
{
    constexpr Colour kQuiet = Colour::rgb(0x565d6b);
    switch (icon) {
    case SP_TitleBarCloseButton:
    case SP_DockWidgetCloseButton:
        return themeIcon("close", kQuiet);
    case SP_LineEditClearButton:
        return themeIcon("close", theme::kDimText);
    case SP_TitleBarNormalButton:
        return themeIcon("copy", kQuiet);
    case SP_ToolBarHorizontalExtensionButton:
        return themeIcon("right");
    case SP_MessageBoxWarning:
    case SP_MessageBoxQuestion:
        return themeIcon("warning", theme::kWarning);
    case SP_MessageBoxCritical:
        return themeIcon("error", theme::kBad);
    default:
        return QProxyStyle::standardIcon(icon, option, widget);
    }
}

} // namespace garrison
