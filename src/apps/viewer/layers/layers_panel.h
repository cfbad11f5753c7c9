#pragma once

#include <QLabel>
#include <QMenu>
#include <QSlider>

#include "apps/viewer/layers/layer_tree.h"

namespace tellurion::viewer {

// The tree of layers, and the commands for the active one.
class LayersPanel : public QWidget {
 public:
  explicit LayersPanel(Plan& plan);

  LayerTree& tree() { return *tree_; }
  // For the menu bar.
  QMenu* menu() const { return menu_; }
  QAction* exportAction() const { return export_; }
  // For the dock's title.
  QList<QAction*> mainActions() const { return {add_, group_, remove_}; }

  using LayerWish = std::function<void(scene::Id)>;
  LayerWish onZoom, onList, onExport, onRelocate;

 private:
  using LayerTask = std::function<void(const scene::Layer&)>;
  using LayerTest = std::function<bool(const scene::Layer&)>;
  QAction* addLayerCommand(const QString& name, const char* iconName, const LayerTask& task,
                           const LayerTest& applies = {});
  void addCommands();
  QLayout* makeOpacityRow();
  void addLayer();
  void addGroup();
  void shift(const scene::Layer& layer, int steps);
  void selectItemsOf(const scene::Layer& layer);
  void refresh();
  bool eventFilter(QObject* watched, QEvent* event) override;

  Plan& plan_;
  LayerTree* tree_;
  QMenu* menu_;
  QAction *add_ = nullptr, *group_ = nullptr, *remove_ = nullptr, *rename_ = nullptr;
  QAction *show_ = nullptr, *lock_ = nullptr, *export_ = nullptr;
  std::vector<std::pair<QAction*, LayerTest>> conditions_;
  QSlider* opacity_ = new QSlider(Qt::Horizontal);
  QLabel* percent_ = new QLabel;
  bool fading_ = false;
};

}  // namespace tellurion::viewer
