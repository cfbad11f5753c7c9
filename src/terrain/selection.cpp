#include "terrain/selection.h"

#include <limits>

#include "terrain/mesh_detail.h"
#include "terrain/surface.h"
#include "terrain/view_culler.h"

namespace tellurion {
namespace {

// A grid spans four texels a cell, so three levels down its points reach every texel's centre.
constexpr std::uint32_t kGridLevelsBelowHeights = 3;
// Past the finest data a tile still splits when its texels cover this many pixels, which keeps the
// floats of its vertices far finer than a pixel.
constexpr double kMaxTexelPixels = 16;
// The margin stops a level short, at a quarter of the memory. It shows only until the rest loads.
constexpr double kMarginSharpness = 0.5;
// The geoid's lowest point.
constexpr double kLowestSeaLevel = -110;
// Below a draft the ground may differ by this many texels' widths, instead of one.
constexpr double kDraftUncertainty = 16;
constexpr double kMaxUncertaintyMetres = 4000;
// A far caster's outline need be no sharper than a sixth of the Sun's disc.
constexpr double kCasterRadians = 0.0015;

constexpr TileDetail kNoImagery{{}, Fidelity::kExact};

// What a node has of one kind of data.
struct Cover {
  TileKey key;               // The nearest resident tile, at or above the node.
  const TileDetail* detail;  // That tile's.
  bool wanted;               // The node has data of its own.
  bool pending;              // Something finer than `key` is on its way.

  void settleForParent() {
    if (wanted) wanted = pending = false;
  }

  bool hasFiner(const TileKey& node) const {
    return key == node && std::ranges::count(detail->finer, true) > 0;
  }
};

Cover coverBelow(const Cover& parent, const TileKey& child) {
  const bool wanted = parent.key == child.parent() && parent.detail->finer[child.quadrant()];
  return {parent.key, parent.detail, wanted, wanted || parent.pending};
}

struct Node {
  TileKey key;
  Cover imagery, elevation;
  const HeightTile* heights;
  TileBox box;
  Visibility visibility;
  bool underfoot;  // Its heights keep the eye out of the ground, in view or not.
  double distance;
  double texelPixels;
  const View* sharpest;  // The view in which its texels are largest.
};

class Selector {
 public:
  Selector(std::span<const View> views, const Ellipsoid& ellipsoid, const ResidentTiles& resident,
           const SelectionOptions& options)
      : ellipsoid_(ellipsoid), resident_(resident), options_(options) {
    const EllipsoidHeight floor(options.lowestGround.metres * options.exaggeration +
                                kLowestSeaLevel);
    for (const View& view : views) {
      ViewCuller& culler = cullers_.emplace_back(view, ellipsoid, options.margin, floor);
      if (options.viewerHeight) culler.takeHorizonFrom(EllipsoidHeight(*options.viewerHeight));
      if (casts_) {
        const View whole = view.whole();
        shadedMetres_ = (whole.high.x - whole.low.x) / 2;
        culler.endAt(shadedMetres_);
      }
      if (!view.orthographic && !options.purpose) {
        underfoot_.push_back(tileAt(culler.eye().place, kMaxLevel));
      }
    }
  }

  Selection run() && {
    std::vector<Node> level = roots();
    std::vector<Node> next;
    drawn_ = level.size();
    while (!level.empty()) {
      for (const Node* node : nearestFirst(level)) {
        if (node->key.level > 0) listWants(*node);
        if (!shouldSplit(*node) || !split(*node, next)) keep(*node);
      }
      level.swap(next);
      next.clear();
    }
    finish(result_.imagery, marginImagery_, imageryDrafts_);
    finish(result_.heights, marginHeights_, heightDrafts_);
    std::ranges::sort(result_.draw, {}, &SelectedTile::distance);
    std::ranges::sort(result_.margin, {}, &SelectedTile::distance);
    return std::move(result_);
  }

 private:
  static std::vector<const Node*> nearestFirst(const std::vector<Node>& nodes) {
    std::vector<const Node*> order;
    order.reserve(nodes.size());
    for (const Node& node : nodes) order.push_back(&node);
    std::ranges::sort(order, {}, &Node::distance);
    return order;
  }

  // The roots are always wanted, so that whatever comes into view can be drawn at once.
  std::vector<Node> roots() {
    std::vector<Node> nodes;
    for (const TileKey& key : kRootTiles) {
      if (!casts_) result_.imagery.tiles.push_back({key, Fidelity::kDraft});
      result_.heights.tiles.push_back({key, Fidelity::kDraft});
      const Cover unseen{key, nullptr, true, true};
      const auto* heights = resident_.heights.find(key);
      if (heights && (casts_ || resident_.imagery.find(key))) {
        const Cover imagery = casts_ ? Cover{key, &kNoImagery} : unseen;
        add({key, imagery, unseen, heights->value.get()}, Visibility::kInView, nodes);
      }
    }
    return nodes;
  }

  double texelMetres(const TileKey& key) const {
    return widthInRadians(key) * ellipsoid_.equatorialRadius / kTileSize;
  }

  // Finds a node's bounds and data, and adds it unless it is out of sight. Boxes are loose, so a
  // child's may reach into a view that its parent's misses: `atMost` is the parent's visibility.
  void add(Node node, Visibility atMost, std::vector<Node>& nodes) const {
    // Bounds come from the inherited heights, so that loading a tile never takes it out of sight.
    const HeightTile& inherited = *node.heights;
    const double texel = texelMetres(node.key);
    HeightRange range = inherited.rangeOver(node.key);
    if (node.elevation.pending) {
      // Finer tiles may hold peaks and gorges that these average away.
      const bool draft = inherited.detail().fidelity == Fidelity::kDraft;
      const auto slack = static_cast<float>(
          std::min(kMaxUncertaintyMetres, texel * (1U << (node.key.level - inherited.key().level)) *
                                              (draft ? kDraftUncertainty : 1)));
      range = {range.low - slack, range.high + slack};
    }
    const EllipsoidHeight top = bound(node, range);
    node.underfoot = std::ranges::any_of(
        underfoot_, [&](const TileKey& below) { return node.key.contains(below); });
    for (const ViewCuller& culler : cullers_) look(culler, top, texel, atMost, node);
    if (node.visibility == Visibility::kHidden) return;

    if (node.key.level > 0) {
      // A split is for the nearest child. The others may be sharp enough in their parent's texture.
      if (node.texelPixels <= 0.5) node.imagery.settleForParent();
      // A caster is not shaded, so it needs heights of its own only for its children.
      if (casts_ ? node.texelPixels <= 1 : inheritedHeightsSuffice(node)) {
        node.elevation.settleForParent();
      }
    }
    if (const auto* own = node.imagery.wanted ? resident_.imagery.find(node.key) : nullptr) {
      node.imagery = {node.key, &own->value, true, false};
    }
    if (const auto* own = node.elevation.wanted ? resident_.heights.find(node.key) : nullptr) {
      node.heights = own->value.get();
      node.elevation = {node.key, &node.heights->detail(), true, false};
      const HeightRange wider = range.with(node.heights->rangeOver(node.key));
      if (wider.low < range.low || wider.high > range.high) bound(node, wider);
    }
    nodes.push_back(node);
  }

  // Sets the node's box, and returns the greatest height in it.
  EllipsoidHeight bound(Node& node, HeightRange range) const {
    const HeightRange sea = node.heights->seaLevelRange();
    const EllipsoidHeight top(range.high * options_.exaggeration + sea.high);
    const EllipsoidHeight bottom(range.low * options_.exaggeration + sea.low);
    node.box = boxAround(node.key, bottom, top, ellipsoid_);
    return top;
  }

  // Records how a view sees the node, if it asks more of it than the views before.
  void look(const ViewCuller& culler, EllipsoidHeight top, double texel, Visibility atMost,
            Node& node) const {
    const View& view = culler.view();
    const double distance = std::max(node.box.distanceTo(view.eye), kEyeClearanceMetres);
    const auto onMap = [&] {
      return view.mercator->shows(node.key) ? Visibility::kInView : Visibility::kHidden;
    };
    Visibility visibility =
        std::min(view.mercator ? onMap() : culler.test(node.box, distance, top), atMost);
    if (node.underfoot) visibility = std::max(visibility, Visibility::kInMargin);
    double pixel = view.pixelMetres(node.key, distance);
    if (casts_) pixel = std::max(pixel, (distance - shadedMetres_) * kCasterRadians);
    const double texelPixels =
        texel / pixel * (visibility == Visibility::kInView ? 1 : kMarginSharpness);
    if (std::pair(visibility, texelPixels) > std::pair(node.visibility, node.texelPixels)) {
      node.visibility = visibility;
      node.texelPixels = texelPixels;
      node.distance = distance;
      node.sharpest = &view;
    }
  }

  // The parent's heights still have two texels to each cell of the grid. They serve for shading too
  // where the ground is so foreshortened that one of their texels covers under a pixel in area.
  static bool inheritedHeightsSuffice(const Node& node) {
    const double above = node.box.local(node.sharpest->eye).z + node.box.halfSize.z;
    const double foreshortening =
        node.sharpest->orthographic ? 1 : std::clamp(std::abs(above) / node.distance, 0.25, 1.0);
    return 4 * node.texelPixels * node.texelPixels * foreshortening <= 1;
  }

  void listWants(const Node& node) {
    const bool inView = node.visibility == Visibility::kInView;
    const Want want{node.key, Fidelity::kDraft};
    if (node.imagery.wanted) (inView ? result_.imagery.tiles : marginImagery_).push_back(want);
    if (node.elevation.wanted) {
      (inView || node.underfoot ? result_.heights.tiles : marginHeights_).push_back(want);
    }
  }

  bool shouldSplit(const Node& node) const {
    if (node.texelPixels <= 1 || node.key.level == kMaxLevel) return false;
    // Over the triangles of a magnified tile, Mercator's stretch would move lines.
    if (node.texelPixels > kMaxTexelPixels || node.sharpest->mercator) return true;
    if (node.imagery.hasFiner(node.key) || node.elevation.hasFiner(node.key)) return true;
    // A caster's mesh is only as true as its tile is small.
    if (node.elevation.pending ||
        (!casts_ && node.key.level >= node.elevation.key.level + kGridLevelsBelowHeights)) {
      return false;
    }
    const HeightRange range = node.heights->rangeOver(node.key);
    return (range.high - range.low) * options_.exaggeration >
           node.sharpest->pixelMetres(node.distance);
  }

  // Fails if the children would be too many to draw.
  bool split(const Node& node, std::vector<Node>& next) {
    const std::size_t before = next.size();
    for (std::uint32_t quadrant = 0; quadrant < 4; ++quadrant) {
      const TileKey key = node.key.child(quadrant);
      add({key, coverBelow(node.imagery, key), coverBelow(node.elevation, key), node.heights},
          node.visibility, next);
    }
    if (node.visibility != Visibility::kInView) return true;
    const std::span children = std::span(next).subspan(before);
    const std::size_t drawn =
        drawn_ - 1 + std::ranges::count(children, Visibility::kInView, &Node::visibility);
    if (drawn > options_.maxDrawn) {
      next.resize(before);
      result_.limited = true;
      return false;
    }
    drawn_ = drawn;
    return true;
  }

  MeshDetail detailOf(const Node& node) const {
    if (casts_) {
      return casterDetailFor(node.key, node.box, texelMetres(node.key), options_.exaggeration);
    }
    return meshDetailFor(*node.sharpest, node.key, node.box, options_.exaggeration,
                         options_.meshErrorPixels);
  }

  void keep(const Node& node) {
    const bool inView = node.visibility == Visibility::kInView;
    (inView ? result_.draw : result_.margin)
        .push_back({node.key, node.imagery.key, node.elevation.key, node.box, node.distance,
                    detailOf(node)});
    const auto noteDraft = [](const Cover& cover, std::vector<TileKey>& drafts) {
      if (!cover.pending && cover.detail->fidelity == Fidelity::kDraft) drafts.push_back(cover.key);
    };
    if (inView) noteDraft(node.imagery, imageryDrafts_);
    if (inView || node.underfoot) noteDraft(node.elevation, heightDrafts_);
  }

  static void finish(Wants& wants, const std::vector<Want>& margin, std::vector<TileKey>& drafts) {
    std::ranges::sort(drafts);
    for (Want& want : wants.tiles) {
      if (std::ranges::binary_search(drafts, want.key)) want.fidelity = Fidelity::kExact;
    }
    wants.inView = wants.tiles.size();
    wants.tiles.insert(wants.tiles.end(), margin.begin(), margin.end());
  }

  const Ellipsoid& ellipsoid_;
  const ResidentTiles& resident_;
  const SelectionOptions& options_;
  const bool casts_ = options_.purpose == SideView::Purpose::kShadow;
  double shadedMetres_ = 0;  // How far from a shadow's eye it may fall.
  std::vector<ViewCuller> cullers_;
  std::vector<TileKey> underfoot_;

  Selection result_;
  std::size_t drawn_ = 0;
  std::vector<Want> marginImagery_, marginHeights_;
  std::vector<TileKey> imageryDrafts_, heightDrafts_;
};

}  // namespace

Selection selectTiles(std::span<const View> views, const Ellipsoid& ellipsoid,
                      const ResidentTiles& resident, const SelectionOptions& options) {
  return Selector(views, ellipsoid, resident, options).run();
}

}  // namespace tellurion
