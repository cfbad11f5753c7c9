#include "places/folding.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

namespace tellurion {
namespace {

// Letters that Unicode does not take apart, in the order of their codes.
struct Spelling {
  char32_t letter;
  std::string_view plain;
};
constexpr auto kSpellings = std::to_array<Spelling>(
    {{U'æ', "ae"}, {U'ð', "d"}, {U'ø', "o"},  {U'þ', "th"}, {U'đ', "d"}, {U'ħ', "h"}, {U'ı', "i"},
     {U'ł', "l"},  {U'ŋ', "n"}, {U'œ', "oe"}, {U'ŧ', "t"},  {U'ǝ', "e"}, {U'ɔ', "o"}, {U'ə', "e"},
     {U'ɛ', "e"},  {U'ʹ', "'"}, {U'ʻ', "'"},  {U'ʼ', "'"},  {U'ʽ', "'"}, {U'ʾ', "'"}, {U'ʿ', "'"}});
static_assert(std::ranges::is_sorted(kSpellings, {}, &Spelling::letter));

// In the scripts of South and East Asia marks are vowels, and tell words apart.
bool isAccent(utf8proc_int32_t code) {
  const bool western = code < 0x900 || (code >= 0x1DC0 && code < 0x1E00) || code >= 0xFE00;
  return western && utf8proc_category(code) == UTF8PROC_CATEGORY_MN;
}

void appendFolded(utf8proc_int32_t code, std::string& text) {
  constexpr auto kOptions = static_cast<utf8proc_option_t>(
      UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_LUMP);
  std::array<utf8proc_int32_t, 32> parts;  // The longest decomposition has 18.
  const auto count = utf8proc_decompose_char(code, parts.data(), parts.size(), kOptions, nullptr);
  for (const auto part : std::span(parts).first(static_cast<std::size_t>(std::max(count, {})))) {
    const auto letter = static_cast<char32_t>(part);
    const auto* spelling = std::ranges::lower_bound(kSpellings, letter, {}, &Spelling::letter);
    if (spelling != kSpellings.end() && spelling->letter == letter) {
      text += spelling->plain;
    } else if (!isAccent(part)) {
      std::array<utf8proc_uint8_t, 4> bytes;
      text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(part, bytes.data()));
    }
  }
}

}  // namespace

std::string folded(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    utf8proc_ssize_t length = 1;
    if (const char c = text.front(); static_cast<unsigned char>(c) < 0x80) {
      result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    } else {
      utf8proc_int32_t code = 0;
      length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                std::ssize(text), &code);
      if (length > 0) appendFolded(code, result);
    }
    text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  }
  return result;
}

}  // namespace tellurion
