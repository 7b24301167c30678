#include "editor/workbench/Resources.h"
#include "editor/workbench/Theme.h"
#include "tests/support/Suite.h"
#include "viewport/Viewport.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char** argv)
{
    using namespace garrison;
    const QTemporaryDir home;
    qputenv("XDG_DATA_HOME", home.path().toUtf8());
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home.path());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setOrganizationName("garrison-tests");

    const QApplication application(argc, argv);
    setResourcesFolder(GARRISON_SOURCE_DIR "/resources");
    applyTheme();
    if (!Viewport::prepareOpenGl())
        qFatal("The window's tests need a display with OpenGL 3.3, such as xvfb-run gives.");
    return test::runSuites(argc, argv);
}
