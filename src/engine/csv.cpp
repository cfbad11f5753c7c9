#include "engine/csv.h"

#include <algorithm>

#include "base/text.h"

namespace tellurion {

// Leaves the delimiter or line end that follows.
std::string CsvReader::readField() {
  while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  std::string field;
  // Each turn takes one quoted run; a doubled quote joins two of them.
  while (rest_.starts_with('"')) {
    const std::size_t close = rest_.find('"', 1);
    if (close == std::string_view::npos) break;
    const std::string_view run = rest_.substr(1, close - 1);
    line_ += static_cast<int>(std::count(run.begin(), run.end(), '\n'));
    field += run;
    rest_.remove_prefix(close + 1);
    if (rest_.starts_with('"')) field += '"';
  }
  const char stops[] = {delimiter_, '\n', '\r', '\0'};
  const std::size_t end = std::min(rest_.find_first_of(stops), rest_.size());
  field += rest_.substr(0, end);
  rest_.remove_prefix(end);
  return std::string(trimmed(field));
}

std::optional<CsvRow> CsvReader::next() {
  while (!rest_.empty()) {
    CsvRow row{line_, {readField()}};
    while (rest_.starts_with(delimiter_)) {
      rest_.remove_prefix(1);
      row.fields.push_back(readField());
    }
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
    ++line_;
    while (!row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
    if (!row.fields.empty()) return row;
  }
  return std::nullopt;
}

}  // namespace tellurion
