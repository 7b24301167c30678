#include "app/cli/Command.h"
#include "app/host/Host.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    if (const auto exitCode = garrison::serveAsMeshReader(argc, argv))
        return *exitCode;
    const QCoreApplication application(argc, argv);
    garrison::setUpHost();

    std::vector<std::string> words;
    for (const QString& word : QCoreApplication::arguments().mid(1))
        words.push_back(word.toStdString());
    return garrison::runCommandLine(std::move(words));
}
