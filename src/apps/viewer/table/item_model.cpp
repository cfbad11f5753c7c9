#include "apps/viewer/table/item_model.h"

#include <QApplication>
#include <QPainter>
#include <QPixmapCache>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"

namespace tellurion::viewer {
namespace {

using Kind = scene::Column::Kind;

constexpr int kSwatchSide = 18;
constexpr qsizetype kLongestCell = 200;  // In characters. The tooltip has more.

QColor colourOf(Rgba colour) {
  return {colour.r, colour.g, colour.b, colour.a};
}

void paintSymbol(QPainter& painter, const scene::Item& item, const scene::Scene& scene,
                 double pixelRatio) {
  const std::string_view code = item.symbol;
  const auto file = code.starts_with(scene::kImageSymbol)
                        ? scene.images.find(code.substr(scene::kImageSymbol.size()))
                        : scene.images.end();
  const double scale = 0.62 * pixelRatio;
  const auto symbol = file != scene.images.end() ? drawImageSymbol(*file->second, scale)
                                                 : drawSymbol(code, item.style.stroke, scale);
  if (!symbol) return;
  const Image& image = symbol->image;
  QRectF box(QPointF(), QSizeF(image.width, image.height) / pixelRatio);
  if (std::max(box.width(), box.height()) > kSwatchSide)
    box.setSize(box.size().scaled(kSwatchSide, kSwatchSide, Qt::KeepAspectRatio));
  box.moveCenter(QPointF(kSwatchSide, kSwatchSide) / 2);
  painter.drawImage(box, QImage(reinterpret_cast<const uchar*>(image.pixels.data()), image.width,
                                image.height, QImage::Format_RGBA8888));
}

// An entity's symbol, or a sample of an overlay's colours.
QPixmap swatchOf(const scene::Item& item, const scene::Scene& scene) {
  const auto* drawing = item.as<scene::Drawing>();
  const bool line = drawing && drawing->figure.areas.empty();
  const bool ring = item.as<scene::Ring>() != nullptr;
  const double pixelRatio = qApp->devicePixelRatio();
  const QString key = QString::fromStdString(fmt::format(
      "swatch {} {} {} {} {} {} {}", item.symbol, static_cast<bool>(item.shape), line, ring,
      colourOf(item.style.stroke).rgba(), colourOf(item.style.fill).rgba(), pixelRatio));
  QPixmap swatch;
  if (QPixmapCache::find(key, &swatch)) return swatch;

  swatch = QPixmap(QSize(kSwatchSide, kSwatchSide) * pixelRatio);
  swatch.setDevicePixelRatio(pixelRatio);
  swatch.fill(Qt::transparent);
  QPainter painter(&swatch);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.setPen(
      QPen(colourOf(item.style.stroke), 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.setBrush(colourOf(item.style.fill));
  if (!item.shape) {
    paintSymbol(painter, item, scene, pixelRatio);
  } else if (line) {
    painter.drawPolyline(QPolygonF({{2, 14}, {7, 6}, {11, 12}, {16, 4}}));
  } else {
    painter.drawRoundedRect(QRectF(3, 3, 12, 12), ring ? 6 : 1, ring ? 6 : 1);
  }
  painter.end();
  QPixmapCache::insert(key, swatch);
  return swatch;
}

}  // namespace

ItemModel::ItemModel(QObject* parent) : QAbstractTableModel(parent) {
  setAttributes({});
}

void ItemModel::setListing(std::shared_ptr<const Listing> listing) {
  beginResetModel();
  listing_ = std::move(listing);
  hiddenLayers_.clear();
  for (const scene::FlatLayer& flat : flatLayers(*listing_->scene)) {
    if (!flat.visible) hiddenLayers_.insert(flat.layer->id);
  }
  endResetModel();
}

void ItemModel::setAttributes(const std::vector<std::string>& keys) {
  std::vector<scene::Column> columns{
      {Kind::kName}, {Kind::kType}, {Kind::kAffiliation}, {Kind::kLayer}};
  for (const std::string& key : keys) columns.push_back({Kind::kAttribute, key});
  if (columns == columns_) return;
  beginResetModel();
  columns_ = std::move(columns);
  endResetModel();
}

void ItemModel::showSorting(std::optional<scene::Column> column, bool descending) {
  sorted_ = std::move(column);
  descending_ = descending;
  Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
}

int ItemModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows().size());
}

int ItemModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant ItemModel::data(const QModelIndex& index, int role) const {
  const scene::Row& row = rows().at(index.row());
  const auto text = [&] {
    return QString::fromStdString(cellText(row, columns_.at(index.column())));
  };
  if (role == Qt::DisplayRole) return text().left(kLongestCell).replace('\n', ' ');
  if (role == Qt::ToolTipRole && text().size() > 16)
    return plainTip(text().left(10 * kLongestCell));
  if (role == Qt::DecorationRole && index.column() == 0)
    return swatchOf(*row.item, *listing_->scene);
  if (role == Qt::ForegroundRole && (!row.item->visible || hiddenLayers_.contains(row.layer->id))) {
    return QApplication::palette().placeholderText();
  }
  return {};
}

QVariant ItemModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal) return {};
  if (role == Qt::DecorationRole && sorted_ == columns_.at(section)) {
    return icon(descending_ ? "chevron-down" : "chevron-up", QPalette::Link);
  }
  if (role != Qt::DisplayRole) return {};
  const QStringList fixed{"Name", "Type", "Affiliation", "Layer"};
  return fixed.value(section, QString::fromStdString(columns_.at(section).attribute));
}

}  // namespace tellurion::viewer
