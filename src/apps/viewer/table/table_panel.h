#pragma once

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

#include "apps/viewer/background.h"
#include "apps/viewer/table/item_view.h"

namespace tellurion::viewer {

// The table of a plan's items, with its filters. A worker finds the rows, and only while it shows.
class TablePanel : public QWidget {
 public:
  explicit TablePanel(Plan& plan);

  // For the dock's title.
  QWidget* filters() const { return filters_; }
  ItemView& view() { return *view_; }
  void listLayer(scene::Id layer);
  bool idle() const { return running_ == 0; }

 private:
  struct Choices {
    std::vector<std::string> keys, types;
  };
  QComboBox* addFilter(const char* name, const QString& any);
  void sortBy(int section);
  scene::Query query() const;
  void refresh();
  void refreshChoices();
  void offerLayers();
  void showCount();
  void showEvent(QShowEvent* event) override;

  Plan& plan_;
  ItemModel* model_;
  ItemView* view_;
  QWidget* filters_ = new QWidget;
  QLineEdit* text_ = new QLineEdit;
  QComboBox *type_, *affiliation_, *layer_;
  QLabel* count_ = new QLabel;
  std::optional<scene::Column> sortBy_;
  bool descending_ = false;
  std::weak_ptr<const scene::Scene> offered_;  // What the columns and types were taken from.
  int running_ = 0;
  bool listing_ = false, stale_ = true;
  Worker worker_;
};

}  // namespace tellurion::viewer
