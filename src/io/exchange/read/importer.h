#pragma once

#include "io/exchange/exchange.h"
#include "io/exchange/projection.h"
#include "io/exchange/read/item_maker.h"

namespace tellurion {

// Collects what the reader of a format finds, and makes a scene of it.
class Importer {
 public:
  using LayerIndex = std::size_t;
  static constexpr LayerIndex kTopLayer = 0;

  Importer(const std::filesystem::path& source, const ImportOptions& given,
           const WarningSink& warn);
  Importer(const Importer&) = delete;
  Importer& operator=(const Importer&) = delete;

  // Gives `parent` itself if that is as deep as a scene's layers go.
  LayerIndex addLayer(LayerIndex parent, std::string_view title, bool visible = true);

  // A feature whose geometry is placed already, and taken.
  void add(Feature& feature, Draft&& draft = {}, LayerIndex layer = kTopLayer);
  // One as read: it is skipped if it cannot be placed.
  void place(Feature& feature, Draft&& draft = {}, LayerIndex layer = kTopLayer,
             const FileProjection& projection = {});

  // One that is complete but for its id.
  void addItem(scene::Item item, LayerIndex layer = kTopLayer);

  // `title` is of what is left out, or empty.
  void skip(const std::string& reason, std::string_view title = {});
  void note(const std::string& text) { skips.note(line(), text); }

  // The line of an offset in a text. It is quick while the offsets rise.
  int lineOf(std::string_view text, std::size_t offset);

  // Reports progress. False once the user has cancelled, or there are too many items.
  bool proceed(std::uint64_t done, std::uint64_t total);

  [[nodiscard]] Result<scene::Scene> finish();

  const std::filesystem::path& file;
  const std::string name;  // Of the file, for messages.
  const ImportOptions& options;
  Skips skips;
  ItemMaker maker;
  std::function<int()> line = [] { return 0; };  // Of the feature in hand.
  scene::Images images;
  scene::Settings settings;

 private:
  struct Node {
    std::string name;
    bool visible = true;
    int depth = 0;
    std::vector<scene::ItemPtr> items;
    std::map<std::string, LayerIndex, std::less<>>
        named;  // Children that properties have asked for.
    std::vector<LayerIndex> children;
  };

  LayerIndex layerAt(LayerIndex parent, std::string_view path);
  void dropUnusedImages();
  scene::Id newId();
  scene::Layer layerOf(Node& node);

  std::deque<Node> layers_;
  std::size_t items_ = 0, ids_ = 0, calls_ = 0;
  std::optional<ProgressMeter> meter_;
  std::uint64_t reported_ = 0;
  std::size_t countedBytes_ = 0;
  int countedLine_ = 1;
};

// One for each format. A fault that leaves out a feature is a skip, and not an error.
Result<> readCsv(Importer& importer);
Result<> readGeoJson(Importer& importer);
Result<> readCzml(Importer& importer);
Result<> readElements(Importer& importer);
Result<> readGpx(Importer& importer);
Result<> readKml(Importer& importer);
Result<> readKmz(Importer& importer);
Result<> readWithGdal(Importer& importer);

}  // namespace tellurion
