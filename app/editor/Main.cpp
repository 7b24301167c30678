#include "app/host/Host.h"
#include "core/layout/Scenario.h"
#include "core/layout/Variants.h"
#include "editor/document/Document.h"
#include "editor/window/FileCommands.h"
#include "editor/window/MainWindow.h"
#include "editor/workbench/Resources.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>
#include <QScreen>
#include <QTimer>

#include <algorithm>
#include <cstdio>

namespace garrison {

namespace {

constexpr int kBadInput = 2;

struct Request {
    QString file; ///< Or the name of a sample.
    bool wantsSample = false;
    StartOptions options;
    QString screenshot;
    std::string variant;
};

/// Needs no display, so that --help works anywhere. Exits after --help and --version.
Result<Request> readCommandLine(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Places enemies in a game level and debugs their AI.");
    const QCommandLineOption help = parser.addHelpOption();
    const QCommandLineOption version = parser.addVersionOption();
    parser.addPositionalArgument("FILE", "A layout (.garrison or .json), or a mesh to start one on.", "[FILE]");
    parser.addOptions({{"sample", "Open a sample layout. FILE is then castle, the default, or monastery."},
                       {"variant", "Show this variant of the layout.", "NAME"},
                       {"scenario", "Play this: a scenario file, a run, or the name of a scenario in the layout.", "S"},
                       {"frame", "Pause at this frame.", "N"},
                       {"select", "Select this entity and look at it.", "NAME"},
                       {"screenshot", "Save a picture of the whole window, and exit.", "OUT.png"}});
    if (!parser.parse(QCoreApplication::arguments()))
        return fail("{}", parser.errorText().toStdString());
    if (parser.isSet(help) || parser.isSet("help-all"))
        parser.showHelp();
    if (parser.isSet(version))
        parser.showVersion();

    Request request{parser.positionalArguments().value(0),
                    parser.isSet("sample"),
                    {parser.value("scenario"), std::nullopt, parser.value("select")},
                    parser.value("screenshot"),
                    parser.value("variant").toStdString()};
    if (parser.positionalArguments().size() > 1)
        return fail("only one layout can be opened");
    if (request.wantsSample && request.file.isEmpty())
        request.file = kSamples.front().name;
    if (request.wantsSample && std::ranges::count(kSamples, request.file, &Sample::name) == 0)
        return fail("--sample takes castle or monastery, not \"{}\"", request.file.toStdString());
    if (request.file.isEmpty()
        && (parser.isSet("scenario") || parser.isSet("frame") || parser.isSet("select") || parser.isSet("variant")))
        return fail("--variant, --scenario, --frame and --select need a layout");
    if (parser.isSet("frame")) {
        bool isNumber = false;
        request.options.frame = parser.value("frame").toInt(&isNumber);
        if (!isNumber || *request.options.frame < 0 || *request.options.frame > kLastFrame)
            return fail("--frame must be from 0 to {}, not \"{}\"", kLastFrame, parser.value("frame").toStdString());
    }
    return request;
}

int complain(const Error& error)
{
    fmt::print(stderr, "garrison-editor: {}\n", error.message);
    return kBadInput;
}

/// Calls `next` once the window has been idle for a few ticks, since one job's end may start another.
void whenIdle(MainWindow& window, const std::function<void()>& next, int quietTicks = 0)
{
    if (quietTicks == 3)
        next();
    else
        QTimer::singleShot(25, &window, [&window, next, quietTicks] {
            whenIdle(window, next, window.isBusy() || window.viewport().isRough() ? 0 : quietTicks + 1);
        });
}

void serve(MainWindow& window, const Request& request)
{
    const bool isScripted = !request.screenshot.isEmpty();
    const auto succeeded = [&window, isScripted](const Result<>& result) {
        if (!result && isScripted)
            QApplication::exit(complain(result.error()));
        else if (!result && window.document().buildError().isEmpty())
            window.showError("Garrison", toQString(result.error().message));
        return result.has_value();
    };
    if (!isScripted)
        window.files().offerRecovery();
    const QString file = request.wantsSample ? samplePath(request.file) : request.file;
    if (!file.isEmpty() && !succeeded(window.load(file)))
        return;
    if (!succeeded(resolveVariant(window.document().whole(), request.variant).map([](const Layout&) {})))
        return;
    window.document().showVariant(request.variant);
    whenIdle(window, [&window, request, succeeded, isScripted, hasFile = !file.isEmpty()] {
        if ((hasFile && !succeeded(window.start(request.options))) || !isScripted)
            return;
        whenIdle(window, [&window, request] {
            const bool isSaved = window.grab().save(request.screenshot);
            QApplication::exit(
                isSaved ? 0 : complain({request.screenshot.toStdString() + ": the picture could not be written"}));
        });
    });
}

} // namespace

} // namespace garrison

int main(int argc, char** argv)
{
    using namespace garrison;
    if (const auto exitCode = serveAsMeshReader(argc, argv))
        return *exitCode;
    QCoreApplication::setOrganizationName("garrison");
    QCoreApplication::setApplicationName("garrison-editor");
    QCoreApplication::setApplicationVersion(GARRISON_VERSION);
    const auto request = readCommandLine(argc, argv);
    if (!request)
        return complain(request.error());

    const QApplication application(argc, argv);
    setUpHost();
    setResourcesFolder(toQString(resourcesFolder()));
    applyTheme();
    // The viewport would crash on these.
    const bool hasScreen = QApplication::platformName() != "offscreen" && QApplication::platformName() != "minimal";
    if (!hasScreen || !Viewport::prepareOpenGl()) {
        const Error error{"This display has no OpenGL 3.3. Update the graphics driver or, in a script, use xvfb-run."};
        if (hasScreen && request->screenshot.isEmpty())
            QMessageBox::critical(nullptr, "Garrison", toQString(error.message));
        return complain(error);
    }

    MainWindow window;
    // With its title bar, a window as large as the screen would hang over the edge.
    if (window.size() == window.screen()->availableSize())
        window.setWindowState(Qt::WindowMaximized);
    window.show();
    QTimer::singleShot(0, &window, [&] { serve(window, *request); });
    return QApplication::exec();
}
