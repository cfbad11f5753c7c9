#include "apps/viewer/table/item_view.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QStyledItemDelegate>

namespace tellurion::viewer {
namespace {

constexpr int kRowHeight = 24;

class SelectionDelegate : public QStyledItemDelegate {
 public:
  SelectionDelegate(const Plan& plan, ItemModel& model)
      : QStyledItemDelegate(&model), plan_(plan), model_(model) {}

  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    option->state &= ~QStyle::State_HasFocus;
    if (plan_.selection()->contains(model_.rows().at(index.row()).item->id))
      option->backgroundBrush = option->palette.highlight();
  }

 private:
  const Plan& plan_;
  const ItemModel& model_;
};

}  // namespace

ItemView::ItemView(Plan& plan, ItemModel& model) : plan_(plan), model_(model) {
  setObjectName("items");
  setAccessibleName("Items");
  setModel(&model);
  setItemDelegate(new SelectionDelegate(plan, model));
  setSelectionMode(NoSelection);
  setFrameShape(NoFrame);
  setShowGrid(false);
  setWordWrap(false);
  setTabKeyNavigation(false);
  setHorizontalScrollMode(ScrollPerPixel);
  verticalHeader()->hide();
  verticalHeader()->setMinimumSectionSize(kRowHeight);
  verticalHeader()->setDefaultSectionSize(kRowHeight);
  horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  horizontalHeader()->setDefaultSectionSize(116);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setStretchLastSection(true);
  setColumnWidth(0, 180);

  plan.listen(Plan::Topic::kSelection, this, [this] {
    viewport()->update();
    if (!selecting_ && isVisible()) revealSelection();
  });
}

void ItemView::revealSelection() {
  const scene::IdSet& selection = *plan_.selection();
  const std::vector<scene::Row>& rows = model_.rows();
  if (selection.empty() || rows.empty()) return;
  const auto selected = [&](const scene::Row& row) { return selection.contains(row.item->id); };
  const auto top = rows.begin() + std::max(0, rowAt(0));
  const auto bottom =
      top + std::min<std::ptrdiff_t>(viewport()->height() / kRowHeight, rows.end() - top);
  auto first = std::find_if(top, bottom, selected);
  if (first == bottom) first = std::ranges::find_if(rows, selected);
  if (first == rows.end()) return;
  anchor_ = cursor_ = static_cast<int>(first - rows.begin());
  scrollTo(model_.index(cursor_, std::max(0, columnAt(0))));
}

void ItemView::select(scene::IdSet items) {
  selecting_ = true;
  plan_.select(std::move(items));
  selecting_ = false;
}

void ItemView::selectRows(int first, int last, bool adding) {
  scene::IdSet items = adding ? *plan_.selection() : scene::IdSet();
  items.reserve(items.size() + last + 1 - first);
  for (int row = first; row <= last; ++row) items.insert(model_.rows()[row].item->id);
  select(std::move(items));
}

void ItemView::selectAll() {
  selectRows(0, model_.rowCount({}) - 1, false);
}

void ItemView::choose(int row, Qt::KeyboardModifiers modifiers) {
  const int last = model_.rowCount({}) - 1;
  if (last < 0) return;
  cursor_ = std::clamp(row, 0, last);
  anchor_ = modifiers & Qt::ShiftModifier ? std::min(anchor_, last) : cursor_;
  scrollTo(model_.index(cursor_, std::max(0, columnAt(0))));
  if (modifiers != Qt::ControlModifier) {
    return selectRows(std::min(anchor_, cursor_), std::max(anchor_, cursor_),
                      modifiers.testFlag(Qt::ControlModifier));
  }
  scene::IdSet items = *plan_.selection();
  const scene::Id id = model_.rows()[cursor_].item->id;
  if (items.erase(id) == 0) items.insert(id);
  select(std::move(items));
}

void ItemView::mousePressEvent(QMouseEvent* event) {
  const int row = rowAt(event->pos().y());
  if (row < 0) return select({});
  const bool selected = plan_.selection()->contains(model_.rows()[row].item->id);
  if (event->button() == Qt::LeftButton || !selected) choose(row, event->modifiers());
}

void ItemView::mouseMoveEvent(QMouseEvent* event) {
  const int row = rowAt(event->pos().y());
  if (event->buttons() == Qt::LeftButton && row >= 0 && row != cursor_)
    choose(row, event->modifiers() | Qt::ShiftModifier);
}

void ItemView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (const int row = rowAt(event->pos().y()); row >= 0) onActivate(*model_.rows()[row].item);
}

void ItemView::keyPressEvent(QKeyEvent* event) {
  const int page = viewport()->height() / kRowHeight, count = model_.rowCount({});
  const Qt::KeyboardModifiers shift = event->modifiers() & Qt::ShiftModifier;
  if (event->matches(QKeySequence::SelectAll)) return selectAll();
  switch (event->key()) {
    case Qt::Key_Up:
      return choose(cursor_ - 1, shift);
    case Qt::Key_Down:
      return choose(cursor_ + 1, shift);
    case Qt::Key_PageUp:
      return choose(cursor_ - page, shift);
    case Qt::Key_PageDown:
      return choose(cursor_ + page, shift);
    case Qt::Key_Home:
      return choose(0, shift);
    case Qt::Key_End:
      return choose(count - 1, shift);
    case Qt::Key_Return:
    case Qt::Key_Enter:
      if (cursor_ >= 0 && cursor_ < count) onActivate(*model_.rows()[cursor_].item);
      return;
    default:
      event->ignore();
  }
}

bool ItemView::event(QEvent* event) {
  if (event->type() == QEvent::ShortcutOverride) {
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->matches(QKeySequence::SelectAll) || key->key() == Qt::Key_Home ||
        key->key() == Qt::Key_Return)
      event->accept();
  }
  return QTableView::event(event);
}

}  // namespace tellurion::viewer
