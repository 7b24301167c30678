#pragma once

#include "editor/workbench/Resources.h"
#include "editor/workbench/Theme.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#include <array>
#include <memory>

namespace garrison {

/// What the editor's window needs round it, with fresh settings in a folder of its own.
class BenchApplication {
public:
    enum class Display { None, Real };

    explicit BenchApplication(Display display)
        : m_argc(display == Display::None ? 3 : 1)
    {
        qputenv("XDG_DATA_HOME", folder.path().toUtf8());
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder.path());
        m_application = std::make_unique<QApplication>(m_argc, m_argv.data());
        setResourcesFolder(GARRISON_SOURCE_DIR "/resources");
        applyTheme();
    }

    const QTemporaryDir folder;

private:
    std::array<std::string, 3> m_words{"bench-editor", "-platform", "offscreen"};
    std::array<char*, 4> m_argv{m_words[0].data(), m_words[1].data(), m_words[2].data(), nullptr};
    int m_argc;
    std::unique_ptr<QApplication> m_application;
};

} // namespace garrison
