#include "app/cli/Command.h"
#include "app/host/Host.h"

#include <QGuiApplication>

#include <algorithm>

/// Text in a picture needs fonts, which only a QGuiApplication loads. It needs no display.
static std::unique_ptr<QCoreApplication> makeApplication(int& argc, char** argv)
{
    if (std::none_of(argv, argv + argc, [](std::string_view word) { return word.starts_with("--png"); }))
        return std::make_unique<QCoreApplication>(argc, argv);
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
