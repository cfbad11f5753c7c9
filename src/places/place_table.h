// The places of an index, in the order of a pyramid: a tile holds the most important places in it
// that no tile above holds. They are listed level by level, and within one along a Z-order curve,
// so a tile's places are a short run at each level.
#pragma once

#include "geo/tile_key.h"
#include "places/block_file.h"
#include "places/place.h"
#include "places/region_table.h"

namespace tellurion {

// Places keep their position to this many degrees, unless a multiple is asked for.
inline constexpr double kFinestStepDegrees = 1e-7;

struct PlaceTableOptions {
  int positionSteps = 1;
  bool otherNames = true;
};

// What ranks a place.
struct Spot {
  LatLon position() const { return latLon(lat / 1e7, lon / 1e7); }
  double importance() const { return rank / 250.0; }

  std::int32_t lat = 0, lon = 0;  // In the finest steps.
  std::uint32_t region = 0;
  std::uint8_t rank = 0;
};

// Puts `places` in the table's order, in which a place's index is its id. Gives the number of the
// block by which a PlaceTable finds them.
std::size_t writePlaceTable(std::vector<Place>& places, const PlaceTableOptions& options,
                            RegionTableWriter& regions, BlockWriter& file);

// Any thread may call it. It reads a page of places when one of them is first asked for.
class PlaceTable {
 public:
  static constexpr std::uint32_t kPlacesPerPage = 512;

  PlaceTable(const BlockFile& file, std::size_t block, const RegionTable& regions);

  std::uint32_t size() const { return size_; }

  const Spot& spot(std::uint32_t id) const {
    const std::uint32_t page = id / kPlacesPerPage;
    return spots_[page].get([&] { return readSpots(page); })[id % kPlacesPerPage];
  }
  Place place(std::uint32_t id) const;

  // The most important first.
  std::vector<std::uint32_t> prominentIn(const TileKey& tile, std::size_t limit) const;

 private:
  struct Details {
    std::string text;  // Of each place in turn: its name, and a line for each other name.
    std::vector<std::uint32_t> starts, kinds;
    Bytes sizes;
  };

  std::vector<Spot> readSpots(std::uint32_t page) const;
  Details readDetails(std::uint32_t page) const;
  std::uint32_t firstFrom(std::size_t level, std::uint64_t code) const;

  const BlockFile& file_;
  const RegionTable& regions_;
  std::size_t firstBlock_ = 0;
  std::uint32_t size_ = 0;
  std::int64_t positionSteps_ = 1;
  std::vector<std::uint32_t> levelStarts_;  // And the end of the last.
  std::vector<std::uint64_t> pageCodes_;    // Where each page's first place is on the curve.
  std::vector<std::string> kinds_;
  std::vector<Decoded<std::vector<Spot>>> spots_;
  std::vector<Decoded<Details>> details_;
};

}  // namespace tellurion
