#pragma once

#include <string>
#include <string_view>

namespace tellurion {

// In place of fmt::join, of which GCC 12 wrongly warns for strings.
template <class Texts>
std::string joined(const Texts& texts, std::string_view separator) {
  std::string all;
  for (const auto& text : texts) all.append(all.empty() ? "" : separator).append(text);
  return all;
}

}  // namespace tellurion
