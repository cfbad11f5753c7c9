#include "scene/table/cells.h"

#include <algorithm>
#include <bit>

#include "base/text.h"
#include "places/folding.h"

namespace tellurion::scene {
namespace {

std::string_view typeOfShape(const Ring& ring) {
  if (ring.form == Ring::Form::kDraped) return ring.sweep.degrees < 360 ? "Sector" : "Range ring";
  return ring.form == Ring::Form::kDome ? "Dome" : "Cylinder";
}

std::string_view typeOfShape(const Drawing& drawing) {
  switch (drawing.kind) {
    case Drawing::Kind::kRoute:
      return "Route";
    case Drawing::Kind::kCorridor:
      return "Corridor";
    case Drawing::Kind::kArrow:
      return "Arrow";
    case Drawing::Kind::kBoundary:
      return "Boundary";
    case Drawing::Kind::kText:
      return "Text";
    case Drawing::Kind::kSectorGrid:
      return "Sector grid";
    case Drawing::Kind::kPlain:
      break;
  }
  return !drawing.figure.areas.empty() ? "Area" : !drawing.figure.lines.empty() ? "Line" : "Points";
}

std::string_view typeOfShape(const GroundImage&) {
  return "Ground image";
}

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

}  // namespace

const SymbolMeaning& Cells::meaningOfSymbol(const std::string& symbol) {
  if (last_ && last_->first == symbol) return last_->second;
  const auto [entry, isNew] = meanings_.try_emplace(symbol);
  if (isNew)
    entry->second = symbol.starts_with(kImageSymbol)
                        ? SymbolMeaning{"Image"}
                        : meaningOf(symbol).value_or(SymbolMeaning{"Unknown symbol"});
  last_ = &*entry;
  return entry->second;
}

std::string_view Cells::typeOf(const Item& item) {
  if (item.shape)
    return std::visit([](const auto& shape) { return typeOfShape(shape); }, *item.shape);
  if (item.track && item.symbol.empty()) return "Track";
  return meaningOfSymbol(item.symbol).type;
}

std::string_view Cells::textOf(const Row& row, const Column& column) {
  switch (column.kind) {
    case Column::Kind::kName:
      return row.item->name;
    case Column::Kind::kType:
      return typeOf(*row.item);
    case Column::Kind::kLayer:
      return row.layer->name;
    case Column::Kind::kAffiliation: {
      const Affiliation affiliation = affiliationOf(*row.item);
      return affiliation == Affiliation::kNone ? "" : nameOf(affiliation);
    }
    case Column::Kind::kAttribute:
      break;
  }
  const auto value = row.item->attributes.find(column.attribute);
  return !value || *value == Attributes::Value{"null", Attributes::Kind::kJson} ? "" : value->text;
}

void appendSortKey(std::string_view cell, std::string& key) {
  if (const auto number = numberIn(cell)) {
    // Adding 0 makes -0 into 0. With these flips, doubles compare as their bits do.
    auto bits = std::bit_cast<std::uint64_t>(*number + 0.0);
    bits ^= *number < 0 ? UINT64_MAX : std::uint64_t{1} << 63;
    key += '\0';
    for (int shift = 56; shift >= 0; shift -= 8) key += static_cast<char>(bits >> shift);
    return;
  }
  const std::string text = folded(cell);
  for (auto next = text.begin(); next != text.end();) {
    if (!isDigit(*next)) {
      key += *next++;
      continue;
    }
    // The longer of two numbers is the greater.
    const auto end = std::find_if_not(next, text.end(), isDigit);
    next = std::find_if(next, end, [](char c) { return c != '0'; });
    key += '0';
    key += static_cast<char>(std::min<std::ptrdiff_t>(end - next, 255));
    key.append(next, end);
    next = end;
  }
}

}  // namespace tellurion::scene
