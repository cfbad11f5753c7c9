#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QSpinBox>

#include "apps/viewer/export/export_dialog.h"
#include "apps/viewer/export/export_dialogs.h"

namespace tellurion::viewer {
namespace {

constexpr double kMillimetresPerInch = 25.4;
constexpr double kScreenDpi = 96;  // At which text and symbols have their usual size.

struct Format {
  const char *name, *extension, *filter;
  bool holdsLight = false;
};
constexpr std::array kFormats{
    Format{"PNG", ".png", "PNG (*.png)"}, Format{"JPEG", ".jpg", "JPEG (*.jpg *.jpeg)"},
    Format{"TIFF", ".tif", "TIFF (*.tif *.tiff)"},
    Format{"OpenEXR, high dynamic range", ".exr", "OpenEXR (*.exr)", true},
    Format{"Radiance, high dynamic range", ".hdr", "Radiance (*.hdr)", true}};

struct PaperSize {
  const char* name;
  double longer, shorter;  // Millimetres.
};
constexpr std::array kPapers{
    PaperSize{"A4", 297, 210},          PaperSize{"A3", 420, 297},
    PaperSize{"A2", 594, 420},          PaperSize{"A1", 841, 594},
    PaperSize{"A0", 1189, 841},         PaperSize{"Letter", 279.4, 215.9},
    PaperSize{"Tabloid", 431.8, 279.4}, PaperSize{"24 × 36 in", 914.4, 609.6}};

class PictureDialog : public ExportDialog {
 public:
  explicit PictureDialog(const Desk& desk);

  RenderRequest request() const;
  const Format& format() const {
    return kFormats.at(static_cast<std::size_t>(format_->currentIndex()));
  }

 private:
  void refresh() override;
  QCheckBox* addOption(const QString& text, const QString& name, bool checked);
  // Null unless the size is one of paper.
  const PaperSize* paper() const;
  bool isPanorama() const { return !flat_ && panorama_->isChecked(); }

  Camera camera_;
  bool flat_;
  QComboBox *turn_, *format_;
  QSpinBox* dpi_;
  QCheckBox *panorama_, *georeferenced_, *instruments_;
};

PictureDialog::PictureDialog(const Desk& desk)
    : ExportDialog(desk, "Export a Picture",
                   "The view, as wide as it is now, with the detail that the size calls for."),
      camera_(desk.map.navigator().wanted()),
      flat_(camera_.projection == Projection::kMap) {
  std::vector<SizePreset> presets{{"As in the window", desk.map.navigator().stage().size},
                                  {"Full HD", {1920, 1080}},
                                  {"4K", {3840, 2160}},
                                  {"8K", {7680, 4320}},
                                  {"Poster, 96 megapixels", {12'000, 8000}}};
  for (const PaperSize& paper : kPapers)
    presets.push_back({QString(paper.name) + " paper", {1, 1}});
  addSizePresets(std::move(presets));
  turn_ = addChoice("Orientation", {"Landscape", "Portrait"});
  dpi_ = add("Resolution", new QSpinBox);
  dpi_->setRange(72, 1200);
  dpi_->setSingleStep(50);
  dpi_->setValue(300);
  dpi_->setSuffix(" dpi");
  addPixels();
  format_ = addChoice("Format", {});
  for (const Format& format : kFormats) format_->addItem(format.name);
  addQuality();
  panorama_ = addOption("A 360° panorama from here", "Panorama", false);
  georeferenced_ = addOption("Say where it lies, for a GIS", "Georeferenced", true);
  instruments_ = addOption("With the compass and the scale bar", "Instruments", true);
  form_->setRowVisible(panorama_, !flat_);
  form_->setRowVisible(georeferenced_, flat_);
  finishForm();
}

QCheckBox* PictureDialog::addOption(const QString& text, const QString& name, bool checked) {
  auto* box = new QCheckBox(text);
  box->setObjectName("export " + name);
  box->setChecked(checked);
  form_->addRow("", box);
  return box;
}

const PaperSize* PictureDialog::paper() const {
  const std::size_t index =
      static_cast<std::size_t>(preset_->currentIndex()) + kPapers.size() - presets_.size();
  return index < kPapers.size() ? &kPapers[index] : nullptr;
}

void PictureDialog::refresh() {
  const double pixelsPerMillimetre = dpi_->value() / kMillimetresPerInch;
  if (const PaperSize* sheet = paper()) {
    const glm::ivec2 size(
        glm::round(glm::dvec2(sheet->longer, sheet->shorter) * pixelsPerMillimetre));
    setPixels(turn_->currentIndex() == 0 ? size : glm::ivec2(size.y, size.x));
  }
  if (isPanorama()) {
    const int height = std::max(pixels().x / 2, 1);
    setPixels({2 * height, height});
  }
  form_->setRowVisible(turn_, paper() != nullptr);
  form_->setRowVisible(dpi_, paper() != nullptr);
  form_->setRowVisible(instruments_, preset_->currentIndex() == 0 && !isPanorama());

  if (format().holdsLight && (flat_ || desk_.map.picture().light != Light::kSun)) {
    return setSummary(fail(ErrorKind::kUsage,
                           "Only a 3D view in sunlight has a high dynamic range. Choose the Sun as "
                           "the light, or another format."));
  }
  const glm::dvec2 size(pixels()), centimetres = size / pixelsPerMillimetre / 10.0;
  setSummary(QString::asprintf("%.1f megapixels, which print %.0f × %.0f cm at %d dpi.",
                               size.x * size.y / 1e6, centimetres.x, centimetres.y, dpi_->value()));
}

RenderRequest PictureDialog::request() const {
  RenderRequest request{
      .camera = camera_,
      .picture = picture(instruments_->isVisibleTo(this) && instruments_->isChecked()),
      .size = pixels(),
      .output = format().extension,
      .still = {.samples = samples()},
      .panorama = isPanorama(),
      .georeferenced = georeferenced_->isChecked()};
  if (paper()) request.still.scale = dpi_->value() / kScreenDpi;
  return request;
}

}  // namespace

void askPictureExport(const Desk& desk,
                      std::function<void(RenderRequest, const QString& filter)> then) {
  auto* dialog = new PictureDialog(desk);
  QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, then = std::move(then)] {
    then(dialog->request(), dialog->format().filter);
  });
  dialog->open();
}

}  // namespace tellurion::viewer
