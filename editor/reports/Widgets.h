#pragma once

// What the Reports and Playtest panels share.

#include "core/base/Math.h"

#include <QString>

#include <functional>
#include <span>

class QLayout;
class QToolButton;
class QTreeWidget;
class QWidget;

namespace garrison {

class Viewport;

struct NumberSetting {
    QString title;
    QString help;
    QString suffix;
    double minimum; ///< A minimum of 0 is shown as "automatic".
    double maximum;
    float& value;
};

/// A button that opens a small form. `changed` is called as the form closes, if a value is new.
/// `others` are further rows, each with its title, that see to their own changes.
QToolButton* makeSettingsButton(const std::vector<NumberSetting>& settings, const std::function<void()>& changed,
                                const std::vector<std::pair<QString, QWidget*>>& others = {});
QToolButton* makeTextButton(const QString& text, std::function<void()> clicked);
/// Without a header or branches. Long text wraps.
QTreeWidget* makeBareList(const QString& name);
/// Two parts side by side, with a line between them.
QWidget* makeSplitPanel(QWidget* left, QLayout* right);
void onEnter(QWidget* widget, std::function<void()> pressed);

/// Frames the bounds from high up, to show a whole map.
void lookOver(Viewport& viewport, const Bounds& bounds);
/// Cuts away the roof above a route, if that hides much of it.
void uncover(Viewport& viewport, std::span<const Vec3> route);
/// Frames the bounds from a side on which the level does not hide `spot`, and cuts away the roof if there is none.
void lookInto(Viewport& viewport, Bounds bounds, Vec3 spot);

} // namespace garrison
