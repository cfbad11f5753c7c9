#include "render/markers/marker_art.h"

#include <bit>

#include "render/markers/badges.h"

namespace tellurion {
namespace {

constexpr std::size_t kBudgetBytes = std::size_t{32} << 20;
constexpr std::size_t kBytesPerEntry = 200;

// Their bytes, then the text.
template <class... Values>
std::string keyOf(std::string_view text, Values... values) {
  std::string key;
  (key.append(std::bit_cast<std::array<char, sizeof values>>(values).data(), sizeof values), ...);
  return key.append(text);
}

std::string keyOf(std::string_view text, const LabelLook& look) {
  return keyOf(text, 'l', look.colour, look.halo, look.pixelsPerEm, look.bold);
}

Result<SymbolImage> pictureOf(const SymbolLook& look, const scene::Images& images, double scale) {
  if (look.code.starts_with(scene::kImageSymbol)) {
    const auto file = images.find(std::string_view(look.code).substr(scene::kImageSymbol.size()));
    if (file != images.end()) return drawImageSymbol(*file->second, scale);
  }
  return drawSymbol(look.code, look.colour, scale);
}

}  // namespace

SymbolLook& MarkerArt::lookOf(const scene::Item& item) {
  const Rgba colour = item.style.stroke;
  const float scale = item.style.symbolScale;
  if (lastLook_ == nullptr || lastLook_->colour != colour || lastLook_->scale != scale ||
      lastLook_->code != item.symbol) {
    lastLook_ =
        &looks_
             .try_emplace(keyOf(item.symbol, colour, scale), SymbolLook{item.symbol, colour, scale})
             .first->second;
  }
  return *lastLook_;
}

const SymbolLook::Drawn& MarkerArt::symbol(SymbolLook& look, bool selected,
                                           const scene::Images& images) const {
  std::unique_ptr<SymbolLook::Drawn>& drawn = look.drawn[selected];
  if (drawn) return *drawn;
  const double scale = std::clamp(double{look.scale}, 0.25, 8.0) * pixelRatio_;
  Result<SymbolImage> picture = pictureOf(look, images, scale);
  if (!picture) picture = drawSymbol("", look.colour, scale);
  if (selected) picture = highlighted(picture.value(), pixelRatio_);
  const Image& image = picture.value().image;
  drawn = std::make_unique<SymbolLook::Drawn>();
  drawn->image.pixels = image;
  drawn->anchor = picture->anchor;
  drawn->inked = Stencil(image, 1);
  drawn->opaque = Stencil(image, 255);
  return *drawn;
}

Typeface& MarkerArt::typeface() {
  if (!typeface_) typeface_ = Typeface::open().value();
  return *typeface_;
}

glm::ivec2 MarkerArt::sizeOf(std::string_view text, const LabelLook& look) {
  return labelSize(typeface(), text, look);
}

template <class Draw>
const SpriteImage& MarkerArt::imageOf(const std::string& key, Draw draw) {
  SpriteImage& image = made_[key];
  if (image.pixels.empty()) {
    image.pixels = draw();
    madeBytes_ += image.pixels.bytes();
  }
  return image;
}

const SpriteImage& MarkerArt::label(std::string_view text, const LabelLook& look) {
  return imageOf(keyOf(text, look), [&] { return drawLabel(typeface(), text, look); });
}

const SpriteImage& MarkerArt::cluster(std::size_t count, Rgba rim) {
  const std::string text = countText(count);
  return imageOf(keyOf(text, 'c', rim), [&] {
    const LabelLook look{{255, 255, 255, 255}, {0, 0, 0, 0}, pixels(11), true};
    return clusterBadge(drawLabel(typeface(), text, look), rim, pixelRatio_);
  });
}

const SpriteImage& MarkerArt::handle(Handle::Look look) {
  return imageOf(keyOf("", 'h', look), [&] { return handleBadge(look, pixelRatio_); });
}

const SpriteImage& MarkerArt::line() {
  return imageOf("|", [] { return Image(1, 1, kSelectionColour); });
}

void MarkerArt::trim() {
  if (madeBytes_ + made_.size() * kBytesPerEntry <= kBudgetBytes) return;
  made_.clear();
  madeBytes_ = 0;
}

}  // namespace tellurion
