#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

namespace garrison {

struct None {
    constexpr operator int() const { return -1; }
};
/// "No such element", for every kind of index and id.
inline constexpr None kNone;

/// A vector indexed by int, so that kNone can stand for a missing element without a cast at each use.
template <typename T>
class Array : public std::vector<T> {
public:
    using std::vector<T>::vector;

    T& operator[](int index)
    {
        assert(index >= 0 && index < count());
        return this->data()[index];
    }
    const T& operator[](int index) const
    {
        assert(index >= 0 && index < count());
        return this->data()[index];
    }

    int count() const { return static_cast<int>(this->size()); }
    void fill(int count, const T& value = {}) { this->assign(static_cast<std::size_t>(count), value); }
    void setCount(int count) { this->resize(static_cast<std::size_t>(count)); }

    /// Appends, and gives the new element's index.
    int add(T value)
    {
        this->push_back(std::move(value));
        return count() - 1;
    }
};

template <typename T>
void sortUnique(Array<T>& values)
{
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

} // namespace garrison
