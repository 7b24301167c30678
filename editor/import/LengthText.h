#pragma once

#include <QString>

namespace garrison {

/// To three figures, in the unit that suits it: "4.2 cm", "90 m", "2.1 km".
inline QString lengthText(double metres)
{
    const auto in = [metres](double unit, const char* name) {
        return QString::number(QString::number(metres / unit, 'g', 3).toDouble()) + ' ' + name;
    };
    return metres >= 1000 ? in(1000, "km") : (metres >= 1 ? in(1, "m") : in(0.01, "cm"));
}

} // namespace garrison
