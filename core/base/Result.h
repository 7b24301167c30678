#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>

namespace garrison {

/// An expected failure, in words that a designer can act on.
struct Error {
    std::string message;
    std::string code; ///< Set where a program needs to tell failures apart, as in "bake-bounds".
};

template <typename T = void>
using Result = tl::expected<T, Error>;

template <typename... Args>
tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args)
{
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...), {}});
}

inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected(std::move(error));
}

/// The same failure, with the place where it happened in front.
inline tl::unexpected<Error> failIn(std::string_view place, const Error& error)
{
    return tl::unexpected(Error{fmt::format("{}: {}", place, error.message), error.code});
}

} // namespace garrison
