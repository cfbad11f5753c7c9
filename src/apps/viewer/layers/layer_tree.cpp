#include "apps/viewer/layers/layer_tree.h"

#include <QApplication>
#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "apps/viewer/layers/layer_places.h"
#include "scene/edits.h"

namespace tellurion::viewer {
namespace {

using scene::Id;
using scene::Layer;

constexpr int kRowHeight = 26, kIconColumnWidth = 24;
// A group with more children than this starts closed.
constexpr std::size_t kFewChildren = 8;

class RowDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return {QStyledItemDelegate::sizeHint(option, index).width(), kRowHeight};
  }
  QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const override {
    return index.column() == LayerTree::kName
               ? QStyledItemDelegate::createEditor(parent, option, index)
               : nullptr;
  }
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    option->state &= ~QStyle::State_HasFocus;
  }
};

}  // namespace

LayerTree::LayerTree(Plan& plan) : plan_(plan) {
  setObjectName("layers");
  setAccessibleName("Layers");
  setColumnCount(kEye + 1);
  setHeaderHidden(true);
  header()->setStretchLastSection(false);
  header()->setMinimumSectionSize(4);
  header()->setSectionResizeMode(kName, QHeaderView::Stretch);
  header()->setSectionResizeMode(kCount, QHeaderView::ResizeToContents);
  for (const int column : {kLock, kEye}) setColumnWidth(column, kIconColumnWidth);
  setItemDelegate(new RowDelegate(this));
  setFrameShape(NoFrame);
  viewport()->setAutoFillBackground(false);
  setIndentation(16);
  setIconSize({16, 16});
  setUniformRowHeights(true);
  setEditTriggers(NoEditTriggers);

  connect(this, &QTreeWidget::currentItemChanged, this,
          [this](QTreeWidgetItem* row) { plan_.setActiveLayer(layerOf(row)); });
  connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* row) {
    const std::string name = row->text(kName).trimmed().toStdString();
    if (!name.empty()) {
      plan_.apply(editLayer(*plan_.scene(), layerOf(row), [&](Layer& layer) { layer.name = name; }),
                  "Rename Layer");
    }
    refresh();
  });
  for (const auto topic : {Plan::Topic::kScene, Plan::Topic::kActiveLayer}) {
    plan.listen(topic, this, [this] { refresh(); });
  }
  refresh();
}

QTreeWidgetItem* LayerTree::rowOf(Id layer) const {
  const auto found = rows_.find(layer);
  return found == rows_.end() ? nullptr : found->second;
}

Id LayerTree::layerOf(const QTreeWidgetItem* row) {
  return row ? Id{row->data(kName, Qt::UserRole).toULongLong()} : Id{};
}

void LayerTree::setFaults(std::map<Id, QString> faults) {
  faults_ = std::move(faults);
  refresh();
}

void LayerTree::rename(Id layer) {
  if (QTreeWidgetItem* row = rowOf(layer)) editItem(row, kName);
}

void LayerTree::toggleVisible(Id layer) {
  const Layer& now = *findLayer(*plan_.scene(), layer);
  plan_.apply(editLayer(*plan_.scene(), layer, [](Layer& one) { one.visible = !one.visible; }),
              QString::fromStdString((now.visible ? "Hide " : "Show ") + now.name));
}

void LayerTree::toggleLocked(Id layer) {
  const Layer& now = *findLayer(*plan_.scene(), layer);
  plan_.apply(editLayer(*plan_.scene(), layer, [](Layer& one) { one.locked = !one.locked; }),
              QString::fromStdString((now.locked ? "Unlock " : "Lock ") + now.name));
}

void LayerTree::refresh() {
  const QSignalBlocker quiet(this);
  const std::vector<scene::FlatLayer> layers = flatLayers(*plan_.scene());
  decltype(outline_) outline;
  for (const auto& flat : layers) outline.emplace_back(flat.layer->id, flat.layer->children.size());
  if (outline != outline_) {
    outline_ = std::move(outline);
    for (const auto& [id, row] : rows_) {
      if (row->childCount() > 0) expanded_[id] = row->isExpanded();
    }
    rows_.clear();
    clear();
    addRows(plan_.scene()->layers, *invisibleRootItem());
    setRootIsDecorated(layers.size() > plan_.scene()->layers.size());
  }
  for (const scene::FlatLayer& flat : layers) describe(flat, *rowOf(flat.layer->id));
  if (layerOf(currentItem()) != plan_.activeLayer()) setCurrentItem(rowOf(plan_.activeLayer()));
}

void LayerTree::addRows(const std::vector<Layer>& layers, QTreeWidgetItem& parent) {
  for (std::size_t index = layers.size(); index-- > 0;) {
    const Layer* layer = &layers[index];
    auto* row = new QTreeWidgetItem(&parent);
    rows_[layer->id] = row;
    row->setData(kName, Qt::UserRole, static_cast<qulonglong>(layer->id.value));
    row->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable);
    row->setTextAlignment(kCount, Qt::AlignRight | Qt::AlignVCenter);
    addRows(layer->children, *row);
    const auto before = expanded_.find(layer->id);
    row->setExpanded(before != expanded_.end() ? before->second
                                               : layer->children.size() <= kFewChildren);
  }
}

void LayerTree::describe(const scene::FlatLayer& flat, QTreeWidgetItem& row) const {
  const Layer& layer = *flat.layer;
  const auto fault = faults_.find(layer.id);
  const bool failed = fault != faults_.end();
  const QString name = QString::fromStdString(layer.name);
  const QString count = layer.map.empty() ? countText(itemsWithin(layer)) : "";
  // Each change costs a signal of the model, and a file may bring thousands of layers.
  const QVariantList look{name,
                          count,
                          failed,
                          layer.visible,
                          flat.visible,
                          layer.locked,
                          flat.locked,
                          layer.children.empty(),
                          palette().text().color()};
  if (row.data(kCount, Qt::UserRole) == look) return;
  row.setData(kCount, Qt::UserRole, look);

  const auto ink = flat.visible ? QPalette::Text : QPalette::PlaceholderText;
  const char* kind = !layer.map.empty() ? "map" : layer.children.empty() ? "layers" : "folder";
  row.setText(kName, name);
  row.setForeground(kName, palette().brush(failed ? QPalette::BrightText : ink));
  row.setIcon(kName, failed ? icon("triangle-alert", QPalette::BrightText)
                            : icon(kind, QPalette::PlaceholderText));
  row.setToolTip(kName, plainTip(failed ? fault->second : name));
  row.setText(kCount, count);
  row.setForeground(kCount, palette().placeholderText());
  row.setIcon(kLock, icon(flat.locked ? "lock" : "lock-open",
                          layer.locked ? QPalette::Text : QPalette::Midlight));
  row.setToolTip(kLock, layer.locked ? "Unlock" : "Lock");
  row.setIcon(kEye, icon(layer.visible ? "eye" : "eye-off", ink));
  row.setToolTip(kEye, layer.visible ? "Hide" : "Show");
}

std::optional<LayerTree::Drop> LayerTree::dropAt(QPoint point) const {
  const scene::Scene& scene = *plan_.scene();
  const QTreeWidgetItem* row = itemAt(1, std::max(0, point.y()));
  if (!row) {
    const QTreeWidgetItem* last = topLevelItem(topLevelItemCount() - 1);
    while (itemBelow(last)) last = itemBelow(last);
    return Drop{{}, 0, QRect(0, visualItemRect(last).bottom(), width(), 2)};
  }
  for (const QTreeWidgetItem* within = row; within; within = within->parent()) {
    if (layerOf(within) == grabbed_) return std::nullopt;
  }
  const Layer& target = *findLayer(scene, layerOf(row));
  const LayerPlace from = placeOf(scene, grabbed_), to = placeOf(scene, target.id);
  const QRect box = visualItemRect(row);
  const double depth = static_cast<double>(point.y() - box.top()) / box.height();
  const bool group = !target.children.empty();
  if (group && depth > 0.25 && (depth < 0.75 || row->isExpanded())) {
    return Drop{target.id, target.children.size() - (from.parent == target.id ? 1 : 0), box};
  }
  const bool above = depth < 0.5;
  const bool leavesAGap = from.parent == to.parent && from.index < to.index;
  return Drop{to.parent, to.index + (above ? 1 : 0) - (leavesAGap ? 1 : 0),
              QRect(box.left(), above ? box.top() : box.bottom(), width(), 2)};
}

void LayerTree::mousePressEvent(QMouseEvent* event) {
  const Id layer = layerOf(itemAt(event->pos()));
  const int column = event->button() == Qt::LeftButton && layer ? columnAt(event->pos().x()) : -1;
  if (column == kEye) return toggleVisible(layer);
  if (column == kLock) return toggleLocked(layer);
  grabbed_ = column < 0 ? Id{} : layer;
  grabbedAt_ = event->pos();
  if (layer) QTreeWidget::mousePressEvent(event);
}

void LayerTree::mouseDoubleClickEvent(QMouseEvent* event) {
  const QTreeWidgetItem* row = itemAt(event->pos());
  const bool onName =
      row && visualItemRect(row).contains(event->pos()) && columnAt(event->pos().x()) < kLock;
  onName ? onDoubleClick(layerOf(row)) : mousePressEvent(event);
}

// Not Qt's drag and drop, which moves the rows itself and runs an event loop of its own.
void LayerTree::mouseMoveEvent(QMouseEvent* event) {
  const bool far =
      (event->pos() - grabbedAt_).manhattanLength() >= QApplication::startDragDistance();
  if (!rowOf(grabbed_) || !(far || drop_)) return;
  if (!viewport()->rect().contains(1, event->pos().y())) {
    verticalScrollBar()->setValue(verticalScrollBar()->value() + (event->pos().y() < 0 ? -1 : 1));
  }
  drop_ = dropAt(event->pos());
  viewport()->update();
}

void LayerTree::mouseReleaseEvent(QMouseEvent* event) {
  QTreeWidget::mouseReleaseEvent(event);
  const Id layer = std::exchange(grabbed_, {});
  if (const auto drop = std::exchange(drop_, {})) {
    plan_.apply(scene::moveLayer(layer, drop->parent, drop->index), "Move Layer");
  }
  viewport()->update();
}

void LayerTree::paintEvent(QPaintEvent* event) {
  QTreeWidget::paintEvent(event);
  QPainter painter(viewport());
  if (drop_) {
    painter.setPen(palette().link().color());
    painter.drawRect(drop_->mark.adjusted(0, 0, -1, -1));
  } else if (rows_.empty()) {
    painter.setPen(palette().placeholderText().color());
    painter.drawText(rect().adjusted(12, 8, -12, 0), Qt::TextWordWrap,
                     "Drop maps, tracks or plans on the window, or draw on the map.");
  }
}

void LayerTree::changeEvent(QEvent* event) {
  QTreeWidget::changeEvent(event);
  if (event->type() == QEvent::PaletteChange && !rows_.empty()) refresh();
}

}  // namespace tellurion::viewer
