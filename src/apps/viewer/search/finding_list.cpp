#include "apps/viewer/search/finding_list.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "geo/geodesic.h"
#include "navigation/scale_bar.h"

namespace tellurion::viewer {
namespace {

constexpr int kRowHeight = 42, kPadding = 4, kLeastWidth = 380;
constexpr int kDetailRole = Qt::UserRole, kDistanceRole = Qt::UserRole + 1;

class FindingDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const QPalette& palette = option.palette;
    painter->save();
    painter->setPen(palette.placeholderText().color());
    if (!(index.flags() & Qt::ItemIsSelectable)) {
      painter->drawText(option.rect.adjusted(10, 0, -10, 0), Qt::AlignVCenter | Qt::TextWordWrap,
                        index.data().toString());
      return painter->restore();
    }
    if (option.state & QStyle::State_Selected) painter->fillRect(option.rect, palette.highlight());
    index.data(Qt::DecorationRole)
        .value<QIcon>()
        .paint(painter, QRect(option.rect.topLeft() + QPoint(10, 12), QSize(18, 18)));
    const QRect text = option.rect.adjusted(38, 3, -10, -4);
    const auto draw = [&](int role, int alignment, int room) {
      painter->drawText(
          text, alignment,
          painter->fontMetrics().elidedText(index.data(role).toString(), Qt::ElideRight, room));
    };
    QFont small = option.font;
    small.setPointSizeF(option.font.pointSizeF() * 0.88);
    painter->setFont(small);
    draw(kDetailRole, Qt::AlignBottom, text.width() - 64);
    draw(kDistanceRole, Qt::AlignRight | Qt::AlignVCenter, text.width());
    painter->setFont(option.font);
    painter->setPen(palette.text().color());
    draw(Qt::DisplayRole, Qt::AlignTop, text.width() - 64);
    painter->restore();
  }
};

QString distanceText(double metres) {
  return (metres < 9950 ? QString::number(metres / 1000, 'f', 1)
                        : countText(std::lround(metres / 1000))) +
         " km";
}

const char* iconOf(Finding::Kind kind) {
  return kind == Finding::Kind::kPosition ? "crosshair"
         : kind == Finding::Kind::kBody   ? "orbit"
         : kind == Finding::Kind::kItem   ? "shapes"
                                          : "map-pin";
}

}  // namespace

FindingList::FindingList(QWidget* box) : QListWidget(box) {
  setObjectName("findings list");
  setWindowFlags(Qt::ToolTip);
  setAttribute(Qt::WA_ShowWithoutActivating);
  setFocusPolicy(Qt::NoFocus);
  setItemDelegate(new FindingDelegate(this));
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMouseTracking(true);
  connect(this, &QListWidget::itemEntered, this,
          qOverload<QListWidgetItem*>(&QListWidget::setCurrentItem));
}

void FindingList::present(const std::vector<Finding>& findings, LatLon near) {
  clear();
  for (const Finding& finding : findings) {
    auto* row = new QListWidgetItem(icon(iconOf(finding.kind), QPalette::PlaceholderText),
                                    QString::fromStdString(finding.name), this);
    row->setData(kDetailRole, QString::fromStdString(finding.detail));
    row->setData(kDistanceRole, finding.kind != Finding::Kind::kBody
                                    ? distanceText(courseBetween(near, finding.place).metres)
                                : finding.rangeMetres > 0
                                    ? QString::fromStdString(farDistanceText(finding.rangeMetres))
                                    : "");
    row->setSizeHint({0, kRowHeight});
  }
  setCurrentRow(0);
  drop();
}

void FindingList::presentNote(const QString& note) {
  clear();
  auto* row = new QListWidgetItem(note, this);
  row->setFlags(Qt::NoItemFlags);
  row->setSizeHint(
      {0,
       20 +
           fontMetrics().boundingRect(0, 0, kLeastWidth - 24, 0, Qt::TextWordWrap, note).height()});
  drop();
}

void FindingList::drop() {
  const QWidget& box = *parentWidget();
  setGeometry(QRect(
      box.mapToGlobal(QPoint(0, box.height() + kPadding)),
      QSize(std::max(box.width(), kLeastWidth), count() * sizeHintForRow(0) + 2 * frameWidth())));
  show();
}

}  // namespace tellurion::viewer
