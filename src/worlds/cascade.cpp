#include "worlds/cascade.h"

#include <algorithm>
#include <memory>

#include "tiles/tile.h"
#include "worlds/tile_points.h"

namespace tellurion::worlds {
namespace {

constexpr int kCoarsestStage = 4;
constexpr int kWidestPart = kStripLength - kLanes;

// Nodes of one stage, which lie on every 2^stage-th texel of the face.
struct Nodes {
  std::int64_t x, y;
  int width, height;

  // Those of the next stage that cubic interpolation reads.
  Nodes coarser() const {
    const auto count = [](std::int64_t first, int length) {
      return static_cast<int>(((first + length - 1) >> 1) - (first >> 1)) + 4;
    };
    return {(x >> 1) - 1, (y >> 1) - 1, count(x, width), count(y, height)};
  }
};

// The fields that a stage hands on.
struct Sheet {
  float* row(std::size_t slot, std::int64_t y) {
    return &values[(static_cast<std::size_t>(y - nodes.y) * fields.size() + slot) * stride];
  }

  Nodes nodes{};
  std::vector<Field> fields;
  std::size_t stride = 0;
  std::vector<float> values;
};

[[gnu::always_inline]] inline float midway(float a, float b, float c, float d) {
  return (b + c) * 0.5625F - (a + d) * 0.0625F;
}

// `to` gets the row's nodes from `from`'s second on, and those midway between them.
TELLURION_WIDEST void doubleRow(const float* __restrict from, std::ptrdiff_t down, bool between,
                                int count, float* __restrict to) {
  std::array<float, kStripLength / 2 + 2 * kLanes> middle;
  if (between) {
    for (int i = 0; i < count + kLanes; ++i) {
      middle[i] = midway(from[i - down], from[i], from[i + down], from[i + 2 * down]);
    }
  }
  const float* row = between ? middle.data() : from;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    to[2 * i] = row[i + 1];
    to[2 * i + 1] = midway(row[i], row[i + 1], row[i + 2], row[i + 3]);
  }
}

void interpolate(Sheet& coarse, std::int64_t x, std::int64_t y, Strip& strip) {
  std::array<float, kStripLength + 2 * kLanes> doubled;
  const int pairs = (strip.count / 2 + kLanes) & -kLanes;
  const auto down = static_cast<std::ptrdiff_t>(coarse.fields.size() * coarse.stride);
  for (std::size_t slot = 0; slot < coarse.fields.size(); ++slot) {
    doubleRow(coarse.row(slot, y >> 1), down, (y & 1) != 0, pairs, doubled.data());
    std::copy_n(&doubled[x & 1], strip.padded(), strip.fields[coarse.fields[slot]].begin());
  }
}

// Rows whose finest octave is the same one.
class Band {
 public:
  Band(const Landforms& landforms, Purpose purpose, const TileKey& key, int finest)
      : landforms_(landforms), purpose_(purpose), key_(key), finest_(finest) {}

  template <class Take>
  void run(int stage, const Nodes& nodes, Strip& strip, const Take& take) const {
    const int first = firstOctave(stage);
    Sheet& coarse = sheetOf(stage + 1);
    coarse.fields.clear();
    if (first > 0) fill(stage + 1, nodes.coarser(), strip, coarse);
    const auto kept = landforms_.fieldsBefore(first, purpose_);
    const TilePoints points(key_, landforms_.recipe().latticeFromBody, nodes.x * (1 << stage),
                            1 << stage, nodes.width);
    for (std::int64_t y = nodes.y; y < nodes.y + nodes.height; ++y) {
      points.place(y * (1 << stage), strip);
      for (int field = 0; field < (purpose_ == Purpose::kHeights ? kWet : kFieldCount); ++field) {
        if (first == 0 || !kept[field])
          std::fill_n(strip.fields[field].begin(), strip.padded(), 0.0F);
      }
      interpolate(coarse, nodes.x, y, strip);
      const double end =
          stage > 0 ? firstOctave(stage - 1) : octavesFor(TilePoints::texelRadians(key_, y));
      landforms_.add(strip, first, end, purpose_);
      if (stage == 0 && end <= kRangesOctave) landforms_.raiseRanges(strip);
      take(y);
    }
  }

 private:
  // Fresh memory would cost more in page faults than its values do.
  static Sheet& sheetOf(int stage) {
    thread_local std::array<Sheet, kCoarsestStage + 2> sheets;
    return sheets[stage];
  }

  int firstOctave(int stage) const {
    // Coarser octaves are higher and their lattices cheaper, so they get more nodes to a cell.
    constexpr std::array<int, kCoarsestStage> kOctavesUpTo{2, 4, 8, 12};
    return stage == kCoarsestStage ? 0 : std::max(finest_ + 1 - kOctavesUpTo[stage], 0);
  }

  void fill(int stage, const Nodes& nodes, Strip& strip, Sheet& sheet) const {
    const auto kept = landforms_.fieldsBefore(firstOctave(stage - 1), purpose_);
    for (int field = 0; field < kFieldCount; ++field) {
      if (kept[field]) sheet.fields.push_back(static_cast<Field>(field));
    }
    sheet.nodes = nodes;
    sheet.stride = static_cast<std::size_t>((nodes.width + kLanes - 1) & -kLanes);
    // Whole lanes are read, which reach past the last row's end.
    const std::size_t size =
        sheet.stride * sheet.fields.size() * nodes.height + std::size_t{4} * kLanes;
    if (sheet.values.size() < size) sheet.values.resize(size);
    const std::function<void(std::int64_t)> keep = [&](std::int64_t y) {
      for (std::size_t slot = 0; slot < sheet.fields.size(); ++slot) {
        float* row = sheet.row(slot, y);
        std::copy_n(strip.fields[sheet.fields[slot]].begin(), nodes.width, row);
        std::fill(row + nodes.width, row + sheet.stride, 0.0F);
      }
    };
    run(stage, nodes, strip, keep);
  }

  const Landforms& landforms_;
  Purpose purpose_;
  TileKey key_;
  int finest_;
};

}  // namespace

double octavesFor(double texelRadians) {
  constexpr double kLeastTexelsInCell = 2.1;
  return -std::log2(texelRadians * kLeastTexelsInCell);
}

void evaluate(const Landforms& landforms, Purpose purpose, const TileKey& key, Window area,
              const std::function<void(const Strip&, int x, int y)>& take) {
  const std::int64_t left = std::int64_t{key.x} * kTileSize + area.x;
  const std::int64_t top = std::int64_t{key.y} * kTileSize + area.y;
  const auto finestIn = [&](int row) {
    return static_cast<int>(octavesFor(TilePoints::texelRadians(key, top + row)));
  };
  const auto strip = std::make_unique<Strip>();
  for (int first = 0, end = 0; first < area.height; first = end) {
    const int finest = finestIn(first);
    while (end < area.height && end - first < kStripLength && finestIn(end) == finest) ++end;
    const Band band(landforms, purpose, key, finest);
    for (int x = 0; x < area.width; x += kWidestPart) {
      const std::function<void(std::int64_t)> pass = [&](std::int64_t y) {
        take(*strip, x, static_cast<int>(y - top));
      };
      band.run(0, {left + x, top + first, std::min(kWidestPart, area.width - x), end - first},
               *strip, pass);
    }
  }
}

void evaluate(const Landforms& landforms, Purpose purpose, double octaves, Strip& strip) {
  for (Lanes<float>& field : strip.fields) std::fill_n(field.begin(), strip.padded(), 0.0F);
  landforms.add(strip, 0, octaves, purpose);
  if (octaves <= kRangesOctave) landforms.raiseRanges(strip);
}

}  // namespace tellurion::worlds
