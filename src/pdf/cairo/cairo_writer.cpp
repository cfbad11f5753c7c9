#include <cairo-ft.h>
#include <cairo-pdf.h>

#include <map>

#include "pdf/pdf_writer.h"
#include "render/text/owned.h"

namespace tellurion {
namespace {

// Cairo's sets of flags have no name for the empty one.
template <class Flags>
constexpr auto kNoFlags = static_cast<Flags>(0);

constexpr double kPointsInMillimetre = 72 / 25.4;
// Cairo's coordinates have 24 bits before the point.
constexpr double kFarthestMillimetres = 1e6;

using Surface = OwnedHandle<cairo_surface_t, cairo_surface_destroy>;
using FontFace = OwnedHandle<cairo_font_face_t, cairo_font_face_destroy>;

Surface surfaceOf(const PdfPage::Picture& picture) {
  const Image& image = picture.image;
  Surface surface(cairo_image_surface_create(
      picture.jpeg.empty() ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, image.width, image.height));
  if (cairo_surface_status(surface.get()) != CAIRO_STATUS_SUCCESS) return surface;
  if (!picture.jpeg.empty()) {
    // Cairo may keep it past the end of the page.
    auto* kept = new Bytes(picture.jpeg);
    cairo_surface_set_mime_data(
        surface.get(), CAIRO_MIME_TYPE_JPEG, kept->data(), kept->size(),
        [](void* bytes) { delete static_cast<Bytes*>(bytes); }, kept);
    return surface;
  }
  auto* word = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
  for (const Rgba pixel : image.pixels) {
    const auto times = [&](unsigned channel) { return (channel * pixel.a + 127) / 255; };
    *word++ = times(255) << 24 | times(pixel.r) << 16 | times(pixel.g) << 8 | times(pixel.b);
  }
  cairo_surface_mark_dirty(surface.get());
  return surface;
}

class CairoWriter : public PdfWriter {
 public:
  CairoWriter(Sink sink, const std::string& title)
      : sink_(std::move(sink)),
        surface_(cairo_pdf_surface_create_for_stream(write, this, 1, 1)),
        cairo_(cairo_create(surface_.get())) {
    cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_TITLE, title.c_str());
    cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_CREATOR,
                                   "Tellurion " TELLURION_VERSION);
    cairo_scale(cairo_.get(), kPointsInMillimetre, kPointsInMillimetre);
    cairo_set_fill_rule(cairo_.get(), CAIRO_FILL_RULE_EVEN_ODD);
  }

  Result<> add(const PdfPage& page) override {
    const glm::dvec2 points = page.size * kPointsInMillimetre;
    cairo_pdf_surface_set_size(surface_.get(), points.x, points.y);
    for (const auto& part : page.parts) std::visit([&](const auto& one) { draw(one); }, part);
    cairo_reset_clip(cairo_.get());
    cairo_pdf_surface_add_outline(surface_.get(), CAIRO_PDF_OUTLINE_ROOT, page.bookmark.c_str(),
                                  ("page=" + std::to_string(++pages_)).c_str(),
                                  kNoFlags<cairo_pdf_outline_flags_t>);
    cairo_show_page(cairo_.get());
    return outcome(cairo_status(cairo_.get()));
  }

  Result<> finish() override {
    cairo_surface_finish(surface_.get());
    return outcome(cairo_surface_status(surface_.get()));
  }

 private:
  static cairo_status_t write(void* closure, const unsigned char* bytes, unsigned count) {
    auto& self = *static_cast<CairoWriter*>(closure);
    if (self.written_) self.written_ = self.sink_({bytes, count});
    return self.written_ ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
  }

  Result<> outcome(cairo_status_t status) const {
    if (!written_ || status == CAIRO_STATUS_SUCCESS) return written_;
    return fail(ErrorKind::kUnavailable, "The PDF could not be made: {}.",
                cairo_status_to_string(status));
  }

  void use(Rgba colour) {
    cairo_set_source_rgba(cairo_.get(), colour.r / 255.0, colour.g / 255.0, colour.b / 255.0,
                          colour.a / 255.0);
  }

  cairo_font_face_t* faceOf(const ShapedLine::Cluster& cluster) {
    FontFace& face = faces_[{cluster.fontPath, cluster.fontIndex, cluster.embolden}];
    if (face) return face.get();
    const OwnedHandle<FcPattern, FcPatternDestroy> pattern(FcPatternBuild(
        nullptr, FC_FILE, FcTypeString, cluster.fontPath.c_str(), FC_INDEX, FcTypeInteger,
        cluster.fontIndex, FC_EMBOLDEN, FcTypeBool, cluster.embolden ? FcTrue : FcFalse, nullptr));
    face.reset(cairo_ft_font_face_create_for_pattern(pattern.get()));
    return face.get();
  }

  void draw(const SymbolShape& shape) {
    cairo_t* cairo = cairo_.get();
    auto point = shape.points.begin();
    for (const char verb : shape.verbs) {
      if (verb == 'Z') {
        cairo_close_path(cairo);
        continue;
      }
      const auto near = [](double value) {
        return std::clamp(value, -kFarthestMillimetres, kFarthestMillimetres);
      };
      (verb == 'M' ? cairo_move_to : cairo_line_to)(cairo, near(point->x), near(point->y));
      ++point;
    }
    if (shape.fill.a > 0) {
      use(shape.fill);
      cairo_fill_preserve(cairo);
    }
    if (shape.stroke.a > 0) {
      use(shape.stroke);
      cairo_set_line_width(cairo, shape.width);
      cairo_set_line_cap(cairo, shape.round ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
      cairo_set_line_join(cairo, shape.round ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER);
      cairo_set_dash(cairo, shape.dashes.data(), static_cast<int>(shape.dashes.size()), 0);
      cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
  }

  // Each cluster keeps its characters, so that ligatures and joined scripts can be searched.
  void draw(const PdfPage::Text& text) {
    use(text.colour);
    cairo_set_font_size(cairo_.get(), text.size);
    for (const ShapedLine::Cluster& cluster : text.line.fromLeft) {
      std::vector<cairo_glyph_t> glyphs;
      glyphs.reserve(cluster.glyphs.size());
      for (const auto& [index, at] : cluster.glyphs)
        glyphs.push_back({index, text.at.x + at.x * text.size, text.at.y + at.y * text.size});
      const cairo_text_cluster_t whole{static_cast<int>(cluster.text.size()),
                                       static_cast<int>(glyphs.size())};
      cairo_set_font_face(cairo_.get(), faceOf(cluster));
      cairo_show_text_glyphs(cairo_.get(), cluster.text.data(), whole.num_bytes, glyphs.data(),
                             whole.num_glyphs, &whole, 1, kNoFlags<cairo_text_cluster_flags_t>);
    }
  }

  void draw(const PdfPage::Picture& picture) {
    cairo_t* cairo = cairo_.get();
    cairo_save(cairo);
    cairo_translate(cairo, picture.topLeft.x, picture.topLeft.y);
    cairo_scale(cairo, picture.size.x / picture.image.width, picture.size.y / picture.image.height);
    cairo_set_source_surface(cairo, surfaceOf(picture).get(), 0, 0);
    cairo_paint(cairo);
    cairo_restore(cairo);
  }

  void draw(const PdfPage::Clip& clip) {
    cairo_reset_clip(cairo_.get());
    if (!clip.corners) return;
    const auto [low, high] = *clip.corners;
    cairo_rectangle(cairo_.get(), low.x, low.y, high.x - low.x, high.y - low.y);
    cairo_clip(cairo_.get());
  }

  Sink sink_;
  Result<> written_;
  int pages_ = 0;
  std::map<std::tuple<std::string, int, bool>, FontFace> faces_;
  Surface surface_;
  OwnedHandle<cairo_t, cairo_destroy> cairo_;
};

std::unique_ptr<PdfWriter> openPdf(PdfWriter::Sink sink, const std::string& title) {
  return std::make_unique<CairoWriter>(std::move(sink), title);
}

}  // namespace
}  // namespace tellurion

extern "C" [[gnu::visibility("default")]] const tellurion::PdfOpener tellurionOpenPdf =
    tellurion::openPdf;
