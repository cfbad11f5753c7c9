#include "apps/viewer/layers/layers_panel.h"

#include <QBoxLayout>
#include <QKeyEvent>

#include "apps/viewer/controls.h"
#include "apps/viewer/layers/layer_places.h"
#include "scene/edits.h"

namespace tellurion::viewer {

using scene::Layer;

LayersPanel::LayersPanel(Plan& plan)
    : plan_(plan), tree_(new LayerTree(plan)), menu_(new QMenu("&Layer", this)) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 0, 6, 0);
  column->setSpacing(0);
  column->addWidget(tree_, 1);
  column->addLayout(makeOpacityRow());
  addCommands();

  tree_->onDoubleClick = [this](scene::Id layer) { onZoom(layer); };
  tree_->installEventFilter(this);
  tree_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(tree_, &QWidget::customContextMenuRequested, this,
          [this](QPoint point) { menu_->popup(tree_->viewport()->mapToGlobal(point)); });
  for (const auto topic :
       {Plan::Topic::kScene, Plan::Topic::kActiveLayer, Plan::Topic::kSelection}) {
    plan.listen(topic, this, [this] { refresh(); });
  }
  refresh();
}

QAction* LayersPanel::addLayerCommand(const QString& name, const char* iconName,
                                      const LayerTask& task, const LayerTest& applies) {
  const auto run = [this, task] {
    const auto scene = plan_.scene();  // It keeps the layer alive.
    if (const Layer* layer = findLayer(*scene, plan_.activeLayer())) task(*layer);
  };
  return conditions_.emplace_back(addCommand(*menu_, name, {}, run, iconName), applies).first;
}

void LayersPanel::addCommands() {
  const auto hasItems = [](const Layer& layer) { return itemsWithin(layer) > 0; };
  const auto isMap = [](const Layer& layer) { return !layer.map.empty(); };
  const auto place = [this](const Layer& layer) { return placeOf(*plan_.scene(), layer.id); };

  add_ = withTip(addCommand(
                     *menu_, "&New Layer", {{"Ctrl+Shift+N"}}, [this] { addLayer(); }, "plus"),
                 "New layer");
  group_ = withTip(addCommand(
                       *menu_, "New &Group", {{"Ctrl+G"}}, [this] { addGroup(); }, "folder-plus"),
                   "New group, around this layer");
  menu_->addSeparator();
  addLayerCommand("&Zoom to Layer", "scan", [this](const Layer& layer) { onZoom(layer.id); });
  addLayerCommand(
      "Show in the &Table", "table-2", [this](const Layer& layer) { onList(layer.id); }, hasItems);
  addLayerCommand(
      "&Select Its Items", nullptr, [this](const Layer& layer) { selectItemsOf(layer); }, hasItems);
  addLayerCommand(
      "&Move the Selection Here", nullptr,
      [this](const Layer& layer) {
        const std::vector<scene::Id> items(plan_.selection()->begin(), plan_.selection()->end());
        plan_.apply(moveItems(items, layer.id), QString::fromStdString("Move to " + layer.name));
      },
      [this](const Layer& layer) { return layer.map.empty() && !plan_.selection()->empty(); });
  menu_->addSeparator();
  show_ = addLayerCommand("&Visible", nullptr,
                          [this](const Layer& layer) { tree_->toggleVisible(layer.id); });
  lock_ = addLayerCommand("&Locked", nullptr,
                          [this](const Layer& layer) { tree_->toggleLocked(layer.id); });
  for (QAction* action : {show_, lock_}) action->setCheckable(true);
  addLayerCommand(
      "Move &Up", "chevron-up", [this](const Layer& layer) { shift(layer, 1); },
      [=](const Layer& layer) { return place(layer).index + 1 < place(layer).siblings; });
  addLayerCommand(
      "Move &Down", "chevron-down", [this](const Layer& layer) { shift(layer, -1); },
      [=](const Layer& layer) { return place(layer).index > 0; });
  rename_ = addLayerCommand("&Rename Layer", "pencil",
                            [this](const Layer& layer) { tree_->rename(layer.id); });
  menu_->addSeparator();
  export_ = addLayerCommand(
      "&Export Layer…", "upload", [this](const Layer& layer) { onExport(layer.id); }, hasItems);
  addLayerCommand(
      "&Find the Map's File…", nullptr, [this](const Layer& layer) { onRelocate(layer.id); },
      isMap);
  remove_ = addLayerCommand("Delete Layer", "trash", [this](const Layer& layer) {
    plan_.apply(removeLayer(layer.id), QString::fromStdString("Delete " + layer.name));
  });
}

QLayout* LayersPanel::makeOpacityRow() {
  opacity_->setObjectName("Layer opacity");
  opacity_->setAccessibleName("Opacity");
  opacity_->setRange(0, 100);
  percent_->setMinimumWidth(fontMetrics().horizontalAdvance("100%"));
  percent_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  auto* label = new QLabel("Opacity");
  label->setObjectName("quiet");
  auto* row = new QHBoxLayout;
  row->setContentsMargins(6, 8, 6, 8);
  row->setSpacing(8);
  row->addWidget(label);
  row->addWidget(opacity_, 1);
  row->addWidget(percent_);

  connect(opacity_, &QSlider::valueChanged, this, [this](int percent) {
    const auto set = [&](Layer& layer) { layer.opacity = percent / 100.0; };
    plan_.apply(editLayer(*plan_.scene(), plan_.activeLayer(), set), "Change Opacity");
  });
  connect(opacity_, &QSlider::sliderMoved, this,
          [this](int percent) { percent_->setText(QString::number(percent) + "%"); });
  opacity_->installEventFilter(this);
  return row;
}

void LayersPanel::addLayer() {
  const Layer layer{.id = scene::newId(), .name = unusedLayerName(*plan_.scene(), "Layer")};
  const Layer* active = findLayer(*plan_.scene(), plan_.activeLayer());
  scene::Command command = scene::addLayer(layer);
  if (active && !active->children.empty()) {
    command = scene::addLayer(layer, active->id);
  } else if (active && active->map.empty()) {
    const LayerPlace place = placeOf(*plan_.scene(), active->id);
    command = scene::addLayer(layer, place.parent, place.index + 1);
  }
  if (!plan_.apply(std::move(command), "New Layer")) return;
  plan_.setActiveLayer(layer.id);
  if (isVisible()) tree_->rename(layer.id);
}

// A group is a layer that has others inside it, so it is never made empty.
void LayersPanel::addGroup() {
  const scene::Id active = plan_.activeLayer();
  Layer group{.id = scene::newId(), .name = unusedLayerName(*plan_.scene(), "Group")};
  std::vector<scene::Command> commands;
  if (active) {
    const LayerPlace place = placeOf(*plan_.scene(), active);
    commands = {scene::addLayer(group, place.parent, place.index), moveLayer(active, group.id, 0)};
  } else {
    group.children = {{.id = scene::newId(), .name = unusedLayerName(*plan_.scene(), "Layer")}};
    commands = {scene::addLayer(group)};
  }
  if (plan_.apply(joined(std::move(commands)), "New Group") && isVisible()) tree_->rename(group.id);
}

void LayersPanel::shift(const Layer& layer, int steps) {
  const LayerPlace place = placeOf(*plan_.scene(), layer.id);
  plan_.apply(moveLayer(layer.id, place.parent, steps > 0 ? place.index + 1 : place.index - 1),
              "Move Layer");
}

void LayersPanel::selectItemsOf(const Layer& layer) {
  const scene::Scene part = partOf(*plan_.scene(), layer);
  scene::IdSet items(itemsWithin(layer));
  for (const scene::FlatLayer& flat : flatLayers(part)) {
    for (const scene::ItemPtr& item : *flat.layer->items) items.insert(item->id);
  }
  plan_.select(std::move(items));
}

void LayersPanel::refresh() {
  const Layer* layer = findLayer(*plan_.scene(), plan_.activeLayer());
  for (const auto& [action, applies] : conditions_)
    action->setEnabled(layer && (!applies || applies(*layer)));
  show_->setChecked(layer && layer->visible);
  lock_->setChecked(layer && layer->locked);
  const QSignalBlocker quiet(opacity_);
  opacity_->setEnabled(layer != nullptr);
  // A faded map loads its tiles again, so that waits for the end of the drag.
  opacity_->setTracking(layer && layer->map.empty());
  opacity_->setValue(layer ? qRound(100 * layer->opacity) : 100);
  percent_->setText(QString::number(opacity_->value()) + "%");
}

bool LayersPanel::eventFilter(QObject* watched, QEvent* event) {
  if (watched == opacity_) {
    // From the press, since that moves the slider before it says that it is held.
    if (event->type() == QEvent::MouseButtonPress && !std::exchange(fading_, true))
      plan_.beginStep();
    if (event->type() == QEvent::MouseButtonRelease && std::exchange(fading_, false)) {
      opacity_->setValue(opacity_->sliderPosition());
      plan_.endStep();
    }
    return false;
  }
  if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return false;
  // While the tree has the focus, these keys are for the layer and not for the selected items.
  const int key = static_cast<QKeyEvent*>(event)->key();
  QAction* action = key == Qt::Key_Delete  ? remove_
                    : key == Qt::Key_F2    ? rename_
                    : key == Qt::Key_Space ? show_
                                           : nullptr;
  if (!action) return false;
  event->accept();
  if (event->type() == QEvent::KeyPress) action->trigger();
  return true;
}

}  // namespace tellurion::viewer
