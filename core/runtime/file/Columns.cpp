#include "core/runtime/file/Columns.h"

#include <algorithm>
#include <bit>

namespace garrison {

void ColumnWriter::put(std::uint32_t count)
{
    for (; count >= 0x80; count >>= 7)
        bytes.push_back(static_cast<char>(count | 0x80));
    bytes.push_back(static_cast<char>(count));
}

void ColumnWriter::put(float value)
{
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void ColumnWriter::put(double value)
{
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void ColumnWriter::put(const std::string& text)
{
    put(static_cast<std::uint32_t>(text.size()));
    bytes.append(text);
}

/// Each as its step from the one before, with the sign in the lowest bit.
void ColumnWriter::put(const Array<int>& values)
{
    put(static_cast<std::uint32_t>(values.size()));
    std::uint32_t last = 0;
    for (const int value : values) {
        const std::uint32_t step = static_cast<std::uint32_t>(value) - last;
        put(step << 1 ^ (0 - (step >> 31)));
        last += step;
    }
}

/// Voxels and building grids make coordinates repeat, so each axis has a table of its values' bits.
void ColumnWriter::put(const Array<Vec3>& points)
{
    for (int axis = 0; axis < 3; ++axis) {
        Array<int> column;
        for (const Vec3& point : points)
            column.add(std::bit_cast<int>(point[axis]));
        Array<int> table = column;
        sortUnique(table);
        for (int& value : column)
            value = static_cast<int>(std::ranges::lower_bound(table, value) - table.begin());
        put(table);
        put(column);
    }
}

std::string_view ColumnReader::takeBytes(std::size_t count)
{
    m_isSound = m_isSound && count <= m_rest.size();
    const std::string_view taken = m_rest.substr(0, m_isSound ? count : 0);
    m_rest.remove_prefix(taken.size());
    return taken;
}

void ColumnReader::take(std::uint32_t& count)
{
    count = 0;
    for (int shift = 0; shift < 32 && !m_rest.empty(); shift += 7) {
        const auto byte = static_cast<std::uint8_t>(m_rest.front());
        m_rest.remove_prefix(1);
        count |= (byte & 0x7fu) << shift;
        if (byte < 0x80)
            return;
    }
    m_isSound = false;
}

void ColumnReader::take(float& value)
{
    std::ranges::copy(takeBytes(sizeof value), reinterpret_cast<char*>(&value));
}

void ColumnReader::take(double& value)
{
    std::ranges::copy(takeBytes(sizeof value), reinterpret_cast<char*>(&value));
}

void ColumnReader::take(std::string& text)
{
    std::uint32_t size = 0;
    take(size);
    text = takeBytes(size);
}

void ColumnReader::take(Array<int>& values)
{
    constexpr std::size_t kMost = 1 << 28; // So that a few times as many still fit an int.
    std::uint32_t count = 0;
    take(count);
    m_isSound = m_isSound && count <= std::min(m_rest.size(), kMost);
    values.resize(m_isSound ? count : 0);
    std::uint32_t last = 0;
    for (int& value : values) {
        std::uint32_t folded = 0;
        take(folded);
        last += folded >> 1 ^ (0 - (folded & 1));
        value = static_cast<int>(last);
    }
}

void ColumnReader::take(Array<Vec3>& points)
{
    Array<int> table;
    Array<int> column;
    for (int axis = 0; axis < 3; ++axis) {
        take(table);
        take(column);
        if (axis == 0)
            points.assign(column.size(), Vec3(0));
        m_isSound = m_isSound && column.size() == points.size()
            && std::ranges::all_of(column, [&](int index) { return index >= 0 && index < table.count(); });
        for (int i = 0; m_isSound && i < points.count(); ++i)
            points[i][axis] = std::bit_cast<float>(table[column[i]]);
    }
}

} // namespace garrison
