#include <QFormLayout>

#include "apps/viewer/area_page.h"
#include "apps/viewer/file_dialogs.h"
#include "apps/viewer/notices.h"
#include "engine/pack_job.h"

namespace tellurion::viewer {
namespace {

QString layersText(const World& world) {
  QString entries;
  for (const InputSummary& layer : world.inputs) {
    const std::string name = std::filesystem::path(layer.name).filename().string();
    entries += NoticeList::entry(fmt::format("{}: {}", name, layer.kind), {layer.credit});
  }
  return entries;
}

class PackPage : public AreaPage {
 public:
  explicit PackPage(AreaTools tools);

  void refresh() override;
  bool estimating() const override { return shown_ != asked_; }

 private:
  PackRequest request() const;
  void pack(const QString& path);

  AreaTools tools_;
  QLabel* extent_ = textLabel("quiet");
  NoticeList* layers_ = new NoticeList("Open elevation, imagery or maps first.");
  DetailBox* detail_ = new DetailBox("packDetail", "All that the data has");
  QLabel* size_ = textLabel("packSize");
  QPushButton* pack_ = primaryButton("Pack…");
  QString name_ = "area.pack";
  int asked_ = 0, shown_ = 0;  // Serial numbers of estimates.
  Worker worker_;
};

PackPage::PackPage(AreaTools tools) : tools_(std::move(tools)) {
  auto* form = new QFormLayout;
  form->addRow("Detail", detail_);
  auto* bottom = new QHBoxLayout;
  bottom->addWidget(size_, 1);
  bottom->addWidget(pack_, 0, Qt::AlignBottom);
  auto* column = new QVBoxLayout(this);
  column->addWidget(extent_);
  column->addWidget(layers_, 1);
  column->addLayout(form);
  column->addLayout(bottom);

  connect(detail_, &QComboBox::currentIndexChanged, this, &PackPage::refresh);
  connect(pack_, &QPushButton::clicked, this, [this] {
    chooseOutput(this, "Pack", name_,
                 {"Pack (*.pack)", "MBTiles (*.mbtiles)", "PMTiles (*.pmtiles)"},
                 [this](const QString& path) { pack(path); });
  });
}

PackRequest PackPage::request() const {
  PackRequest request{.bounds = tools_.box.area(),
                      .maxLevel = detail_->level().value_or(kMaxLevel)};
  for (const Input& input : tools_.workspace.inputs())
    request.inputs.push_back(prefixedName(input));
  return request;
}

void PackPage::refresh() {
  const World& world = tools_.workspace.world();
  const std::optional<Bounds>& area = tools_.box.area();
  extent_->setText(area ? "Packs what is open, inside the box, into one file."
                        : "Packs all that is open into one file. A box limits it.");
  layers_->list(layersText(world));
  detail_->describeFor(area.value_or(boundsOf(world.inputs)));
  pack_->setEnabled(false);
  if (tools_.jobs.running()) return;
  worker_.dropWaitingJobs();
  const int serial = ++asked_;
  if (world.inputs.empty() || tools_.box.dragging()) {
    shown_ = serial;
    return setOutcome(*size_, {});
  }
  setOutcome(*size_, "Working out the size…");
  worker_.run([job = request(), warn = tools_.warn] { return estimatePack(job, warn); },
              [this, serial](const Result<PackEstimate>& estimate) {
                if (serial != asked_) return;
                shown_ = serial;
                const std::string text =
                    estimate ? fmt::format("About {}, in {} tiles", bytesText(estimate->bytes),
                                           estimate->tiles)
                             : withoutOptions(estimate.error().message);
                setOutcome(*size_, QString::fromStdString(text), !estimate);
                pack_->setEnabled(estimate && !tools_.jobs.running());
              });
}

void PackPage::pack(const QString& path) {
  name_ = path;
  PackRequest chosen = request();
  chosen.output = path.toStdString();
  startMaking(
      tools_, chosen.output, "Packing to the same name carries on from there.",
      [chosen, warn = tools_.warn](const ProgressSink& progress, const std::stop_token& stop) {
        return runPack(chosen, warn, progress, stop).map([](const PackReport&) {});
      });
}

}  // namespace

AreaPage* makePackPage(const AreaTools& tools) {
  return new PackPage(tools);
}

}  // namespace tellurion::viewer
