#pragma once

/// Every report, in the order of the menu and of `analyze`. The line for Name makes ReportKind::Name, and asks for a
/// file that defines `ReportInfo describeNameReport()`.
// clang-format off
#define GARRISON_REPORTS(REPORT) \
    REPORT(Markup) \
    REPORT(Budget) \
    REPORT(Cheese) \
    REPORT(PopIn) \
    REPORT(Softlock) \
    REPORT(Skip) \
    REPORT(Stealth)
// clang-format on
