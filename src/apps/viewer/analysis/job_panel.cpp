#include "apps/viewer/analysis/job_panel.h"

#include <QBoxLayout>

#include "apps/viewer/area_page.h"
#include "apps/viewer/controls.h"
#include "base/text.h"
#include "geo/positions.h"
#include "scene/edits.h"

namespace tellurion::viewer {
namespace {

using Kind = AreaRequest::Kind;

constexpr const char* kPointLabel = "At";

QString namesOf(const std::vector<scene::ItemPtr>& items, const QString& noun) {
  const bool named = items.size() == 1 && !items.front()->name.empty();
  return named ? QString::fromStdString(items.front()->name) : countText(items.size(), noun);
}

QString textOf(const Subjects& subjects, Kind kind) {
  const QString areas = namesOf(subjects.areas, "area");
  if (kind == Kind::kSearched) {
    if (subjects.tracks.empty())
      return "Import the teams' tracks, or select the lines they walked.";
    return "Along " + namesOf(subjects.tracks, "track") +
           (subjects.areas.empty() ? ". Draw sectors to get each one's share."
                                   : ", in " + areas + ".");
  }
  const QString within = subjects.areas.empty() ? "." : ", counted within " + areas + ".";
  if (subjects.entities.empty()) return "From a point" + within + " Select entities to use those.";
  return "From " + namesOf(subjects.entities, "site") + within;
}

}  // namespace

JobPanel::JobPanel(Desk desk, Terms& terms, std::function<QString(LatLon)> positionText)
    : desk_(std::move(desk)),
      terms_(terms),
      positionText_(std::move(positionText)),
      about_(textLabel("subjects")),
      refusal_(textLabel("analysisRefusal")),
      run_(primaryButton("Run")) {
  setMinimumWidth(300);
  for (const char* name : {"Viewshed", "Radio", "Searched"}) kinds_->addTab(name);
  kinds_->setDrawBase(false);
  kinds_->setUsesScrollButtons(false);
  run_->setObjectName("Run");
  save_->setObjectName("Save the Result");
  auto* save = new QPushButton("Save As…");
  save->setToolTip("Save the result as GeoTIFF, KMZ or GeoJSON");

  auto* contents = new QWidget;
  auto* list = new QVBoxLayout(contents);
  list->setContentsMargins(12, 4, 12, 4);
  list->addWidget(about_);
  list->addWidget(more_);
  list->addSpacing(4);
  list->addWidget(facts_);
  list->addStretch();
  scroller_->setFrameShape(QFrame::NoFrame);
  scroller_->setWidgetResizable(true);
  scroller_->setFocusPolicy(Qt::NoFocus);
  scroller_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller_->setWidget(contents);

  auto* buttons = new QHBoxLayout;
  buttons->addWidget(run_, 1);
  buttons->addWidget(save);
  auto* foot = new QVBoxLayout;
  foot->setContentsMargins(12, 0, 12, 10);
  foot->addWidget(refusal_);
  foot->addWidget(jobs_);
  foot->addLayout(buttons);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(kinds_);
  column->addWidget(scroller_, 1);
  column->addLayout(foot);

  connect(kinds_, &QTabBar::currentChanged, this, [this](int index) {
    request_.kind = static_cast<Kind>(index);
    request_.layer = AreaRequest::Layer::kUsual;
    jobs_->setVisible(jobs_->running());
    refusal_->hide();
    buildForm();
  });
  connect(more_, &QCheckBox::toggled, this, &JobPanel::refresh);
  connect(run_, &QPushButton::clicked, this, &JobPanel::run);
  connect(save, &QPushButton::clicked, save_, &QAction::trigger);
  connect(save_, &QAction::enabledChanged, save, &QWidget::setEnabled);
  jobs_->onChange = [this] { run_->setEnabled(!jobs_->running()); };
  for (const auto topic : {Plan::Topic::kScene, Plan::Topic::kSelection})
    desk_.plan.listen(topic, this, [this] { refresh(); });
  abandon();
}

void JobPanel::turnTo(Kind kind, bool withRareSettings) {
  kinds_->setCurrentIndex(static_cast<int>(kind));
  if (withRareSettings) more_->setChecked(true);
}

void JobPanel::setPoint(LatLon point) {
  point_ = point;
  refresh();
}

void JobPanel::abandon() {
  jobs_->abandon();
  point_.reset();
  result_ = nullptr;
  facts_->hide();
  refusal_->hide();
  save_->setEnabled(false);
}

void JobPanel::showEvent(QShowEvent* /*event*/) {
  form_ ? refresh() : buildForm();
}

AreaSetting JobPanel::pointSetting() {
  using Point = std::optional<LatLon>;
  return {
      textOption(
          kPointLabel, point_,
          [this](const Point& point) { return point ? positionText_(*point).toStdString() : ""; },
          [](const std::string& typed) -> Result<Point> {
            if (trimmed(typed).empty()) return std::nullopt;
            return parsePosition(typed);
          },
          0, "The middle of the view"),
      "A position, in any form. A right click on the map offers its place too"};
}

void JobPanel::buildForm() {
  if (form_) {
    form_->parentWidget()->hide();
    silenceFields(*form_->parentWidget());
    form_->parentWidget()->setParent(nullptr);
    form_->parentWidget()->deleteLater();
  }
  rows_.clear();
  form_ = new QFormLayout(new QWidget);
  form_->setContentsMargins({});
  form_->setVerticalSpacing(4);
  std::vector<AreaSetting> settings = settingsOf(request_, terms_);
  if (request_.kind != Kind::kSearched) settings.insert(settings.begin(), pointSetting());
  for (const AreaSetting& setting : settings) {
    const QString& name = setting.option.label;
    Field* field = setting.option.make();
    field->setObjectName("setting " + name);
    field->setToolTip(setting.tip);
    field->focusProxy()->setAccessibleName(name);
    field->onEntry = [this, enter = setting.option.enter](const std::string& text) {
      return enter(text).map([&] {
        refresh();
        onTermsChange();
      });
    };
    QLabel* label = plainLabel(name, "quiet");
    label->setMinimumWidth(78);
    form_->addRow(label, field);
    rows_.push_back({setting, field});
  }
  static_cast<QVBoxLayout*>(scroller_->widget()->layout())->insertWidget(1, form_->parentWidget());
  more_->setVisible(std::ranges::any_of(settings, &AreaSetting::rare));
  refresh();
}

Subjects JobPanel::subjects() const {
  const Navigator& navigator = desk_.map.navigator();
  return subjectsOf(desk_.plan, request_.kind,
                    point_ ? *point_ : gazeOf(navigator.camera(), navigator.stage()).target.place);
}

void JobPanel::refresh() {
  if (!form_ || !isVisible()) return;
  const Subjects now = subjects();
  about_->setText(textOf(now, request_.kind));
  for (const auto& [setting, field] : rows_) {
    field->present(setting.option.text());
    const bool needless = setting.option.label == kPointLabel && !now.entities.empty();
    form_->setRowVisible(field, !needless && (!setting.rare || more_->isChecked()));
  }
}

void JobPanel::run() {
  desk_.finishTyping();
  refusal_->hide();
  for (const auto& [setting, field] : rows_) {
    if (const Result<> entered = field->finish(); !entered) {
      jobs_->setVisible(jobs_->running());
      setOutcome(*refusal_,
                 setting.option.label + ": " + QString::fromStdString(entered.error().message),
                 true);
      return refusal_->show();
    }
  }
  desk_.map.setFocus();  // Or the disabled button would pass it to the search box.
  jobs_->start("Reading the ground", "Nothing was added.",
               [this, world = desk_.workspace.world(), about = subjects(), request = request_,
                terms = terms_](const ProgressSink& progress,
                                const std::stop_token& stop) -> Result<JobStrip::Sequel> {
                 const auto result = analyse(world, about, request, terms, progress, stop);
                 if (!result)
                   return fail(result.error().kind, "{}", adviceOf(result.error().message));
                 return [this, found = *result] { return addToPlan(found); };
               });
}

// It is locked, so that clicks reach the map, and goes beneath the layers that are worked on.
QString JobPanel::addToPlan(AreaResult result) {
  const scene::Scene& scene = *desk_.plan.scene();
  scene::Layer& layer = result.shown.layers.front();
  layer.name = result.facts.title = unusedLayerName(scene, layer.name);
  layer.locked = true;
  const auto above = std::ranges::find_if(
      scene.layers, [](const scene::Layer& one) { return one.map.empty() && !one.locked; });
  const QString name = QString::fromStdString(layer.name);
  const bool added =
      desk_.plan.apply(scene::joined({scene::addImages(result.shown.images),
                                      scene::addLayer(layer, {}, above - scene.layers.begin())}),
                       "Add " + name);

  result_ = result.raster;
  table_ = result.table;
  save_->setEnabled(true);
  facts_->present(std::move(result.facts));
  facts_->show();
  QTimer::singleShot(50, this, [this] { scroller_->ensureWidgetVisible(facts_, 0, 0); });
  return added ? "Added the layer " + name + "." : QString();
}

}  // namespace tellurion::viewer
