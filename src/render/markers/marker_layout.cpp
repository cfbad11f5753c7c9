#include "render/markers/marker_layout.h"

#include <bitset>

#include "render/markers/badges.h"
#include "render/markers/drawn_markers.h"
#include "render/markers/label_requests.h"
#include "render/space/space_view.h"
#include "scene/stage.h"

namespace tellurion {
namespace {

using Role = Marker::Role;

// Clusters' badges then never touch.
constexpr float kClusterReach = kLargestClusterPixels / 0.8F;
// So few are kept out of clusters, drawn on top, and shown faintly behind the ground.
constexpr std::size_t kFewSelected = 64;
constexpr float kHiddenOpacity = 0.45F;
constexpr Rgba kMixedColour{200, 208, 218, 255};

// One frame's work. Its steps run from the top of the picture's layers down.
class Layout {
 public:
  Layout(const MarkerView& view, const GroundIndex& ground, const Picture& picture, MarkerArt& art,
         const std::vector<Sighting>& sightings)
      : view_(view),
        ground_(ground),
        picture_(picture),
        art_(art),
        sightings_(sightings),
        few_(picture.selection && picture.selection->size() <= kFewSelected),
        inked_(view.size),
        opaque_(view.size) {}

  void gatherClusters(scene::IdSet& seeds) {
    // Quicker to ask than the set, and mostly says no.
    std::bitset<1 << 16> maybeSeed;
    for (const scene::Id seed : seeds) maybeSeed[seed.value % maybeSeed.size()] = true;
    std::vector<Clusterable> symbols;
    symbols.reserve(sightings_.size());
    for (const Sighting& sighting : sightings_) {
      const Marker& marker = *sighting.marker;
      float width = 0;
      // Satellites that seem near each other are not, and fly apart within seconds.
      if (marker.look && !marker.orbits && !sighting.modelled && !standsOut(sighting)) {
        width = (marker.look->code.empty() ? 16.0F : 28.0F) * marker.look->scale * ratio();
      }
      symbols.push_back(
          {sighting.pixel, width,
           maybeSeed[marker.id.value % maybeSeed.size()] && seeds.contains(marker.id)});
    }
    clusters_ = gather(symbols, kClusterReach * ratio());
    seeds.clear();
    for (const std::uint32_t seed : clusters_.seeds) seeds.insert(sightings_[seed].marker->id);
  }

  void addItems() {
    for (const Sighting& sighting : sightings_) {
      if (standsOut(sighting)) add(sighting);
    }
    addClusters();
    hits_->spots.reserve(sightings_.size());
    for (std::size_t i = 0; i < sightings_.size(); ++i) {
      const Sighting& sighting = sightings_[i];
      const std::uint32_t cluster =
          clusters_.clusterOf.empty() ? Clusters::kAlone : clusters_.clusterOf[i];
      if (cluster == Clusters::kAlone && !standsOut(sighting)) add(sighting);
      if (!sighting.locked && (sighting.marker->look || sighting.marker->role == Role::kText)) {
        hits_->spots.push_back({sighting.pixel, sighting.marker->id, cluster});
      }
    }
    std::ranges::reverse(sprites_);
  }

  void addLaidOut(const std::vector<Sprite>& sprites) {
    sprites_ = sprites;
    for (const Sprite& sprite : sprites) {
      const glm::vec2 size(sprite.image->size());
      const glm::vec2 right = sprite.right * size.x, down = sprite.down * size.y;
      inked_.set({sprite.topLeft + glm::min(right, 0.0F) + glm::min(down, 0.0F),
                  glm::abs(right) + glm::abs(down)});
    }
  }

  void addCaptions(std::span<const Caption> captions) {
    for (const Caption& caption : captions) {
      if (const auto request = labelOf(caption, view_, ground_, art_))
        requests_.push_back(*request);
    }
  }

  void addSky(std::span<const SkyLabel> labels) {
    for (const SkyLabel& label : labels) {
      requests_.push_back(labelOf(label, art_));
      // A moon's name would blot out a small disc.
      if (label.clearPixels < art_.pixels(32)) inked_.set(requests_.back().anchor);
    }
  }

  void addLabels(ViewState& state) {
    std::vector<PixelBox> reserved;
    for (const Overlay& overlay : picture_.overlays) {
      // One as large as the picture is a drawing over it, and mostly clear.
      if (overlay.image && overlay.image->height < view_.size.y / 4) {
        reserved.push_back({overlay.topLeft, {overlay.image->width, overlay.image->height}});
      }
    }
    const auto isHidden = [&](const Ecef& point) { return ground_.hides(point); };
    for (const auto& [request, sprite, box] :
         placeLabels(requests_, view_.size, inked_, reserved, isHidden, art_, state)) {
      sprites_.push_back(sprite);
      hits_->placedLabels.push_back({std::string(request->text), box.topLeft, box.size});
      if (request->item) hits_->targets.push_back({box, request->item});
    }
  }

  void addHandles() {
    for (const Handle& handle : picture_.handles) {
      const Ecef point = ground_.placeAnywhere(handle.position.place, handle.position.height);
      const auto pixel = view_.project(point);
      if (!pixel || !PixelBox{{0, 0}, view_.size}.grown(art_.pixels(8)).contains(*pixel) ||
          ground_.isBeyondHorizon(point, upAt(handle.position.place)))
        continue;
      const SpriteImage& image = art_.handle(handle.look);
      sprites_.push_back({&image, centredOn(*pixel, image).topLeft});
    }
  }

  std::vector<Sprite> finish(ViewState& state) {
    state.markers = std::move(hits_);
    return std::move(sprites_);
  }

 private:
  float ratio() const { return static_cast<float>(art_.pixelRatio()); }
  bool standsOut(const Sighting& sighting) const { return sighting.selected && few_; }
  Ecef pointOf(const Marker& marker) const {
    if (marker.staged && picture_.stage) {
      if (const scene::PlacedNode* node = picture_.stage->find(marker.id)) return node->origin();
    }
    return ground_.place(marker.up, marker.height).value_or(Ecef());
  }

  static PixelBox centredOn(glm::vec2 pixel, const SpriteImage& image) {
    return {glm::round(pixel - glm::vec2(image.size()) / 2.0F), image.size()};
  }

  void add(const Sighting& sighting) {
    const Marker& marker = *sighting.marker;
    const glm::ivec2 spot(glm::floor(sighting.pixel + 0.5F));
    const bool labelled = marker.role == Role::kText || (marker.orbits && standsOut(sighting)) ||
                          (marker.named && (picture_.aids.labels || standsOut(sighting)));
    if (marker.look == nullptr || sighting.modelled) {
      if (!labelled) return;
      requests_.push_back(labelOf(sighting, {spot, {0, 0}}, art_));
      if (!standsOut(sighting) || sighting.part) requests_.back().hiddenWith = pointOf(marker);
      return;
    }

    const SymbolLook::Drawn& symbol =
        art_.symbol(*marker.look, sighting.selected, picture_.scene->images);
    const PixelBox box{spot - symbol.anchor, symbol.image.size()};
    // One that opaque symbols cover entirely could not change a pixel.
    if (opaque_.covers(symbol.inked, box.topLeft) && !standsOut(sighting)) return;
    const bool hidden = ground_.hides(pointOf(marker));
    if (hidden && !standsOut(sighting)) return;
    const float opacity = sighting.opacity * (hidden ? kHiddenOpacity : 1);
    sprites_.push_back({&symbol.image, box.topLeft, opacity});
    // A crowd of satellites would leave no room for any label.
    if (!marker.orbits || labelled) inked_.set(symbol.inked, box.topLeft);
    if (opacity == 1) opaque_.set(symbol.opaque, box.topLeft);
    if (!sighting.locked) hits_->targets.push_back({box, marker.id});
    if (labelled) requests_.push_back(labelOf(sighting, box, art_));
    if (standsOut(sighting)) addPlumbLine(sighting);
  }

  // It shows what an entity in the air is over.
  void addPlumbLine(const Sighting& sighting) {
    const auto foot = ground_.place(sighting.marker->up, {0, Datum::kGround});
    const auto pixel = foot ? view_.project(*foot) : std::nullopt;
    if (!pixel || ground_.isBeyondHorizon(*foot, sighting.marker->up)) return;
    const glm::vec2 drop = glm::vec2(*pixel) - sighting.pixel;
    const float length = glm::length(drop);
    if (length < 12 * ratio()) return;
    // Sprites fade out over their first and last half pixel, so a line is many of them.
    const glm::vec2 step = drop / length * 3.0F * ratio();
    const glm::vec2 across = glm::vec2(step.y, -step.x) / 2.0F;
    const auto dashes =
        static_cast<int>(std::min(length, glm::length(glm::vec2(view_.size))) / (6 * ratio()));
    for (int dash = 0; dash <= dashes; ++dash) {
      sprites_.push_back({&art_.line(),
                          sighting.pixel + 2.0F * static_cast<float>(dash) * step - across / 2.0F,
                          sighting.opacity, across, step});
    }
  }

  void addClusters() {
    struct Members {
      std::optional<Rgba> colour;
      float opacity = 0;
      int tested = 0;
      bool shows = false, selected = false, open = false;
    };
    constexpr int kMostTested = 8;
    std::vector<Members> all(clusters_.clusters.size());
    for (std::size_t i = 0; i < clusters_.clusterOf.size(); ++i) {
      if (clusters_.clusterOf[i] == Clusters::kAlone) continue;
      const Sighting& sighting = sightings_[i];
      Members& members = all[clusters_.clusterOf[i]];
      const Rgba colour = sighting.marker->look->colour;
      members.colour = members.colour.value_or(colour) == colour ? colour : kMixedColour;
      members.opacity = std::max(members.opacity, sighting.opacity);
      members.selected = members.selected || sighting.selected;
      members.open = members.open || !sighting.locked;
      if (!members.shows && members.tested++ < kMostTested)
        members.shows = !ground_.hides(pointOf(*sighting.marker));
    }
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      const Members& members = all[i];
      if (!members.shows) continue;
      const Clusters::Cluster& cluster = clusters_.clusters[i];
      const SpriteImage& image =
          art_.cluster(cluster.count,
                       members.selected ? kSelectionColour : members.colour.value_or(kMixedColour));
      const PixelBox box = centredOn(cluster.pixel, image);
      sprites_.push_back({&image, box.topLeft, members.opacity});
      inked_.set(box);
      if (members.open) hits_->targets.push_back({box, {}, i});
    }
  }

  const MarkerView& view_;
  const GroundIndex& ground_;
  const Picture& picture_;
  MarkerArt& art_;
  const std::vector<Sighting>& sightings_;
  bool few_;
  Clusters clusters_;
  PixelMask inked_, opaque_;
  std::vector<Sprite> sprites_;
  std::vector<LabelRequest> requests_;
  std::shared_ptr<DrawnMarkers> hits_ = std::make_shared<DrawnMarkers>();
};

}  // namespace

std::vector<Sprite> MarkerLayout::layOut(const MarkerView& view, const GroundIndex& ground,
                                         const Picture& picture, std::span<const Caption> captions,
                                         ViewState& state) {
  if (!art_ || art_->pixelRatio() != picture.pixelRatio) {
    sightings_ = {};
    art_.emplace(picture.pixelRatio);
  }
  art_->trim();
  const std::vector<Sighting> none;
  // Symbols would bury a body that is a mere point.
  const bool speck = picture.space && !view.panorama &&
                     radiusInPixels(*picture.space->home, view.view) < 3 * picture.pixelRatio &&
                     picture.space->remoteness() == 1;
  const std::vector<Sighting>& sightings =
      state.laidOut || speck ? none : sightings_.find(view, ground, picture, *art_);
  const std::vector sky = state.laidOut ? std::vector<SkyLabel>() : skyLabelsOf(view, picture);
  if (!state.laidOut && sightings.empty() && captions.empty() && picture.captions.empty() &&
      sky.empty() && picture.handles.empty()) {
    state.markers = nullptr;
    return {};
  }
  Layout layout(view, ground, picture, *art_, sightings);
  if (picture.aids.cluster) layout.gatherClusters(state.clusterSeeds);
  layout.addItems();
  if (state.laidOut) layout.addLaidOut(*state.laidOut);
  layout.addCaptions(picture.captions);
  layout.addCaptions(captions);
  layout.addSky(sky);
  layout.addLabels(state);
  layout.addHandles();
  return layout.finish(state);
}

Result<std::vector<Sprite>> MarkerLayout::layOutWhole(const MarkerView& view,
                                                      const Snapshot& snapshot,
                                                      const Picture& picture,
                                                      std::span<const Caption> captions,
                                                      ViewState& state) {
  try {
    return layOut(view, GroundIndex(snapshot), picture, captions, state);
  } catch (const tl::bad_expected_access<Error>& noFont) {
    return tl::unexpected(noFont.error());
  }
}

}  // namespace tellurion
