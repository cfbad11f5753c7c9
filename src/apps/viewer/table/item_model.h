#pragma once

#include <QAbstractTableModel>

#include "scene/query.h"

namespace tellurion::viewer {

// The answer to a query. It keeps the scene that its rows point into.
struct Listing {
  std::shared_ptr<const scene::Scene> scene;
  std::vector<scene::Row> rows;
};

// Rows of items, whose cells are made only as they are shown.
class ItemModel : public QAbstractTableModel {
 public:
  explicit ItemModel(QObject* parent);

  void setListing(std::shared_ptr<const Listing> listing);
  void setAttributes(const std::vector<std::string>& keys);
  void showSorting(std::optional<scene::Column> column, bool descending);

  const std::vector<scene::Row>& rows() const { return listing_->rows; }
  const std::vector<scene::Column>& columns() const { return columns_; }

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  std::shared_ptr<const Listing> listing_ = std::make_shared<const Listing>();
  std::vector<scene::Column> columns_;
  std::optional<scene::Column> sorted_;
  bool descending_ = false;
  scene::IdSet hiddenLayers_;
};

}  // namespace tellurion::viewer
