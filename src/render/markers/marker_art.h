#pragma once

#include <unordered_map>

#include "render/label_image.h"
#include "render/markers/pixel_mask.h"
#include "render/markers/sprite.h"
#include "render/picture.h"

namespace tellurion {

// What many items may have in common.
struct SymbolLook {
  struct Drawn {
    SpriteImage image;
    glm::ivec2 anchor;
    Stencil inked, opaque;
  };

  std::string code;
  Rgba colour;
  float scale;
  std::array<std::unique_ptr<Drawn>, 2> drawn;  // Plain and highlighted, once they are needed.
};

// The pictures of symbols, labels and badges at one display scale, each drawn when it is first
// needed. If there is no font, asking for text throws tl::bad_expected_access<Error>.
class MarkerArt {
 public:
  explicit MarkerArt(double pixelRatio) : pixelRatio_(pixelRatio) {}

  double pixelRatio() const { return pixelRatio_; }
  int pixels(double length) const { return static_cast<int>(std::lround(length * pixelRatio_)); }

  // Valid as long as this is.
  SymbolLook& lookOf(const scene::Item& item);
  // One that cannot be drawn becomes a dot.
  const SymbolLook::Drawn& symbol(SymbolLook& look, bool selected,
                                  const scene::Images& images) const;

  glm::ivec2 sizeOf(std::string_view text, const LabelLook& look);

  // The images that these give are valid until the next call of trim.
  const SpriteImage& label(std::string_view text, const LabelLook& look);
  const SpriteImage& cluster(std::size_t count, Rgba rim);
  const SpriteImage& handle(Handle::Look look);
  const SpriteImage& line();  // One pixel, to be stretched.
  void trim();

 private:
  template <class Draw>
  const SpriteImage& imageOf(const std::string& key, Draw draw);
  Typeface& typeface();

  double pixelRatio_;
  std::unordered_map<std::string, SymbolLook> looks_;
  SymbolLook* lastLook_ = nullptr;
  std::unique_ptr<Typeface> typeface_;
  std::unordered_map<std::string, SpriteImage> made_;
  std::size_t madeBytes_ = 0;
};

}  // namespace tellurion
