#pragma once

#include "core/base/DrawList.h"

#include <QWidget>

#include <functional>
#include <map>

namespace garrison {

/// Notices above the viewport, which stay until they are answered or their cause has gone.
class Banners : public QWidget {
public:
    struct Choice {
        QString text;
        std::function<void()> run;
    };

    Banners();

    /// Replaces the notice with this key. Any choice also dismisses it.
    void post(const QString& key, Colour colour, const QString& text, const std::vector<Choice>& choices = {});
    void dismiss(const QString& key);

private:
    std::map<QString, QWidget*> m_notices;
};

} // namespace garrison
