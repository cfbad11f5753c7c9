#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>

#include "apps/viewer/area_page.h"
#include "apps/viewer/controls.h"
#include "apps/viewer/files/exporter.h"
#include "engine/area.h"

namespace tellurion::viewer {
namespace {

class MapExportDialog : public QDialog {
 public:
  MapExportDialog(const Desk& desk, MapExportRequest request, std::optional<Bounds> box);

  const MapExportRequest& request() const { return request_; }

 private:
  void addArea(const char* name, std::optional<Bounds> bounds);
  void refresh();

  World world_;
  MapExportRequest request_;
  std::vector<std::optional<Bounds>> areas_;
  QComboBox* area_ = new QComboBox;
  DetailBox* detail_ = new DetailBox("exportDetail", "To suit the area");
  QLabel* size_ = textLabel("exportSize");
  QPushButton* export_;
};

MapExportDialog::MapExportDialog(const Desk& desk, MapExportRequest request,
                                 std::optional<Bounds> box)
    : QDialog(&desk.window), world_(desk.workspace.world()), request_(std::move(request)) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle("Export the Map");
  setMinimumWidth(420);
  area_->setObjectName("exportArea");
  addArea("The whole plan", std::nullopt);
  if (const auto inView = boundsInView(desk.map)) addArea("What is in view", inView);
  if (box) addArea("The offline area's box", box);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  export_ = buttons->addButton("Export…", QDialogButtonBox::AcceptRole);
  export_->setDefault(true);
  auto* form = new QFormLayout(this);
  form->setContentsMargins(16, 16, 16, 12);
  form->setSpacing(10);
  form->addRow(textLabel("quiet",
                         "The map as it is drawn now, with its items, labels, contours and grid, "
                         "as MBTiles for phones."));
  form->addRow("Area", area_);
  form->addRow("Detail", detail_);
  form->addRow(size_);
  form->addRow(buttons);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  for (QComboBox* choice : {area_, static_cast<QComboBox*>(detail_)}) {
    connect(choice, &QComboBox::currentIndexChanged, this, &MapExportDialog::refresh);
  }
  refresh();
  resize(minimumWidth(), heightForWidth(minimumWidth()));
}

void MapExportDialog::addArea(const char* name, std::optional<Bounds> bounds) {
  areas_.push_back(bounds);
  area_->addItem(name);
}

void MapExportDialog::refresh() {
  request_.bounds = areas_.at(area_->currentIndex());
  request_.maxLevel = detail_->level();
  const auto plan = planMapExport(world_, request_);
  export_->setEnabled(plan.has_value());
  if (!plan)
    return setOutcome(*size_, QString::fromStdString(withoutOptions(plan.error().message)), true);
  detail_->describeFor(plan->bounds);
  setOutcome(*size_,
             QString::fromStdString(fmt::format("{}, levels {} to {}: ", sidesText(plan->bounds),
                                                plan->levels.first, plan->levels.last)) +
                 countText(plan->tiles, "tile"));
}

}  // namespace

std::optional<Bounds> boundsInView(const MapView& map) {
  constexpr int kSteps = 8;
  const auto& surface = map.lastFrame().surface;
  std::optional<Bounds> bounds;
  for (int i = 0; surface && i < (kSteps + 1) * (kSteps + 1); ++i) {
    const glm::dvec2 share =
        glm::dvec2(glm::ivec2(i % (kSteps + 1), i / (kSteps + 1))) / static_cast<double>(kSteps);
    const auto hit = surface->pick(share * glm::dvec2(surface->view().size - 1) + 0.5);
    if (!hit) continue;
    const double lon = hit->place.lon.degrees, lat = hit->place.lat.degrees;
    const Bounds point = Bounds::between(lon, lat, lon, lat);
    bounds = united(bounds.value_or(point), point);
  }
  return bounds;
}

void askMapExport(const Desk& desk, MapExportRequest request, std::optional<Bounds> box,
                  std::function<void(MapExportRequest)> then) {
  auto* dialog = new MapExportDialog(desk, std::move(request), box);
  QObject::connect(dialog, &QDialog::accepted, dialog,
                   [dialog, then = std::move(then)] { then(dialog->request()); });
  dialog->open();
}

}  // namespace tellurion::viewer
