#pragma once

#include <QWidget>

#include <functional>

namespace garrison {

/// What the window shows while nothing is open. `open` gets an empty path to ask for one.
QWidget* makeWelcomePage(const std::function<void(const QString&)>& open, const std::function<void()>& importLevel);

} // namespace garrison
