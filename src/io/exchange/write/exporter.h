#pragma once

#include <set>

#include "io/exchange/exchange.h"
#include "io/exchange/write/outline.h"
#include "io/zip_archive.h"

namespace tellurion {

// Its first property is its name, and its keys differ.
struct Outgoing : Feature {
  const scene::Item* item = nullptr;
  scene::Position centre;  // Of a point or a ring.
  Outline outline;

  std::string_view name() const { return values[0].text; }
};

// Makes features of a scene's items, for the writer of a format.
class Exporter {
 public:
  using Visit = std::function<void(const Outgoing&)>;

  Exporter(const scene::Scene& source, const std::filesystem::path& target,
           const ExportOptions& given);

  // What stands for the file itself: the one top layer with items, or else a group of them all.
  const scene::Layer& root() const { return root_; }

  // These return early if the user cancels.
  void forEach(const Dialect& dialect, const Visit& visit);
  void forEachOf(const scene::Layer& layer, const Dialect& dialect, const Visit& visit,
                 const std::string& path = {});

  // For a writer to reserve. Growing a text costs more than writing it, and spare room costs
  // nothing.
  std::size_t likelyBytes() const { return countItems(scene) * 320; }

  // For a writer that goes over the features more than once.
  void setPasses(int passes);

  // Of what the format cannot hold. Each is told once.
  void note(const std::string& text) { notes_.insert(text); }
  void tell(const WarningSink& warn) const;

  // Fails if the user has cancelled, heights could not be converted, or `path` is one to be kept.
  [[nodiscard]] Result<> mayWrite(const std::filesystem::path& path) const;
  [[nodiscard]] Result<> write(ByteSpan bytes) const;
  [[nodiscard]] Result<> writeZip(const std::vector<ZipEntry>& entries) const;

  const scene::Scene& scene;
  const std::filesystem::path& file;
  const ExportOptions& options;

 private:
  void forEachUnder(const scene::Layer& layer, const Dialect& dialect, const Visit& visit,
                    const std::string& path);
  void emit(const scene::Item& item, const Dialect& dialect, const Visit& visit,
            std::string_view path);
  void addRecipe(const Dialect& dialect);
  void addAttributes(const Dialect& dialect);
  const Geoid& geoid();

  scene::Layer root_;
  scene::Time time_;
  std::optional<ProgressMeter> meter_;
  std::size_t done_ = 0;
  std::optional<Result<Geoid>> geoid_;
  std::set<std::string> notes_;
  Outgoing feature_;
  scene::Attributes datedAttributes_;  // Of the satellite in hand, which feature_ refers to.
};

bool holdsItems(const scene::Layer& layer);

// One for each format.
Result<> writeGeoJson(Exporter& exporter);
Result<> writeCsv(Exporter& exporter);
Result<> writeGpx(Exporter& exporter);
Result<> writeKml(Exporter& exporter);
Result<> writeTables(Exporter& exporter);  // Shapefiles or a GeoPackage.

}  // namespace tellurion
