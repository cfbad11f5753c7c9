#pragma once

#include <span>
#include <string_view>
#include <unordered_map>

#include "base/files.h"

namespace tellurion {

// Removes the text up to `separator` from `rest`, and returns it.
inline std::string_view takeField(std::string_view& rest, char separator = '\t') {
  const std::string_view field = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), field.size() + 1));
  return field;
}

// A file of data/symbols: rows of tab-separated fields, found by the first.
class SymbolTable {
 public:
  // A table that cannot be read is empty, and says why.
  explicit SymbolTable(std::string_view name);
  SymbolTable(const SymbolTable&) = delete;
  SymbolTable& operator=(const SymbolTable&) = delete;

  const Result<>& state() const { return state_; }
  std::span<const std::string_view> keys() const { return keys_; }

  // The fields after the key. Empty if there is no such row.
  std::string_view row(std::string_view key) const;

 private:
  Result<> state_;
  Bytes text_;
  std::vector<std::string_view> keys_;
  std::unordered_map<std::string_view, std::string_view> rows_;
};

}  // namespace tellurion
