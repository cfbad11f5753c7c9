#include "io/exchange/read/importer.h"

#include <algorithm>

#include "io/tables/text_file.h"
#include "scene/utf8.h"
#include "scene/validity.h"

namespace tellurion {
namespace {

constexpr std::size_t kCallsInReport = 1024;
constexpr std::size_t kMostNamedLayers = 1000;

}  // namespace

Importer::Importer(const std::filesystem::path& source, const ImportOptions& given,
                   const WarningSink& warn)
    : file(source),
      name(source.string()),
      options(given),
      skips(name, warn, given.skipped),
      maker(source, [this](const std::string& text) { note(text); }),
      layers_(1) {
  layers_[kTopLayer].name = isUtf8(source.stem().string()) ? source.stem().string() : "Imported";
}

Importer::LayerIndex Importer::addLayer(LayerIndex parent, std::string_view title, bool visible) {
  // Half the depth leaves room to put the import into groups.
  if (layers_[parent].depth >= static_cast<int>(scene::kMaxLayerDepth) / 2) return parent;
  layers_[parent].children.push_back(layers_.size());
  layers_.push_back({std::string(title), visible, layers_[parent].depth + 1});
  return layers_.size() - 1;
}

Importer::LayerIndex Importer::layerAt(LayerIndex parent, std::string_view path) {
  while (!path.empty()) {
    const std::string_view title = path.substr(0, path.find(kLayerSeparator));
    auto& named = layers_[parent].named;
    auto found = named.find(title);
    if (found == named.end()) found = named.emplace(title, addLayer(parent, title)).first;
    parent = found->second;
    path.remove_prefix(std::min(title.size() + kLayerSeparator.size(), path.size()));
  }
  return parent;
}

void Importer::add(Feature& feature, Draft&& draft, LayerIndex layer) {
  auto made = maker.make(feature, std::move(draft));
  if (!made) return;
  made->item.id = newId();
  if (const auto fault = scene::faultOf(made->item)) {
    skip(*fault, made->item.name);
    return;
  }
  if (layers_.size() < kMostNamedLayers) {
    layer = layerAt(layer, made->layer);
  } else if (!made->layer.empty()) {
    made->item.attributes.set("layer", {made->layer});
  }
  layers_[layer].items.push_back(std::make_shared<const scene::Item>(std::move(made->item)));
  ++items_;
}

void Importer::addItem(scene::Item item, LayerIndex layer) {
  item.id = newId();
  if (const auto fault = scene::faultOf(item)) return skip(*fault, item.name);
  layers_[layer].items.push_back(std::make_shared<const scene::Item>(std::move(item)));
  ++items_;
}

void Importer::place(Feature& feature, Draft&& draft, LayerIndex layer,
                     const FileProjection& projection) {
  if (const Result<> placed = placeOnEarth(feature, projection)) {
    add(feature, std::move(draft), layer);
  } else {
    skip(placed.error().message, draft.item.name);
  }
}

void Importer::skip(const std::string& reason, std::string_view title) {
  skips.add(line(), title.empty() ? reason : fmt::format("'{}': {}", title, reason));
}

int Importer::lineOf(std::string_view text, std::size_t offset) {
  if (offset < countedBytes_) std::tie(countedBytes_, countedLine_) = std::pair(0, 1);
  countedLine_ += lineAt(text.substr(countedBytes_), offset - countedBytes_) - 1;
  countedBytes_ = offset;
  return countedLine_;
}

bool Importer::proceed(std::uint64_t done, std::uint64_t total) {
  if (options.progress && calls_++ % kCallsInReport == 0 && done >= reported_) {
    if (!meter_) meter_.emplace(options.progress, total).setStage("reading");
    meter_->advance(done - reported_);
    reported_ = done;
  }
  return items_ <= scene::kMaxItems && !options.stop.stop_requested();
}

// Of items that were skipped.
void Importer::dropUnusedImages() {
  scene::Images used;
  for (const Node& node : layers_) {
    for (const scene::ItemPtr& item : node.items) {
      const auto* ground = item->as<scene::GroundImage>();
      const std::string_view key =
          ground != nullptr ? std::string_view(ground->image) : imageKeyOf(*item);
      if (const auto image = images.find(key); image != images.end()) used.insert(*image);
    }
  }
  images = std::move(used);
}

scene::Id Importer::newId() {
  return options.firstId ? scene::Id{options.firstId.value + ids_++} : scene::newId();
}

scene::Layer Importer::layerOf(Node& node) {
  scene::Layer layer{.id = newId(), .name = node.name, .visible = node.visible};
  layer.items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(node.items));
  for (const LayerIndex child : node.children) layer.children.push_back(layerOf(layers_[child]));
  return layer;
}

Result<scene::Scene> Importer::finish() {
  if (options.stop.stop_requested())
    return fail(ErrorKind::kCancelled, "{}: the import was cancelled.", name);
  if (items_ > scene::kMaxItems) {
    return fail(ErrorKind::kInvalid, "{}: it is past the limit of 2 million entities. Split it.",
                name);
  }
  if (items_ == 0) skips.note(0, "It has nothing to import.");
  if (const Result<> reported = skips.finish(items_); !reported) return failure(reported);
  if (!images.empty()) dropUnusedImages();
  return scene::Scene{
      .layers = {layerOf(layers_[kTopLayer])}, .images = std::move(images), .settings = settings};
}

}  // namespace tellurion
