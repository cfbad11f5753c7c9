#include "apps/viewer/space/passes_panel.h"

#include <QBoxLayout>
#include <QHeaderView>

#include <algorithm>

#include "apps/viewer/controls.h"
#include "apps/viewer/file_dialogs.h"
#include "engine/output_path.h"
#include "geo/positions.h"
#include "scene/motion.h"
#include "scene/orbit.h"

namespace tellurion::viewer {
namespace {

constexpr const char* kAdvice =
    "Find lists the passes of the selected satellites, or else of all, from the timeline's time "
    "on.";

// Beyond the maps' heights the horizon is level, as it is with none.
Result<World> worldAround(const World& any, LatLon site) {
  return worldOn(any, kEarth).map([&](World world) {
    const bool covered = std::ranges::any_of(world.opened, [&](const OpenedLayer& layer) {
      return layer.elevation && layer.summary.bounds.contains(site);
    });
    if (!covered) world.opened.clear();
    return world;
  });
}

QString summaryOf(const PassesReport& report) {
  const Site& site = report.site;
  const std::string where =
      !site.name.empty()
          ? site.name
          : fmt::format("{:.4f}, {:.4f}", site.place.lat.degrees, site.place.lon.degrees);
  const std::size_t count = report.passes.size();
  QString text =
      QString("%1 pass%2 of %3 over %4. ")
          .arg(countText(count), count == 1 ? "" : "es",
               countText(report.satellites.size(), "satellite"), QString::fromStdString(where));
  if (!report.skyline) return text + "No map has heights there, so the horizon is level.";
  const long unknown = std::lround(100 * report.unknownShare());
  return text +
         (unknown == 0
              ? "Terrain hides what is behind it."
              : QString("Ground beyond the maps could raise %1% of the horizon.").arg(unknown));
}

}  // namespace

PassesPanel::PassesPanel(Desk desk, std::function<QString(const QString&)> suggestPath)
    : desk_(std::move(desk)),
      suggestPath_(std::move(suggestPath)),
      jobs_(desk_.newJobStrip()),
      summary_(textLabel("quiet", kAdvice)) {
  addControls();
  table_->setObjectName("passes");
  table_->setAccessibleName("Passes");
  table_->setModel(&model_);
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->setFrameShape(QFrame::NoFrame);
  table_->setMinimumSize(1, 60);
  table_->header()->setResizeContentsPrecision(100);
  table_->header()->setStretchLastSection(false);
  table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  connect(table_, &QTreeView::clicked, this, &PassesPanel::choose);
  connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
          &PassesPanel::choose);

  summary_->setContentsMargins(12, 2, 4, 4);
  auto* column = new QVBoxLayout;
  column->addWidget(table_, 1);
  column->addWidget(summary_);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(0);
  row->addLayout(column, 1);
  row->addWidget(sky_);

  const auto showSite = [this] {
    const scene::ItemPtr entity = selectedSite();
    site_->setPlaceholderText(entity ? "From " + QString::fromStdString(entity->name)
                                     : "From the map's centre");
  };
  showSite();
  desk_.plan.listen(Plan::Topic::kSelection, this, showSite);
  desk_.plan.listen(Plan::Topic::kTime, this, [this] { sky_->setTime(desk_.plan.time()); });
}

void PassesPanel::addControls() {
  const auto name = [](QWidget* widget, const char* text, const char* tip) {
    widget->setObjectName(text);
    widget->setAccessibleName(text);
    widget->setToolTip(tip);
    return widget;
  };
  site_->setMinimumWidth(40);
  site_->setClearButtonEnabled(true);
  hours_->setRange(1, 24.0 * kLongestPassesPeriod.count());
  hours_->setDecimals(0);
  hours_->setValue(24);
  hours_->setSuffix(" h");
  elevation_->setRange(-10, 89);
  elevation_->setDecimals(0);
  elevation_->setPrefix("≥ ");
  elevation_->setSuffix("°");
  auto* go = new QPushButton("Find");
  connect(go, &QPushButton::clicked, this, &PassesPanel::find);
  connect(site_, &QLineEdit::returnPressed, this, &PassesPanel::find);
  save_ = iconButton("download", "Export the Passes as CSV", [this] { save(); });
  save_->setEnabled(false);

  auto* row = new QHBoxLayout(controls_);
  row->setContentsMargins({});
  row->setSpacing(6);
  row->addWidget(name(site_, "Site", "Type a position, select an entity, or right-click the map"),
                 1);
  row->addWidget(name(hours_, "Period", "From the timeline's time on"));
  row->addWidget(name(elevation_, "Least elevation", "What lies lower is hidden too"));
  row->addWidget(name(visible_, "Only visible", "Only passes that are sunlit in a dark sky"));
  row->addWidget(name(go, "Find Passes", "Of the selected satellites, or else of all"));
  row->addWidget(save_);
}

scene::ItemPtr PassesPanel::selectedSite() const {
  for (const scene::Id id : *desk_.plan.selection()) {
    scene::ItemPtr item = findItem(*desk_.plan.scene(), id);
    if (item && !item->orbit && !item->shape) return item;
  }
  return nullptr;
}

Result<StatedSite> PassesPanel::site() const {
  if (const QString typed = site_->text().trimmed(); !typed.isEmpty())
    return parsePosition(typed.toStdString()).map([](LatLon place) { return StatedSite{place}; });
  if (const scene::ItemPtr item = selectedSite()) {
    const scene::Position position = positionAt(*desk_.plan.scene(), *item, desk_.plan.time());
    StatedSite stated{.place = position.place, .name = item->name};
    if (!item->clamped && position.height != scene::Position().height)
      stated.height = position.height;
    return stated;
  }
  const Navigator& navigator = desk_.map.navigator();
  if (!navigator.stage().body.isEarth())
    return fail(ErrorKind::kUsage,
                "Passes are seen from the Earth. Type a position on it, or go back there.");
  return StatedSite{gazeOf(navigator.camera(), navigator.stage()).target.place};
}

void PassesPanel::findFrom(const QString& position) {
  site_->setText(position);
  find();
}

void PassesPanel::find() {
  desk_.banner.hide();
  const Plan& plan = desk_.plan;
  std::vector<scene::ItemPtr> items = satellitesOf(*plan.scene());
  if (items.empty())
    return desk_.banner.report(
        "The plan shows no satellites. Drop a TLE or OMM file on it, or use Space > Get Current "
        "Satellites.");
  const auto unselected = [&](const scene::ItemPtr& item) {
    return !plan.selection()->contains(item->id);
  };
  if (!std::ranges::all_of(items, unselected)) std::erase_if(items, unselected);
  const Result<StatedSite> stated = site();
  if (!stated) return desk_.banner.report(stated.error().message);

  PassesRequest request{
      .site = *stated,
      .period = {plan.time(), plan.time() + hours_->value() * std::chrono::hours(1)},
      .minElevation = Degrees(elevation_->value()),
      .onlyVisible = visible_->isChecked()};
  for (const scene::ItemPtr& item : items) request.satellites.push_back(satelliteOf(*item));
  jobs_.abandon();
  jobs_.start("Finding passes", "The search for passes was cancelled.",
              [this, request, world = desk_.workspace.world(), warn = desk_.warn](
                  const ProgressSink& progress, const std::stop_token& stop) {
                return worldAround(world, request.site.place)
                    .and_then([&](const World& earth) {
                      return findPasses(earth, request, warn, progress, stop);
                    })
                    .map([this](PassesReport found) {
                      return JobStrip::Sequel(
                          [this, report = std::make_shared<const PassesReport>(std::move(found))] {
                            present(report);
                            return QString();
                          });
                    });
              });
}

void PassesPanel::present(const std::shared_ptr<const PassesReport>& report) {
  model_.present(report);
  summary_->setText(summaryOf(*report));
  save_->setEnabled(true);
  sky_->present(report, report->passes.empty() ? nullptr : report->passes.data());
}

void PassesPanel::choose(const QModelIndex& cell) {
  if (!cell.isValid()) return;
  sky_->present(model_.report(), &model_.report()->passes.at(cell.row()));
  desk_.plan.setTime(model_.lookAt(cell).time);
}

void PassesPanel::save() {
  chooseOutput(
      &desk_.window, "Export the Passes", suggestPath_(" - passes.csv"), {"Table (*.csv)"},
      [this, report = model_.report()](const QString& chosen) {
        jobs_.start(
            "Writing the passes", "Nothing was written.",
            [report, chosen, world = desk_.workspace.world()](const ProgressSink&,
                                                              const std::stop_token&) {
              const std::filesystem::path file = chosen.toStdString();
              return checkOutputPath(world, file, "a table of passes", {".csv"})
                  .and_then([&] { return writePassesTable(*report, file); })
                  .map([&] { return JobStrip::Sequel([chosen] { return "Wrote " + chosen; }); });
            });
      });
}

}  // namespace tellurion::viewer
