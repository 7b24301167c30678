#include "tests/support/Suite.h"

#include <QCoreApplication>

// Alone in its file, so that the linker leaves it out of a test program that has its own main().
int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    return garrison::test::runSuites(argc, argv);
}
