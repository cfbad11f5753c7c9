#include "apps/viewer/area_panel.h"

#include <QBoxLayout>

#include "apps/cli/option_values.h"
#include "engine/area.h"

namespace tellurion::viewer {

AreaPanel::AreaPanel(MapView& map, const Workspace& workspace, const WarningSink& warn)
    : box_(new AreaBox(map)),
      size_(textLabel("heading")),
      hint_(textLabel("quiet")),
      bounds_(new QLineEdit),
      draw_(new QPushButton("Draw")),
      clear_(new QPushButton("Clear")),
      pages_(new QTabWidget),
      jobs_(new JobStrip) {
  setMinimumWidth(380);
  bounds_->setObjectName("bounds");
  bounds_->setAccessibleName("Bounds");
  bounds_->setPlaceholderText("Or type west, south, east, north");
  bounds_->setToolTip("West, south, east and north, in degrees");
  draw_->setObjectName("Draw");
  draw_->setCheckable(true);
  draw_->setToolTip("Drag on the map to draw a new box");
  clear_->setObjectName("Clear");

  const AreaTools tools{*box_, *jobs_, workspace, warn,
                        [this](const std::string& file) { onMade(file); }};
  pages_->addTab(makeFetchPage(tools), "Fetch");
  pages_->addTab(makePackPage(tools), "Pack");
  pages_->addTab(makeCheckPage(tools), "Check");
  for (int i = 0; i < pages_->count(); ++i)
    pages_->widget(i)->layout()->setContentsMargins(0, 10, 0, 0);

  auto* top = new QHBoxLayout;
  top->addWidget(size_, 1);
  top->addWidget(draw_);
  top->addWidget(clear_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(12, 6, 12, 10);
  column->addLayout(top);
  column->addWidget(hint_);
  column->addWidget(bounds_);
  column->addWidget(pages_, 1);
  column->addWidget(jobs_);

  connect(draw_, &QPushButton::clicked, this, [this, &map](bool on) {
    box_->setArmed(on);
    map.setFocus();
  });
  connect(clear_, &QPushButton::clicked, this, [this] { box_->setArea({}); });
  connect(bounds_, &QLineEdit::editingFinished, this, &AreaPanel::takeTypedBounds);
  connect(pages_, &QTabWidget::currentChanged, this, [this] {
    jobs_->setVisible(jobs_->running());
    box_->setArmed(!box_->area() && pages_->currentIndex() == kFetch);
  });
  box_->onChange = [this] {
    showArea();
    refresh();
  };
  jobs_->onChange = [this, &map] {
    // Or it would pass from the disabled button to whatever is next.
    if (jobs_->running()) map.setFocus();
    refresh();
  };
  showArea();
}

// The parts signal as they are taken apart.
AreaPanel::~AreaPanel() {
  for (QObject* part : findChildren<QObject*>()) part->blockSignals(true);
}

void AreaPanel::turnTo(Page page) {
  pages_->setCurrentIndex(page);
}

void AreaPanel::refresh() {
  if (isVisible()) page().refresh();
}

bool AreaPanel::idle() const {
  return !jobs_->running() && !page().estimating();
}

void AreaPanel::showEvent(QShowEvent* /*event*/) {
  box_->setShown(true);
  box_->setArmed(!box_->area() && pages_->currentIndex() == kFetch);
}

void AreaPanel::hideEvent(QHideEvent* /*event*/) {
  box_->setShown(false);
}

void AreaPanel::takeTypedBounds() {
  if (!bounds_->isModified()) return;
  if (bounds_->text().trimmed().isEmpty()) return box_->setArea({});
  const auto area = parseBounds(bounds_->text().toStdString());
  if (!area) return setOutcome(*hint_, QString::fromStdString(area.error().message), true);
  box_->setArea(*area);
  onTyped(*area);
}

void AreaPanel::showArea() {
  const std::optional<Bounds>& area = box_->area();
  size_->setText(area ? QString::fromStdString(sidesText(*area)) : "No area");
  bounds_->setText(area ? QString::fromStdString(boundsText(*area)).replace(",", ", ") : "");
  setOutcome(*hint_, box_->armed() ? "Drag on the map to draw a box. Esc lets you pan."
                     : area        ? "Drag the handles to adjust the box, or its centre."
                                   : "Draw a box on the map.");
  draw_->setChecked(box_->armed());
  clear_->setEnabled(area.has_value());
}

AreaPage& AreaPanel::page() const {
  return *static_cast<AreaPage*>(pages_->currentWidget());
}

}  // namespace tellurion::viewer
