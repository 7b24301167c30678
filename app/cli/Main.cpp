#include "app/cli/Command.h"
#include "app/host/Host.h"

#include <QGuiApplication>

#include <algorithm>
#include <cstdio>
#include <memory>

/// Text in a picture needs fonts, which only a QGuiApplication loads. It needs no display.
static std::unique_ptr<QCoreApplication> makeApplication(int& argc, char** argv)
{
    if (std::none_of(argv, argv + argc, [](std::string_view word) { return word.starts_with("--png"); }))
        return std::make_unique<QCoreApplication>(argc, argv);
    // Qt warns where there is no desktop, as on a build server.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
        if (type == QtFatalMsg)
            std::fprintf(stderr, "garrison: %s\n", qPrintable(text));
    });
    qputenv("QT_QPA_PLATFORM", "offscreen");
    return std::make_unique<QGuiApplication>(argc, argv);
}

int main(int argc, char** argv)
{
    if (const auto exitCode = garrison::serveAsMeshReader(argc, argv))
        return *exitCode;
    const auto application = makeApplication(argc, argv);
    garrison::setUpHost();

    std::vector<std::string> words;
    for (const QString& word : QCoreApplication::arguments().mid(1))
        words.push_back(word.toStdString());
    return garrison::runCommandLine(std::move(words));
}
