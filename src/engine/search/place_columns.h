// What a table's columns say of a place, apart from its position.
#pragma once

#include <optional>
#include <span>

#include "io/tables/cells.h"
#include "places/place.h"

namespace tellurion {

class PlaceColumns {
 public:
  // Finds them by their usual titles. Empty titles are passed over.
  explicit PlaceColumns(std::span<const std::string> titles);

  bool hasNames() const { return name_.has_value(); }

  // There is a cell for each title. The name is empty if the row has none.
  Place placeIn(std::span<const std::string> cells, DecimalMark mark) const;

 private:
  std::optional<std::size_t> name_, kind_, population_;
  std::vector<std::size_t> otherNames_, regions_;
};

}  // namespace tellurion
