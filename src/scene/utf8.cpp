#include "scene/utf8.h"

#include <simdjson.h>

#include <algorithm>

namespace tellurion {
namespace {

bool isPastAscii(unsigned char c) {
  return c > 127;
}

}  // namespace

bool isUtf8(std::string_view text) {
  return std::ranges::none_of(text, isPastAscii) || simdjson::validate_utf8(text);
}

std::string asUtf8(std::string_view text) {
  std::string valid(text);
  if (!isUtf8(text)) std::ranges::replace_if(valid, isPastAscii, '?');
  return valid;
}

}  // namespace tellurion
