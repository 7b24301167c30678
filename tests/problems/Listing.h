#pragma once

#include "core/analysis/problems/Problems.h"
#include "core/store/Store.h"

#include <QStringList>

namespace garrison::test {

/// Single quotes stand for double ones.
inline Layout layoutWith(const QString& fields)
{
    QString text = "{'format': 'garrison-layout', 'level': {'mesh': 'yard.obj'}, " + fields + "}";
    const auto layout = decodeLayout(text.replace('\'', '"').toStdString(), "/");
    if (!layout)
        qFatal("%s", layout.error().message.c_str());
    return *layout;
}

inline QString linesOf(const std::vector<Problem>& problems)
{
    QStringList lines;
    for (const Problem& problem : problems)
        lines << QString::fromStdString(problem.entity + ' ' + problem.code + ": " + problem.message).trimmed();
    return lines.join('\n').replace('"', '\'');
}

} // namespace garrison::test
