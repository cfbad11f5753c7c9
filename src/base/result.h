#pragma once

#include <fmt/core.h>
#include <tl/expected.hpp>

#include <functional>
#include <string>
#include <utility>

namespace tellurion {

enum class ErrorKind {
  kUsage,        // The request is malformed.
  kInvalid,      // The input is readable, but cannot be used as it is.
  kMissing,      // The input does not exist.
  kCorrupt,      // The input is damaged.
  kUnavailable,  // The machine lacks something: a driver, memory, disk space.
  kCancelled,
};

struct Error {
  ErrorKind kind;
  std::string message;  // For users: the file, the cause and the remedy.
};

template <class T = void>
using Result = tl::expected<T, Error>;

template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(ErrorKind kind, fmt::format_string<Args...> format,
                                         Args&&... args) {
  return tl::unexpected(Error{kind, fmt::format(format, std::forward<Args>(args)...)});
}

// Passes on the error of a failed result: `if (!tile) return failure(tile);`
template <class T>
[[nodiscard]] tl::unexpected<Error> failure(const Result<T>& failed) {
  return tl::unexpected(failed.error());
}

// Receives faults that the work survives. Any thread may call it.
using WarningSink = std::function<void(const std::string&)>;

}  // namespace tellurion
