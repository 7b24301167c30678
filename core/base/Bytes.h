#pragma once

// Plain values as they lie in memory, and lengths as 64 bits. The runtime file rests on this, so it must never change.

#include "core/base/Array.h"

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace garrison {

/// Writes plain values, strings, arrays, and structs with a `transfer(stream, value)` that lists their members.
class Packer {
public:
    template <typename... Values>
    void operator()(const Values&... values)
    {
        (put(values), ...);
    }

    std::string bytes;

private:
    template <typename T>
    void put(const T& value)
    {
        if constexpr (std::is_trivially_copyable_v<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (requires { value.size(); }) {
            put(std::uint64_t(value.size()));
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
                bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof *value.data());
            } else {
                for (const auto& item : value)
                    put(item);
            }
        } else {
            transfer(*this, const_cast<T&>(value));
        }
    }
};

/// Reads what a Packer wrote, and never past the end.
class Unpacker {
public:
    explicit Unpacker(std::string_view bytes)
        : m_rest(bytes)
    {
    }

    template <typename... Values>
    void operator()(Values&... values)
    {
        (take(values), ...);
    }

    /// Whether everything was there, and nothing more.
    bool isComplete() const { return !m_isShort && m_rest.empty(); }

private:
    void copy(void* to, std::size_t size)
    {
        m_isShort |= size > m_rest.size();
        if (m_isShort || size == 0)
            return;
        std::memcpy(to, m_rest.data(), size);
        m_rest.remove_prefix(size);
    }

    /// Not every byte is a bool.
    void take(bool& value)
    {
        std::uint8_t byte = 0;
        take(byte);
        value = byte != 0;
    }

    template <typename T>
    void take(T& value)
    {
        if constexpr (std::is_trivially_copyable_v<T>) {
            copy(&value, sizeof value);
        } else if constexpr (requires { value.size(); }) {
            std::uint64_t size = 0;
            take(size);
            constexpr bool isPlain = std::is_trivially_copyable_v<typename T::value_type>;
            m_isShort |= size > m_rest.size() / (isPlain ? sizeof(typename T::value_type) : 1);
            value.resize(m_isShort ? 0 : static_cast<std::size_t>(size));
            if constexpr (isPlain) {
                copy(value.data(), value.size() * sizeof *value.data());
            } else {
                for (auto& item : value)
                    take(item);
            }
        } else {
            transfer(*this, value);
        }
    }

    std::string_view m_rest;
    bool m_isShort = false;
};

} // namespace garrison
