#pragma once

#include <unordered_map>

#include "scene/query.h"

namespace tellurion::scene {

// Reads the cells of many rows, looking up each symbol only once.
class Cells {
 public:
  // It lasts as long as the row and this object.
  std::string_view textOf(const Row& row, const Column& column);

  std::string_view typeOf(const Item& item);
  Affiliation affiliationOf(const Item& item) { return meaningOfSymbol(item.symbol).affiliation; }

 private:
  const SymbolMeaning& meaningOfSymbol(const std::string& symbol);

  std::unordered_map<std::string, SymbolMeaning> meanings_;
  const decltype(meanings_)::value_type* last_ = nullptr;
};

// Appends bytes that compare as the cell sorts: numbers by their values, before text, in which
// each run of digits counts as a number.
void appendSortKey(std::string_view cell, std::string& key);

}  // namespace tellurion::scene
