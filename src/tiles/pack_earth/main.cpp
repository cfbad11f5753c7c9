// Writes data/earth.sqlite from raw grids. scripts/make-base-data prepares them and runs this.
#include <cstring>

#include "tiles/blend.h"
#include "tiles/codecs.h"
#include "tiles/earth_file.h"
#include "tiles/footprint.h"
#include "tiles/sea.h"
#include "tiles/sqlite.h"

namespace tellurion {
namespace {

constexpr int kJpegQuality = 90;

void require(bool holds, const std::string& fault) {
  if (holds) return;
  fmt::print(stderr, "pack-earth: {}\n", fault);
  std::exit(1);
}

template <class Pixel>
Raster<Pixel> readRaw(const std::filesystem::path& file, int width, int height) {
  const Result<Bytes> bytes = readFile(file);
  Raster<Pixel> raster(width, height);
  require(bytes && bytes->size() == raster.bytes(),
          fmt::format("{} is not {} × {}", file.string(), width, height));
  std::memcpy(raster.pixels.data(), bytes->data(), raster.bytes());
  return raster;
}

// Spreads the non-zero cells `radius` cells each way.
Raster<std::uint8_t> dilated(const Raster<std::uint8_t>& cells, int radius) {
  Raster<std::uint8_t> across(cells.width, cells.height), result = across;
  for (int y = 0; y < cells.height; ++y) {
    std::vector<std::uint8_t> row(cells.row(y).begin(), cells.row(y).end());
    std::rotate(row.begin(), row.end() - radius, row.end());
    row.insert(row.end(), cells.row(y).end() - radius, cells.row(y).end());
    row.insert(row.end(), cells.row(y).begin(), cells.row(y).begin() + radius);
    for (int offset = 0; offset <= 2 * radius; ++offset) {
      std::ranges::transform(across.row(y), std::span(row).subspan(offset), across.row(y).begin(),
                             std::bit_or<std::uint8_t>());
    }
    for (int near = std::max(y - radius, 0); near <= std::min(y + radius, cells.height - 1);
         ++near) {
      std::ranges::transform(result.row(near), across.row(y), result.row(near).begin(),
                             std::bit_or<std::uint8_t>());
    }
  }
  return result;
}

Raster<float> seaMask(const Raster<std::uint8_t>& ocean) {
  const Raster<std::uint8_t> shore = dilated(ocean, 1), coast = dilated(ocean, 10);
  Raster<float> mask(ocean.width, ocean.height);
  for (std::size_t i = 0; i < mask.pixels.size(); ++i) {
    mask.pixels[i] = ocean.pixels[i] != 0   ? kOpenSea
                     : shore.pixels[i] != 0 ? kShore
                     : coast.pixels[i] != 0 ? kCoast
                                            : kInland;
  }
  return mask;
}

// Blue Marble's waters are nearly black, and have a gap south of 60°S. Painting them from the
// depths mends both, and lets the relief tint match them.
void paintOceans(Image& colours, const Raster<float>& heights, const Raster<std::uint8_t>& ocean) {
  const int scale = ocean.width / colours.width;
  const double cells = 1.0 * heights.width / colours.width;
  for (int y = 0; y < colours.height; ++y) {
    for (int x = 0; x < colours.width; ++x) {
      float share = 0;
      for (int i = 0; i < scale * scale; ++i)
        share += ocean.at(x * scale + i % scale, y * scale + i / scale);
      Rgba& pixel = colours.at(x, y);
      // Ice shelves and islands that the mask lacks keep their colours.
      share *= std::clamp((70.0F - pixel.r) / 30, 0.0F, 1.0F) / static_cast<float>(scale * scale);
      // Lakes and fjords are black, with a trace of blue.
      const float black = std::clamp((pixel.b - pixel.g + 14.0F) / 16, 0.0F, 1.0F) *
                          std::clamp((28.0F - pixel.g) / 20, 0.0F, 1.0F);
      share = std::max(share, 0.7F * black);
      // The heights start at 0°, on a cell's centre.
      const double column = (x + 0.5) * cells + heights.width / 2.0, row = (y + 0.5) * cells;
      const auto at = [&](int dx, int dy) {
        return heights.at((static_cast<int>(column) + dx) % heights.width,
                          static_cast<int>(row) + dy);
      };
      const std::array<float, 3> sea =
          seaColour(bilinear(at, static_cast<float>(column - std::floor(column)),
                             static_cast<float>(row - std::floor(row))));
      for (int i = 0; std::uint8_t * channel : {&pixel.r, &pixel.g, &pixel.b}) {
        *channel = static_cast<std::uint8_t>(std::lround(std::lerp(*channel, sea[i++], share)));
      }
    }
  }
}

void execute(const Database& database, const std::string& sql) {
  const int status = sqlite3_exec(database.get(), sql.c_str(), nullptr, nullptr, nullptr);
  require(status == SQLITE_OK, sqlite3_errmsg(database.get()));
}

template <class Pixel>
void writeGrid(const Database& database, int id, const char* name, Raster<Pixel> cells, double west,
               double north) {
  execute(database, fmt::format("INSERT INTO grids VALUES ({}, '{}', {}, {}, {}, {})", id, name,
                                cells.width, cells.height, west, north));
  for (int reduction = 0;; ++reduction, cells = halved(cells)) {
    if (kIsHeight<Pixel> && reduction == kOmittedReduction) continue;
    for (int y = 0; y * kChunkSize < cells.height; ++y) {
      for (int x = 0; x * kChunkSize < cells.width; ++x) {
        const Raster<Pixel> chunk =
            cropped(cells, intersection({0, 0, cells.width, cells.height},
                                        {x * kChunkSize, y * kChunkSize, kChunkSize, kChunkSize}));
        Bytes bytes;
        if constexpr (kIsHeight<Pixel>) {
          bytes = encodeWholeNumbers(chunk);
        } else {
          bytes = encodeJpeg(chunk, kJpegQuality).value();
        }
        const Statement insert = prepare(
            database,
            fmt::format("INSERT INTO chunks VALUES ({}, {}, {}, {}, ?)", id, reduction, x, y)
                .c_str());
        sqlite3_bind_blob(insert.get(), 1, bytes.data(), static_cast<int>(bytes.size()),
                          SQLITE_STATIC);
        require(sqlite3_step(insert.get()) == SQLITE_DONE, "a chunk cannot be written");
      }
    }
    if (cells.width == 1) break;
  }
}

void pack(const std::filesystem::path& inputs, const std::filesystem::path& output) {
  const auto heights = readRaw<float>(inputs / "heights.raw", 4320, 2161);
  const auto ocean = readRaw<std::uint8_t>(inputs / "ocean.raw", 21600, 10800);
  Image colours = readRaw<Rgba>(inputs / "colours.raw", 5400, 2700);
  paintOceans(colours, heights, ocean);

  const Database database = openDatabase(output, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  execute(database, fmt::format(R"(
      PRAGMA user_version = {};
      BEGIN;
      CREATE TABLE grids (id INTEGER PRIMARY KEY, name TEXT, width, height, west, north);
      CREATE TABLE chunks (grid, reduction, x, y, data BLOB, PRIMARY KEY (grid, reduction, x, y));)",
                                kEarthFileVersion));
  constexpr double kHalfCell = 2.5 / 60;  // ETOPO5's values lie on whole multiples of 5′.
  writeGrid(database, 1, "heights", heights, -kHalfCell, 90 + kHalfCell);
  writeGrid(database, 2, "colours", std::move(colours), -180, 90);
  writeGrid(database, 3, "sea", seaMask(ocean), -180, 90);
  execute(database, "COMMIT; VACUUM");
}

}  // namespace
}  // namespace tellurion

int main(int argc, char** argv) try {
  tellurion::require(argc == 3, "usage: pack-earth RAW_FOLDER NEW_FILE");
  tellurion::pack(argv[1], argv[2]);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
