#pragma once

#include "core/base/Array.h"

#include <compare>

namespace garrison {

/// An index that cannot be taken for one of another sort, or for a number. `Of` only tells the sorts apart.
template <typename Of>
class Id {
public:
    constexpr Id() = default;
    constexpr Id(None) { }
    constexpr explicit Id(int index)
        : m_index(index)
    {
    }

    constexpr int index() const { return m_index; }

    constexpr auto operator<=>(const Id&) const = default;

private:
    int m_index = kNone;
};

/// The ids from one index up to another, for a `for` loop.
template <typename IdType>
struct IdRange {
    struct Iterator {
        int index;

        IdType operator*() const { return IdType(index); }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };

    int first = 0;
    int last = 0;

    Iterator begin() const { return {first}; }
    Iterator end() const { return {last}; }
};

/// An array that only one sort of id can index.
template <typename IdType, typename T>
class ById : public Array<T> {
public:
    using Array<T>::Array;

    T& operator[](IdType id) { return Array<T>::operator[](id.index()); }
    const T& operator[](IdType id) const { return Array<T>::operator[](id.index()); }

    IdType add(T value) { return IdType(Array<T>::add(std::move(value))); }
    IdRange<IdType> ids() const { return {0, this->count()}; }
    bool has(IdType id) const { return id.index() >= 0 && id.index() < this->count(); }
    /// Of an element of this very array.
    IdType idOf(const T& element) const
    {
        const IdType id(static_cast<int>(&element - this->data()));
        assert(has(id));
        return id;
    }
};

} // namespace garrison
