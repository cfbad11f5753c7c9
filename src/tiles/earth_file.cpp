#include "tiles/earth_file.h"

#include <cmath>

#include "tiles/blend.h"
#include "tiles/codecs.h"
#include "tiles/footprint.h"
#include "tiles/shared_cache.h"
#include "tiles/sqlite.h"

namespace tellurion {
namespace {

constexpr std::size_t kCacheBytes = std::size_t{5} << 20;

tl::unexpected<Error> unreadable(const std::filesystem::path& file, std::string_view cause) {
  return fail(ErrorKind::kCorrupt,
              "{}: the built-in Earth cannot be read ({}). Restore this file, or set "
              "TELLURION_DATA to Tellurion's data folder.",
              file.string(), cause);
}

struct GridRecord {
  int id, width, height;
  double west, north;  // Of the first cell's corner.
};

template <class Pixel>
class EarthGrid final : public Grid<Pixel> {
 public:
  EarthGrid(std::filesystem::path file, Database database, GridRecord record)
      : file_(std::move(file)),
        database_(std::move(database)),
        record_(record),
        layout_{record.width, record.height, {}, texelMetres({}) * kTileSize / record.width, true} {
  }

  const GridLayout& layout() const override { return layout_; }

  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    std::ranges::transform(places, cells.begin(), [&](LatLon place) {
      return glm::dvec2(place.lon.degrees - record_.west, record_.north - place.lat.degrees) *
             (record_.width / 360.0);
    });
  }

  Result<GridWindow<Pixel>> read(Window window, int reduction, Fidelity,
                                 const std::stop_token&) const override {
    Raster<Pixel> cells(window.width, window.height);
    const Window whole{0, 0, ((record_.width - 1) >> reduction) + 1,
                       ((record_.height - 1) >> reduction) + 1};
    for (int y = window.y / kChunkSize; y * kChunkSize < window.y + window.height; ++y) {
      for (int x = window.x / kChunkSize; x * kChunkSize < window.x + window.width; ++x) {
        const Window place =
            intersection(whole, {x * kChunkSize, y * kChunkSize, kChunkSize, kChunkSize});
        const auto chunk = chunks_.findOrMake(reduction << 20 | y << 10 | x, [&] {
          return load(reduction, x, y, place).value_or(Raster<Pixel>());
        });
        if (chunk->width != place.width || chunk->height != place.height) {
          return unreadable(file_, "a chunk is missing or damaged");
        }
        const Window part = intersection(place, window);
        copyPixels(*chunk, {part.x - place.x, part.y - place.y, part.width, part.height}, cells,
                   part.x - window.x, part.y - window.y);
      }
    }
    return GridWindow<Pixel>{std::move(cells)};
  }

 private:
  Result<Raster<Pixel>> load(int reduction, int x, int y, Window place) const {
    if (kIsHeight<Pixel> && reduction == kOmittedReduction) {
      const Window finer =
          intersection({0, 0, record_.width, record_.height},
                       {2 * place.x, 2 * place.y, 2 * place.width, 2 * place.height});
      return read(finer, 0, Fidelity::kExact, {}).map([](const auto& fine) {
        return halved(fine.cells);
      });
    }
    const Statement query = prepare(
        database_, "SELECT data FROM chunks WHERE grid = ? AND reduction = ? AND x = ? AND y = ?");
    for (int index = 0; const int value : {record_.id, reduction, x, y}) {
      sqlite3_bind_int(query.get(), ++index, value);
    }
    if (sqlite3_step(query.get()) != SQLITE_ROW) return Raster<Pixel>();
    const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(query.get(), 0));
    const ByteSpan bytes(data, sqlite3_column_bytes(query.get(), 0));
    if constexpr (kIsHeight<Pixel>) {
      return decodeWholeNumbers(bytes, place.width, place.height);
    } else {
      return decodeImage(bytes);
    }
  }

  std::filesystem::path file_;
  Database database_;
  GridRecord record_;
  GridLayout layout_;
  mutable SharedCache<int, Raster<Pixel>> chunks_{kCacheBytes};
};

}  // namespace

template <class Pixel>
Result<std::shared_ptr<const Grid<Pixel>>> openEarthGrid(const std::filesystem::path& file,
                                                         const std::string& name) {
  Database database = openDatabase(file, SQLITE_OPEN_READONLY | SQLITE_OPEN_FULLMUTEX);
  const Statement query = prepare(database,
                                  "SELECT id, width, height, west, north, user_version "
                                  "FROM grids, pragma_user_version WHERE name = ?");
  if (!query) return unreadable(file, "it is missing or damaged");
  sqlite3_bind_text(query.get(), 1, name.c_str(), -1, SQLITE_STATIC);
  if (sqlite3_step(query.get()) != SQLITE_ROW ||
      sqlite3_column_int(query.get(), 5) != kEarthFileVersion) {
    return unreadable(file, "it belongs to another version");
  }
  const GridRecord record{sqlite3_column_int(query.get(), 0), sqlite3_column_int(query.get(), 1),
                          sqlite3_column_int(query.get(), 2), sqlite3_column_double(query.get(), 3),
                          sqlite3_column_double(query.get(), 4)};
  return std::make_shared<const EarthGrid<Pixel>>(file, std::move(database), record);
}

template Result<std::shared_ptr<const Grid<float>>> openEarthGrid(const std::filesystem::path&,
                                                                  const std::string&);
template Result<std::shared_ptr<const Grid<Rgba>>> openEarthGrid(const std::filesystem::path&,
                                                                 const std::string&);

}  // namespace tellurion
