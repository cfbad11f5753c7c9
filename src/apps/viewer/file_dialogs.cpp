#include "apps/viewer/file_dialogs.h"

#include <fmt/format.h>
#include <QFileDialog>

#include "engine/bundle/bundle_format.h"
#include "io/exchange/exchange.h"
#include "scene/scene_file.h"

namespace tellurion::viewer {
namespace {

constexpr const char* kAllFiles = "All files (*)";
constexpr const char* kPacks = "Packs and tiles (*.pack *.mbtiles *.pmtiles)";
constexpr const char* kRasters =
    "Elevation and imagery (*.tif *.tiff *.asc *.hgt *.dem *.dt0 *.dt1 *.dt2 *.vrt *.img *.jp2 "
    "*.png *.jpg *.jpeg *.bil *.raw *.r16 *.r32 *.zip)";
constexpr const char* kVectors =
    "Maps and features (*.pbf *.osm *.shp *.gpkg *.geojson *.json *.fgb)";

// Qt starts each file dialog in the folder where the last one ended.
QFileDialog* fileDialog(QWidget* parent, const QString& title, const QStringList& filters) {
  auto* dialog = new QFileDialog(parent, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setNameFilters(filters);
  dialog->resize(820, 520);
  return dialog;
}

void openForInputs(QFileDialog* dialog, QFileDialog::FileMode mode, const InputsChosen& then) {
  dialog->setFileMode(mode);
  dialog->setOption(QFileDialog::ShowDirsOnly, mode == QFileDialog::Directory);
  dialog->setOption(QFileDialog::HideNameFilterDetails);
  QObject::connect(dialog, &QDialog::accepted, dialog, [dialog, then] {
    std::vector<Input> inputs;
    for (const QString& path : dialog->selectedFiles()) inputs.push_back({path.toStdString()});
    then(std::move(inputs));
  });
  dialog->open();
}

QString filterOf(std::string_view name, std::span<const std::string_view> extensions) {
  return QString::fromStdString(fmt::format("{} (*{})", name, fmt::join(extensions, " *")));
}

// All of them together come first.
QStringList importFilters() {
  QStringList filters;
  std::vector<std::string_view> all;
  for (const ExchangeFormat& format : exchangeFormats()) {
    filters += filterOf(format.name, format.extensions);
    all.insert(all.end(), format.extensions.begin(), format.extensions.end());
  }
  all.insert(all.end(), {scene::kSceneExtension, kBundleExtension});
  return QStringList(filterOf("Plans, tracks and tables", all)) + filters +
         QStringList{kPlanFilter, kAllFiles};
}

// GDAL knows more extensions than any list does, so for maps all files come first.
QStringList filtersFor(Wanted wanted) {
  switch (wanted) {
    case Wanted::kAnything:
      return {kAllFiles, kPlanFilter, kBundleFilter, kRecordingFilter, importFilters().front(),
              kPacks,    kRasters,    kVectors};
    case Wanted::kMaps:
      return {kAllFiles, kPacks, kRasters, kVectors};
    case Wanted::kItems:
      return importFilters();
    case Wanted::kRecordings:
      return {kRecordingFilter};
    case Wanted::kPlaceLists:
      break;
  }
  return {"GeoNames, OS Open Names and CSV (*.txt *.csv *.zip)", kAllFiles};
}

}  // namespace

QStringList exportFilters() {
  QStringList filters;
  for (const ExchangeFormat& format : exchangeFormats()) {
    for (const std::string_view& extension : format.extensions) {
      if (format.writable) filters += filterOf(format.name, {&extension, 1});
    }
  }
  return filters;
}

void chooseFiles(QWidget* parent, const QString& title, Wanted wanted, const InputsChosen& then) {
  openForInputs(fileDialog(parent, title, filtersFor(wanted)), QFileDialog::ExistingFiles, then);
}

void chooseScript(QWidget* parent, const QString& title, const PathChosen& then) {
  openForInputs(fileDialog(parent, title, {"Lua scripts (*.lua)", kAllFiles}),
                QFileDialog::ExistingFile, [then](const std::vector<Input>& chosen) {
                  then(QString::fromStdString(chosen.at(0).name));
                });
}

void chooseFolder(QWidget* parent, const InputsChosen& then) {
  openForInputs(fileDialog(parent, "Open Folder", {}), QFileDialog::Directory, then);
}

void choosePack(QWidget* parent, const PathChosen& then) {
  QFileDialog* dialog = fileDialog(parent, "Check a Pack", {kPacks});
  dialog->setFileMode(QFileDialog::ExistingFile);
  QObject::connect(dialog, &QFileDialog::fileSelected, dialog, then);
  dialog->open();
}

void chooseOutput(QWidget* parent, const QString& title, const QString& name,
                  const QStringList& filters, const PathChosen& then, bool adds) {
  QFileDialog* dialog = fileDialog(parent, title, filters);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setOption(QFileDialog::DontConfirmOverwrite, adds);
  const auto useSuffixOf = [dialog](const QString& filter) {
    dialog->setDefaultSuffix(filter.section("*.", 1, 1).chopped(1));
  };
  const QString fitting =
      filters.filter("*." + name.section('.', -1) + ")").value(0, filters.front());
  dialog->selectNameFilter(fitting);
  useSuffixOf(fitting);
  dialog->selectFile(name);
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useSuffixOf);
  QObject::connect(dialog, &QFileDialog::fileSelected, dialog, then);
  dialog->open();
}

}  // namespace tellurion::viewer
