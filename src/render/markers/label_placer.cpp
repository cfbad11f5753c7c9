#include "render/markers/label_placer.h"

#include <glm/glm.hpp>

#include <algorithm>

namespace tellurion {
namespace {

// Added to the priority of a label that showed.
constexpr double kIncumbency = 0.05;
// Clear pixels that a new label needs around it.
constexpr double kNewcomerMargin = 3;

// Right, left, below and above.
constexpr std::array<glm::ivec2, 4> kSides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

// Of a centred label, in its heights.
constexpr std::array<float, 4> kSteps{0, -1.3F, 1.3F, -0.7F};

struct Footprint {
  glm::vec2 centre;
  glm::ivec2 size;
  glm::vec2 along;

  bool isTurned() const { return along != glm::vec2(1, 0); }

  PixelBox boxOf(glm::vec2 middle, float width) const {
    const glm::vec2 reach = glm::abs(along) * width +
                            glm::abs(glm::vec2(along.y, along.x)) * static_cast<float>(size.y);
    return {glm::floor(middle - reach / 2.0F + 0.25F),
            glm::ivec2(glm::ceil(reach)) + int{isTurned()}};
  }
  PixelBox box() const { return boxOf(centre, static_cast<float>(size.x)); }

  Sprite sprite(const SpriteImage& image, float opacity) const {
    if (!isTurned()) return {&image, box().topLeft, opacity};
    const glm::vec2 down(-along.y, along.x);
    const glm::vec2 half = glm::vec2(size) / 2.0F;
    const glm::vec2 corner = centre - along * half.x - down * half.y;
    return {&image, along.x == 0 ? glm::floor(corner) : corner, opacity, along, down};
  }
};

Footprint footprintOf(const LabelRequest& request, glm::ivec2 size, std::size_t side, int gap) {
  const PixelBox& anchor = request.anchor;
  const glm::vec2 middle = glm::vec2(anchor.topLeft) + glm::vec2(anchor.size) / 2.0F;
  if (anchor.size.x == 0) {
    return {middle + glm::vec2(0, kSteps[side] * static_cast<float>(size.y)), size, request.along};
  }
  const glm::vec2 apart = glm::vec2(anchor.size + size) / 2.0F + static_cast<float>(gap);
  return {middle + glm::vec2(kSides[side]) * apart, size, {1, 0}};
}

// As where a result's mark lies under the entity that it was made from.
bool repeats(const LabelRequest& a, const LabelRequest& b) {
  const auto twiceMiddle = [](const PixelBox& box) { return 2 * box.topLeft + box.size; };
  const glm::ivec2 apart = glm::abs(twiceMiddle(a.anchor) - twiceMiddle(b.anchor));
  return std::max(apart.x, apart.y) < std::min(a.anchor.size.x, b.anchor.size.x) / 2 &&
         a.text == b.text;
}

class Room {
 public:
  Room(glm::ivec2 picture, const PixelMask& symbols)
      : picture_(picture), symbols_(symbols), labels_(picture) {}

  bool has(const PixelBox& box, int margin, bool overSymbols) const {
    const PixelBox wide = box.grown(margin);
    const glm::ivec2 spare = glm::min(wide.topLeft, picture_ - wide.topLeft - wide.size);
    // A halo may lap a symbol, also its own.
    return std::min(spare.x, spare.y) >= 0 && !labels_.touches(wide) &&
           (overSymbols || !symbols_.touches(box.grown(margin > 0 ? 0 : -2)));
  }
  void take(const PixelBox& box) { labels_.set(box); }

 private:
  glm::ivec2 picture_;
  const PixelMask& symbols_;
  PixelMask labels_;
};

}  // namespace

std::vector<PlacedLabel> placeLabels(std::span<const LabelRequest> requests, glm::ivec2 picture,
                                     const PixelMask& symbols, std::span<const PixelBox> reserved,
                                     const std::function<bool(const Ecef&)>& isHidden,
                                     MarkerArt& art, ViewState& state) {
  struct Turn {
    const LabelRequest* request;
    double priority;
    std::optional<std::uint8_t> earlierSide;
  };
  std::vector<Turn> turns;
  turns.reserve(requests.size());
  for (const LabelRequest& request : requests) {
    Turn& turn = turns.emplace_back(Turn{&request, request.priority});
    if (const auto shown = state.labelSides.find(request.key); shown != state.labelSides.end()) {
      turn = {&request, request.priority + kIncumbency, shown->second};
    }
  }
  std::ranges::stable_sort(turns, std::greater(), &Turn::priority);
  state.labelSides.clear();

  Room room(picture, symbols);
  for (const PixelBox& box : reserved) room.take(box);
  std::vector<PlacedLabel> placed;
  for (const Turn& turn : turns) {
    const LabelRequest& request = *turn.request;
    const int margin = turn.earlierSide ? 0 : art.pixels(kNewcomerMargin);
    const auto sideFor = [&](glm::ivec2 size, bool overSymbols) -> std::optional<std::uint8_t> {
      for (std::size_t i = 0;
           i < (request.anchor.size.x == 0 && !request.movable ? 1 : kSides.size()); ++i) {
        const auto side =
            static_cast<std::uint8_t>((turn.earlierSide.value_or(0) + i) % kSides.size());
        if (room.has(footprintOf(request, size, side, art.pixels(1)).box(), margin, overSymbols))
          return side;
      }
      return std::nullopt;
    };
    // In a crowd most have no room for even a letter, and need not be measured.
    const int em = request.look.pixelsPerEm;
    if (!sideFor({em / 3, em}, request.overSymbols)) continue;
    const glm::ivec2 size = art.sizeOf(request.text, request.look);
    auto side = sideFor(size, false);
    if (!side && request.overSymbols) side = sideFor(size, true);
    if (!side || size.x == 0 || (request.hiddenWith && isHidden(*request.hiddenWith))) continue;
    const auto isTwin = [&](const PlacedLabel& other) { return repeats(*other.request, request); };
    if (std::ranges::any_of(placed, isTwin)) continue;

    const Footprint footprint = footprintOf(request, size, *side, art.pixels(1));
    room.take(footprint.box());
    state.labelSides[request.key] = *side;
    placed.push_back({&request,
                      footprint.sprite(art.label(request.text, request.look), request.opacity),
                      footprint.box()});
  }
  return placed;
}

}  // namespace tellurion
