#include "io/tables/csv.h"

#include <algorithm>

#include "base/text.h"

namespace tellurion {

// Takes nothing if the quote is a stray one, which would otherwise swallow the rows after it.
bool CsvReader::readQuoted(std::string& field) {
  std::string_view rest = rest_;
  field.clear();
  // Each turn takes one quoted run; a doubled quote joins two of them.
  while (rest.starts_with('"')) {
    const std::size_t close = rest.find('"', 1);
    if (close == std::string_view::npos) return false;
    field += rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
    if (rest.starts_with('"')) field += '"';
  }
  while (delimiter_ != ' ' && rest.starts_with(' ')) rest.remove_prefix(1);
  if (!rest.empty() && !endsField(rest[0])) return false;
  line_ += static_cast<int>(std::ranges::count(field, '\n'));
  rest_ = rest;
  return true;
}

// Leaves the delimiter or line end that follows.
void CsvReader::readField(std::string& field) {
  while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  if (rest_.starts_with('"') && readQuoted(field)) return;
  std::size_t length = 0;
  while (length < rest_.size() && !endsField(rest_[length])) ++length;
  std::string_view text = rest_.substr(0, length);
  rest_.remove_prefix(length);
  if (text.ends_with(' ') || text.ends_with('\t') || text.starts_with('\t')) text = trimmed(text);
  field.assign(text);
}

bool CsvReader::read(CsvRow& row) {
  while (!rest_.empty()) {
    row.line = line_++;
    std::size_t filled = 0;
    for (std::size_t i = 0;; ++i) {
      if (i == row.fields.size()) row.fields.emplace_back();
      readField(row.fields[i]);
      if (!row.fields[i].empty()) filled = i + 1;
      if (!rest_.starts_with(delimiter_)) break;
      rest_.remove_prefix(1);
    }
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    row.fields.resize(filled);
    if (filled > 0) return true;
  }
  return false;
}

std::optional<CsvRow> CsvReader::next() {
  CsvRow row;
  if (read(row)) return row;
  return std::nullopt;
}

bool needsApostrophe(std::string_view text) {
  // Text that has apostrophes there already gets one more, so that taking one off restores it.
  const std::size_t start = text.find_first_not_of("' \t\r\n");
  if (start == std::string_view::npos) return false;
  const char first = text[start];
  return (first == '=' || first == '+' || first == '-' || first == '@') && !numberIn(text);
}

std::string_view withoutApostrophe(std::string_view cell) {
  return cell.starts_with('\'') && needsApostrophe(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace tellurion
