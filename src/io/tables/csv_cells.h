// Writing tables that spreadsheets read as they were meant.
#pragma once

#include <algorithm>

#include "io/tables/csv.h"
#include "scene/utf8.h"

namespace tellurion {

// A spreadsheet may split at any of the usual separators.
inline void appendCell(std::string& text, std::string_view cell) {
  if (!isUtf8(cell)) return appendCell(text, asUtf8(cell));
  const bool quoted =
      cell.starts_with(' ') || cell.ends_with(' ') || std::ranges::any_of(cell, [](char c) {
        return c == ',' || c == ';' || c == '"' || c == '\t' || c == '\n' || c == '\r';
      });
  if (quoted) text += '"';
  if (needsApostrophe(cell)) text += '\'';
  if (!quoted) {
    text += cell;
    return;
  }
  for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
  text += '"';
}

// Without the mark, Excel takes the text for its own code page.
inline std::string markedAsUtf8(std::string text) {
  if (std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; }))
    text.insert(0, "\xEF\xBB\xBF");
  return text;
}

}  // namespace tellurion
