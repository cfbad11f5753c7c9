// Documents as UTF-8 text.
#pragma once

#include <string>
#include <string_view>

#include "base/document_limit.h"
#include "base/files.h"

namespace tellurion {

inline constexpr int kMaxNesting = 128;

// Refuses a file that is empty or past kMaxDocumentBytes.
[[nodiscard]] Result<std::string> readDocument(const std::filesystem::path& path);

// A byte order mark outranks `encoding`, which is a name that iconv knows, or empty for UTF-8.
// `name` is the file's, for errors.
[[nodiscard]] Result<std::string> decodedText(std::string bytes, const std::string& name,
                                              const std::string& encoding = {});

// Both of the above.
[[nodiscard]] Result<std::string> readText(const std::filesystem::path& path,
                                           const std::string& encoding = {});

[[nodiscard]] tl::unexpected<Error> nestedTooDeep(const std::string& name);

// From 1.
int lineAt(std::string_view text, std::size_t offset);

}  // namespace tellurion
