#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include "apps/viewer/controls.h"
#include "apps/viewer/export/export_dialog.h"
#include "apps/viewer/export/export_dialogs.h"
#include "apps/viewer/film/film_player.h"
#include "engine/film/film_choice.h"
#include "script/playback.h"

namespace tellurion::viewer {
namespace {

enum class Subject : std::uint8_t { kFilm, kOrbit, kBookmarks, kStill };

// In the order of the choices.
constexpr std::array kExtensions{".mp4", ".png", ".jpg"};
constexpr std::array kFilters{"MP4 (*.mp4)", "PNG frames (*.png)", "JPEG frames (*.jpg *.jpeg)"};

class FilmDialog : public ExportDialog {
 public:
  explicit FilmDialog(const Desk& desk);

  FilmOrder order() const;
  std::size_t format() const { return static_cast<std::size_t>(format_->currentIndex()); }

 private:
  void refresh() override;
  Subject subject() const { return static_cast<Subject>(subject_->currentData().toInt()); }

  std::shared_ptr<const scene::Scene> scene_;
  Camera camera_;
  QComboBox *subject_, *fps_, *format_;
  QDoubleSpinBox *length_, *speed_;
};

FilmDialog::FilmDialog(const Desk& desk)
    : ExportDialog(desk, "Export a Film",
                   "Every frame waits for all its detail. You can go on working meanwhile."),
      scene_(desk.plan.scene()),
      camera_(desk.map.navigator().camera()) {
  subject_ = addChoice("Film", {});
  const auto offer = [this](Subject subject, const QString& name) {
    subject_->addItem(name, static_cast<int>(subject));
  };
  if (const auto& film = scene_->settings.film; film && !film->shots.empty())
    offer(Subject::kFilm, "The plan's film, of " + countText(film->shots.size(), "shot"));
  if (camera_.projection != Projection::kMap) offer(Subject::kOrbit, "An orbit of this view");
  if (scene_->bookmarks.size() > 1) offer(Subject::kBookmarks, "A tour of the bookmarks");
  offer(Subject::kStill, "This view, as time passes");

  length_ = add("Length", new QDoubleSpinBox);
  length_->setDecimals(1);
  length_->setRange(0.1, scene::kLongestFilm.count());
  length_->setValue(20);
  length_->setSuffix(" s");
  speed_ = add("Clock speed", new QDoubleSpinBox);
  speed_->setDecimals(1);
  speed_->setRange(-1e7, 1e7);
  speed_->setValue(1);
  speed_->setSuffix("×");
  addSizePresets({{"HD", {1280, 720}},
                  {"Full HD", {1920, 1080}},
                  {"4K", {3840, 2160}},
                  {"Upright, for phones", {1080, 1920}},
                  {"Draft", {640, 360}}});
  addPixels();
  fps_ = addChoice("Frames a second", {"24", "25", "30", "50", "60"});
  format_ = addChoice("Format", {"MP4", "Numbered PNG frames", "Numbered JPEG frames"});
  addQuality();
  finishForm();
}

void FilmDialog::refresh() {
  const bool own = subject() == Subject::kFilm;
  form_->setRowVisible(length_, !own);
  form_->setRowVisible(speed_, !own);
  if (format() == 0) setPixels(pixels() + pixels() % 2);  // As H.264 needs.
  const scene::Seconds length =
      own ? lengthOf(*scene_->settings.film) : scene::Seconds(length_->value());
  const auto frames = frameCountOf({.fps = fps_->currentText().toDouble(), .length = length});
  QString text = countText(static_cast<std::size_t>(frames), "frame") + ", " +
                 QString::fromStdString(durationText(length));
  if (!own && speed_->value() > 1) {
    text +=
        ", in which " + QString::fromStdString(durationText(length * speed_->value())) + " pass";
  }
  setSummary(text + ".");
}

FilmOrder FilmDialog::order() const {
  FilmRequest request{.picture = picture(/*instruments=*/false),
                      .size = pixels(),
                      .fps = fps_->currentText().toDouble(),
                      .still = {.samples = samples().value_or(1)},
                      .output = kExtensions.at(format())};
  request.picture.scene = scene_;
  request.picture.time = openingOf(*scene_);
  if (const auto playback = desk_.newPlayback()) {
    request.beforeFrame = [playback](scene::Seconds, Picture& picture, Camera& camera) {
      return playback->direct(picture, camera);
    };
  }
  FilmChoice choice;
  CameraRequest placed;
  if (subject() != Subject::kFilm) {
    choice = {.bookmarks = subject() == Subject::kBookmarks,
              .length = scene::Seconds(length_->value()),
              .start = desk_.plan.time(),
              .speed = speed_->value()};
    if (subject() == Subject::kOrbit) choice.orbit = Degrees(360);
    placed.at = camera_.position.place;
  }
  return {request, [picture = request.picture, placed, view = camera_, choice](const World& world) {
            return chooseFilm(world, picture, placed, view, choice);
          }};
}

}  // namespace

void askFilmExport(const Desk& desk, std::function<void(FilmOrder, const QString& filter)> then) {
  auto* dialog = new FilmDialog(desk);
  QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, then = std::move(then)] {
    then(dialog->order(), kFilters.at(dialog->format()));
  });
  dialog->open();
}

}  // namespace tellurion::viewer
