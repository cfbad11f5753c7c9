#include <librsvg/rsvg.h>

#include <memory>

#include "assets/svg.h"
#include "base/text.h"

namespace tellurion {
namespace {

Rgba fromPremultiplied(std::uint32_t argb) {
  const std::uint32_t alpha = argb >> 24;
  if (alpha == 0) return {};
  const auto channel = [&](int shift) {
    return static_cast<std::uint8_t>((((argb >> shift) & 255) * 255 + alpha / 2) / alpha);
  };
  return {channel(16), channel(8), channel(0), static_cast<std::uint8_t>(alpha)};
}

Result<Image> draw(std::string_view text, int size) {
  Raster<std::uint32_t> argb(size, size);
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface(
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(argb.pixels.data()),
                                          CAIRO_FORMAT_ARGB32, size, size, 4 * size),
      cairo_surface_destroy);
  const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo(cairo_create(surface.get()),
                                                                 cairo_destroy);
  // A document with no base URL may refer to nothing but data: URLs.
  GError* error = nullptr;
  const std::unique_ptr<RsvgHandle, decltype(&g_object_unref)> document(
      rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(text.data()), text.size(), &error),
      g_object_unref);
  const RsvgRectangle square{0, 0, static_cast<double>(size), static_cast<double>(size)};
  if (!document || !rsvg_handle_render_document(document.get(), cairo.get(), &square, &error)) {
    const std::unique_ptr<GError, decltype(&g_error_free)> owned(error, g_error_free);
    return fail(ErrorKind::kCorrupt, "the SVG cannot be drawn: {}",
                trimmed(error != nullptr ? error->message : "no cause is given"));
  }
  cairo_surface_flush(surface.get());
  Image image(size, size);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i] = fromPremultiplied(argb.pixels[i]);
  }
  return image;
}

}  // namespace

extern "C" {
[[gnu::visibility("default")]] SvgDrawer tellurionDrawSvg = draw;
}

}  // namespace tellurion
