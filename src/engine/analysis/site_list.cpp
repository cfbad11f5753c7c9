#include "engine/analysis/site_list.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "engine/bundle/scene_files.h"
#include "engine/quantities.h"
#include "io/exchange/exchange.h"
#include "io/tables/table.h"
#include "io/tables/text_file.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// Few masts are higher, and lists of summits call their altitude "height".
constexpr double kTallMetres = 350;

using Words = std::set<std::string_view>;

// A column of lengths, whose title may give their unit and datum: "mast_ft", "Height (m msl)".
struct Column {
  std::size_t index;
  std::string unit, datum;
};

std::optional<Column> findColumn(const std::vector<std::string>& titles, const Words& names,
                                 const Words& fillers) {
  for (std::size_t i = 0; i < titles.size(); ++i) {
    Column column{i};
    bool named = false;
    bool understood = true;
    for (const std::string& word : wordsOf(titles[i])) {
      named = named || names.contains(word);
      if (word == "agl" || word == "msl" || word == "hae") {
        column.datum = word;
      } else if (parseUnit(word)) {
        column.unit = word;
      } else {
        understood = understood && (names.contains(word) || fillers.contains(word));
      }
    }
    if (named && understood) return column;
  }
  return std::nullopt;
}

// Reads the rows of a table, or the attributes of points.
class SiteColumns {
 public:
  SiteColumns(const std::vector<std::string>& titles, DecimalMark mark)
      : height_(findColumn(titles, {"height", "mast", "agl"},
                           {"antenna", "observer", "eye", "tower", "above", "ground"})),
        altitude_(findColumn(titles, {"altitude", "alt"}, {})),
        radius_(findColumn(titles, {"radius", "range"}, {"max"})),
        name_(findColumn(titles, {"name", "site", "label", "title", "callsign"}, {"id"})),
        mark_(mark) {}

  Result<ListedSite> siteOf(std::span<const std::string> cells, StatedSite site) const {
    if (name_) site.name = trimmed(cells[name_->index]);
    ListedSite listed{std::move(site)};
    // Beside a mast's height, an altitude is that of its foot.
    const std::optional<Column>& column = height_ ? height_ : altitude_;
    if (const std::string text = lengthIn(cells, column); !text.empty()) {
      const auto usual =
          parseHeight("0" + column->datum, height_ ? Datum::kGround : Datum::kSeaLevel);
      const auto height = parseHeight(text, usual->datum);
      if (!height) return failure(height);
      listed.site.height = *height;
    }
    if (const std::string text = lengthIn(cells, radius_); !text.empty()) {
      const auto radius = parseLength(text);
      if (!radius) return failure(radius);
      if (*radius <= 0) return fail(ErrorKind::kInvalid, "Its radius must be above 0.");
      listed.radiusMetres = *radius;
    }
    return listed;
  }

 private:
  // As it would be written on the command line. Empty if the row has none.
  std::string lengthIn(std::span<const std::string> cells,
                       const std::optional<Column>& column) const {
    if (!column) return "";
    const std::string_view cell = trimmed(cells[column->index]);
    const auto number = numberInCell(cell, mark_);
    return number ? fmt::format("{}{}", *number, column->unit) : std::string(cell);
  }

  std::optional<Column> height_, altitude_, radius_, name_;
  DecimalMark mark_;
};

Result<std::vector<ListedSite>> sitesInTable(const fs::path& path, const StatedSite& usual,
                                             const InputOptions& options, const WarningSink& warn) {
  const auto text = readText(path);
  if (!text) return failure(text);
  const auto table = Table::open(*text, path.string(), crsOfTable(path, options.crs));
  if (!table) return failure(table);
  const SiteColumns columns(table->titles(), table->layout().mark);
  Skips skips(path.string(), warn);
  Result<std::vector<ListedSite>> sites;
  table->forEachRow(skips, [&](const TableRow& row) {
    StatedSite own = usual;
    own.place = row.anyPlace();
    if (const auto site = columns.siteOf(row.cells, own)) {
      sites->push_back(*site);
    } else {
      sites = fail(ErrorKind::kInvalid, "{}, line {}: {}", path.string(), row.line,
                   site.error().message);
    }
    return sites.has_value();
  });
  if (!sites) return sites;
  return skips.finish(sites->size()).map([&] { return std::move(*sites); });
}

// Of a scene, only those that are shown.
template <class Visit>
Result<> forEachItem(const fs::path& path, const InputOptions& options, const WarningSink& warn,
                     Visit visit) {
  const auto read =
      holdsScene(path) ? readSceneFile(path) : importFile(path, {.crs = options.crs}, warn);
  return read.map([&](const scene::Scene& scene) {
    for (const scene::FlatLayer& flat : flatLayers(scene)) {
      for (const scene::ItemPtr& item : *flat.layer->items) {
        if (!holdsScene(path) || (flat.visible && item->visible)) visit(*item);
      }
    }
  });
}

Result<std::vector<ListedSite>> sitesAmongItems(const fs::path& path, const StatedSite& usual,
                                                const InputOptions& options,
                                                const WarningSink& warn) {
  Result<std::vector<ListedSite>> sites;
  const auto read = forEachItem(path, options, warn, [&](const scene::Item& item) {
    const auto* ring = item.as<scene::Ring>();
    if (!sites || item.track || (item.shape && ring == nullptr)) return;
    std::vector<std::string> keys, values;
    for (const auto& value : item.attributes.values()) {
      keys.push_back(item.attributes.key(keys.size()));
      values.emplace_back(value.text == "null" ? "" : value.text);
    }
    StatedSite own = usual;
    own.place = item.position.place;
    own.name = item.name;
    if (!item.clamped) own.height = item.position.height;
    auto site = SiteColumns(keys, DecimalMark::kPoint).siteOf(values, own);
    if (site && ring != nullptr) site->radiusMetres = ring->outerMetres;
    if (site) {
      sites->push_back(*site);
    } else {
      sites =
          fail(ErrorKind::kInvalid, "{}, {}: {}", path.string(), item.name, site.error().message);
    }
  });
  if (!read) return failure(read);
  return sites;
}

std::vector<LatLon> ringOf(const scene::Path& path, bool clockwise) {
  std::vector<LatLon> ring;
  double turning = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const LatLon a = path[i].place, b = path[(i + 1) % path.size()].place;
    turning += std::remainder(b.lon.degrees - a.lon.degrees, 360) * (a.lat.degrees + b.lat.degrees);
    ring.push_back(a);
  }
  if ((turning > 0) != clockwise) std::ranges::reverse(ring);
  return ring;
}

}  // namespace

Result<std::vector<ListedSite>> readSites(const fs::path& path, const StatedSite& usual,
                                          const InputOptions& options, const WarningSink& warn) {
  const bool isTable = Words{".csv", ".tsv", ".txt"}.contains(extensionOf(path)) ||
                       !(holdsScene(path) || isImportable(path));
  auto sites = (isTable ? sitesInTable : sitesAmongItems)(path, usual, options, warn);
  if (sites && sites->empty())
    return fail(ErrorKind::kInvalid, "{}: it has no points. Give a file of sites.", path.string());
  const auto isTall = [&](const ListedSite& one) {
    const StatedHeight height = one.site.height;
    return height != usual.height && height.datum == Datum::kGround && height.metres > kTallMetres;
  };
  if (sites && warn && std::ranges::any_of(*sites, isTall)) {
    warn(fmt::format(
        "{}: its heights are taken as above the ground, and some are over {} m. If they "
        "are above sea level, call their column height_msl.",
        path.string(), kTallMetres));
  }
  return sites;
}

std::vector<std::vector<LatLon>> ringsOf(const Bounds& box) {
  // Its top and bottom follow their parallels.
  constexpr int kSteps = 256;
  std::vector<LatLon> ring;
  for (int i = 0; i <= kSteps; ++i)
    ring.push_back(latLon(box.south, std::lerp(box.west, box.east, 1.0 * i / kSteps)));
  for (int i = kSteps; i >= 0; --i) ring.push_back({Latitude(box.north), ring[i].lon});
  return {ring};
}

std::vector<std::vector<LatLon>> ringsOf(const scene::Polygon& area) {
  std::vector<std::vector<LatLon>> rings{ringOf(area.outer, false)};
  for (const scene::Path& hole : area.holes) rings.push_back(ringOf(hole, true));
  return rings;
}

Result<std::vector<std::vector<LatLon>>> readArea(const fs::path& path, const InputOptions& options,
                                                  const WarningSink& warn) {
  std::vector<std::vector<LatLon>> rings;
  const auto read = forEachItem(path, options, warn, [&](const scene::Item& item) {
    const auto* drawing = item.as<scene::Drawing>();
    if (drawing == nullptr) return;
    for (const scene::Polygon& area : drawing->figure.areas) {
      std::ranges::move(ringsOf(area), std::back_inserter(rings));
    }
  });
  if (!read) return failure(read);
  if (rings.empty())
    return fail(ErrorKind::kInvalid,
                "{}: it has no polygon. Give a file with one, or a box as W,S,E,N.", path.string());
  return rings;
}

}  // namespace tellurion
