#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tellurion {

struct CsvRow {
  int line;                         // Where it starts, from 1.
  std::vector<std::string> fields;  // Trimmed, and without empty ones at the end.
};

// RFC 4180, with any delimiter and any kind of line end. A space as the delimiter stands for a run
// of them. Empty rows are passed over.
class CsvReader {
 public:
  CsvReader(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

  std::optional<CsvRow> next();

 private:
  std::string readField();

  std::string_view rest_;
  char delimiter_;
  int line_ = 1;
};

}  // namespace tellurion
