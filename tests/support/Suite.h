#pragma once

#include <QFloat16> // Without it, g++ cannot compile a QCOMPARE of JSON values.
#include <QObject>
#include <QTest>

#include <cmath>
#include <memory>
#include <string>
#include <string_view>

namespace garrison::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(SuiteFactory factory);

/// Runs every suite, or the one named by the first argument. Other arguments go to Qt Test.
int runSuites(int argc, char** argv);

} // namespace garrison::test

/// Adds a Qt Test class to its folder's test program. ctest knows the classes by their files' names.
#define GARRISON_SUITE(Class)                                                                                          \
    static_assert(std::string_view(__FILE__).ends_with(#Class ".cpp") && std::string_view(#Class).ends_with("Test"));  \
    static const bool registered##Class =                                                                              \
        garrison::test::registerSuite([]() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); })

#define VERIFY_BETWEEN(value, low, high)                                                                               \
    do {                                                                                                               \
        const auto checked = static_cast<double>(value);                                                               \
        QVERIFY2(checked >= (low) && checked <= (high), qPrintable(QStringLiteral("got %1").arg(checked)));            \
    } while (false)

#define VERIFY_NEAR(value, wanted, tolerance) VERIFY_BETWEEN(value, (wanted) - (tolerance), (wanted) + (tolerance))

/// Fails with the error's message if a Result holds one.
#define VERIFY_OK(result)                                                                                              \
    do {                                                                                                               \
        const auto& checked = (result);                                                                                \
        QVERIFY2(checked.has_value(), checked ? "" : checked.error().message.c_str());                                 \
    } while (false)
