#pragma once

// Long lists of numbers, in few bytes. docs/file-format.md describes them.

#include "core/base/Array.h"
#include "core/base/Math.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace garrison {

class ColumnWriter {
public:
    template <typename... Values>
    void operator()(const Values&... values)
    {
        (put(values), ...);
    }

    std::string bytes;

private:
    void put(std::uint32_t count);
    void put(float value);
    void put(double value);
    void put(const std::string& text);
    void put(const Array<int>& values);
    void put(const Array<Vec3>& points);
};

/// Reads what a ColumnWriter wrote. It never reads past the end, and no list has more items than it took bytes.
class ColumnReader {
public:
    explicit ColumnReader(std::string_view bytes)
        : m_rest(bytes)
    {
    }

    template <typename... Values>
    void operator()(Values&... values)
    {
        (take(values), ...);
    }

    /// Whether all that was asked for so far was there.
    bool isSound() const { return m_isSound; }
    bool isAtEnd() const { return m_rest.empty(); }

private:
    /// Empty, and no longer sound, if there are fewer.
    std::string_view takeBytes(std::size_t count);
    void take(std::uint32_t& count);
    void take(float& value);
    void take(double& value);
    void take(std::string& text);
    void take(Array<int>& values);
    void take(Array<Vec3>& points);

    std::string_view m_rest;
    bool m_isSound = true;
};

} // namespace garrison
