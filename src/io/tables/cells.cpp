#include "io/tables/cells.h"

#include <algorithm>

#include "base/text.h"

namespace tellurion {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kExactDigits = 15;  // Of a double, and of a spreadsheet.

bool isDigits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

}  // namespace

std::vector<std::string> wordsOf(std::string_view title) {
  std::vector<std::string> words;
  bool afterLetter = false;
  bool afterSmall = false;
  std::string text(title);
  for (const std::string_view degree : {"°", "º"}) {
    for (std::size_t at = text.find(degree); at != kNone; at = text.find(degree, at))
      text.replace(at, degree.size(), degree.size(), ' ');
  }
  for (const char c : text) {
    const bool small = c >= 'a' && c <= 'z';
    const bool capital = c >= 'A' && c <= 'Z';
    const bool letter = small || capital || (c & 0x80) != 0;
    if (letter && (!afterLetter || (capital && afterSmall))) words.emplace_back();
    if (letter) words.back() += capital ? static_cast<char>(c - 'A' + 'a') : c;
    afterLetter = letter;
    afterSmall = small;
  }
  return words;
}

DecimalMark markIn(std::string_view number) {
  const std::size_t last = number.find_last_of(".,");
  if (last == kNone) return DecimalMark::kUnknown;
  const bool isComma = number[last] == ',';
  const bool repeats = number.find(number[last]) != last;
  const std::string_view whole = number.substr(0, last).substr(number.starts_with('-') ? 1 : 0);
  const bool couldGroup =
      number.size() - last == 4 && whole.size() <= 3 && isDigits(whole) && whole[0] != '0';
  if (couldGroup) return DecimalMark::kUnknown;
  return isComma != repeats ? DecimalMark::kComma : DecimalMark::kPoint;
}

std::optional<double> numberInCell(std::string_view cell, DecimalMark mark) {
  if (mark != DecimalMark::kComma) {
    if (const auto number = numberIn(cell)) return number;
  }
  std::string text(trimmed(cell));
  if (text.starts_with("−")) text.replace(0, 3, "-");
  if (const DecimalMark own = markIn(text); own != DecimalMark::kUnknown) mark = own;
  if (mark == DecimalMark::kUnknown && text.find(',') != kNone) return std::nullopt;
  const bool comma = mark == DecimalMark::kComma;
  for (const std::string_view gap : {comma ? "." : ",", " ", "'", "’", "\u00A0", "\u202F"}) {
    for (std::size_t at = text.find(gap); at != kNone; at = text.find(gap)) {
      text.erase(at, gap.size());
      const std::size_t digits = std::min(text.find_first_not_of("0123456789", at), text.size());
      if (at == 0 || digits - at != 3) return std::nullopt;
    }
  }
  std::ranges::replace(text, ',', '.');
  return numberIn(text);
}

bool isPlainNumber(std::string_view cell, char mark) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const std::size_t at = cell.find(mark);
  const std::string_view whole = cell.substr(0, at);
  return isDigits(whole) && whole.size() <= kExactDigits &&
         (whole[0] != '0' || whole.size() == 1) && (at == kNone || isDigits(cell.substr(at + 1)));
}

}  // namespace tellurion
