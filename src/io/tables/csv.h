#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tellurion {

struct CsvRow {
  int line = 0;                     // Where it starts, from 1.
  std::vector<std::string> fields;  // Trimmed unless quoted, and without empty ones at the end.
};

// RFC 4180, with any delimiter and any kind of line end. A space as the delimiter stands for a run
// of them. Empty rows are passed over.
class CsvReader {
 public:
  CsvReader(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

  std::optional<CsvRow> next();
  bool read(CsvRow& row);  // The same, into a row whose memory is used again.

  char delimiter() const { return delimiter_; }
  std::size_t bytesLeft() const { return rest_.size(); }

 private:
  bool endsField(char c) const { return c == delimiter_ || c == '\n' || c == '\r'; }
  bool readQuoted(std::string& field);
  void readField(std::string& field);

  std::string_view rest_;
  char delimiter_;
  int line_ = 1;
};

// Spreadsheets run a cell that starts like a formula. An apostrophe before it keeps it text.
bool needsApostrophe(std::string_view text);
std::string_view withoutApostrophe(std::string_view cell);

}  // namespace tellurion
