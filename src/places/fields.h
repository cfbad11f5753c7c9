#pragma once

#include <string_view>
#include <vector>

namespace tellurion {

// Empty ones too.
inline std::vector<std::string_view> fieldsOf(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

}  // namespace tellurion
