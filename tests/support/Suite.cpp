#include "tests/support/Suite.h"

#include <vector>

namespace garrison::test {

static std::vector<SuiteFactory>& suites()
{
    static std::vector<SuiteFactory> all;
    return all;
}

bool registerSuite(SuiteFactory factory)
{
    suites().push_back(factory);
    return true;
}

int runSuites(int argc, char** argv)
{
    QStringList arguments(argv, argv + argc);
    const QString wanted = argc > 1 && arguments[1].endsWith("Test") ? arguments.takeAt(1) : QString();
    // Qt's handler can answer its own abort for ever, where a crash should end the run.
    arguments.insert(1, "-nocrashhandler");
    int ran = 0;
    int failed = 0;
    for (const SuiteFactory factory : suites()) {
        const auto suite = factory();
        if (wanted.isEmpty() || QString(suite->metaObject()->className()).section("::", -1) == wanted) {
            failed += QTest::qExec(suite.get(), arguments);
            ++ran;
        }
    }
    if (ran == 0)
        qWarning("There is no such suite.");
    return ran == 0 || failed > 0 ? 1 : 0;
}

} // namespace garrison::test
