#pragma once

#include "core/layout/Kind.h"

#include <QIcon>

#include <functional>

class QAbstractScrollArea;
class QLabel;
class QToolButton;
class QWidget;

namespace garrison {

namespace theme {
inline constexpr Colour kWindow = Colour::rgb(0x17191e);
inline constexpr Colour kPanel = Colour::rgb(0x21242b);
inline constexpr Colour kField = Colour::rgb(0x181a20);
inline constexpr Colour kLine = Colour::rgb(0x343944);
inline constexpr Colour kText = Colour::rgb(0xd9dde5);
inline constexpr Colour kDimText = Colour::rgb(0x8d95a5);
inline constexpr Colour kAccent = Colour::rgb(0x5b9cff);
inline constexpr Colour kSelected = Colour::rgb(0xffd866); ///< The selection, in the viewport.
inline constexpr Colour kVariant = Colour::rgb(0xe79bf5); ///< What differs between variants.
inline constexpr Colour kGood = Colour::rgb(0x62d394);
inline constexpr Colour kWarning = Colour::rgb(0xf2b94b);
inline constexpr Colour kBad = Colour::rgb(0xf4675f);
} // namespace theme

void applyTheme();

/// resources/icons/NAME.svg, sharp at any scale, with `currentColor` as `colour`.
QIcon themeIcon(const QString& name, Colour colour = theme::kText);
QIcon kindIcon(Kind kind);
/// A kind's icon, or another in its colour, on a disc, for the viewport.
QPixmap kindBadge(Kind kind, bool isSelected, bool isEnabled, double scale, const QString& iconName = {});

/// Dim, wrapped, plain text, as for an empty panel's advice.
QLabel* makeHintLabel(const QString& text = {});
QToolButton* makeIconButton(const QString& iconName, const QString& tip, std::function<void()> clicked);
/// Keeps the vertical scroll bar's room while it is not needed, so that the content never changes width.
void reserveScrollBar(QAbstractScrollArea& area);
/// Takes a widget away safely, even from within one of its own signals.
void retire(QWidget* widget);
/// A tooltip that shows `text` as it is, whatever markup it holds.
QString plainTip(const QString& text);
/// "spawn_range" as "Spawn range".
QString titleOf(std::string_view name);

} // namespace garrison
