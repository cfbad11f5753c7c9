#include "apps/viewer/table/table_panel.h"

#include <QBoxLayout>
#include <QHeaderView>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"

namespace tellurion::viewer {
namespace {

using Offers = QList<std::pair<QString, QVariant>>;

// After its first item. It keeps its choice if that is still on offer, and says whether it is.
bool offer(QComboBox& box, const Offers& offers) {
  Offers before;
  for (int i = 1; i < box.count(); ++i) before.append({box.itemText(i), box.itemData(i)});
  if (before == offers) return true;
  const QSignalBlocker quiet(box);
  const QVariant chosen = box.currentData();
  box.model()->removeRows(1, box.count() - 1);
  for (const auto& [name, value] : offers) box.addItem(name, value);
  box.setCurrentIndex(chosen.isValid() ? std::max(0, box.findData(chosen)) : 0);
  return box.currentData() == chosen;
}

}  // namespace

TablePanel::TablePanel(Plan& plan)
    : plan_(plan), model_(new ItemModel(this)), view_(new ItemView(plan, *model_)) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(view_);
  auto* row = new QHBoxLayout(filters_);
  row->setContentsMargins({});
  text_->setObjectName("filter");
  text_->setAccessibleName("Filter");
  text_->setPlaceholderText("Filter");
  text_->setToolTip(
      "<p style='white-space: pre'>Words in any column, or tests of one:\ntype:ring   status=open  "
      " speed&gt;12</p>");
  text_->setClearButtonEnabled(true);
  text_->setMinimumWidth(80);
  text_->addAction(icon("funnel", QPalette::PlaceholderText), QLineEdit::LeadingPosition);
  row->addWidget(text_, 1);
  type_ = addFilter("Type filter", "Any type");
  affiliation_ = addFilter("Affiliation filter", "Any side");
  layer_ = addFilter("Layer filter", "Any layer");
  for (const Affiliation side : {Affiliation::kFriend, Affiliation::kHostile, Affiliation::kNeutral,
                                 Affiliation::kUnknown}) {
    affiliation_->addItem(QString::fromStdString(std::string(nameOf(side))),
                          static_cast<int>(side));
  }
  count_->setObjectName("quiet");
  count_->setAccessibleName("Count");
  count_->setMinimumWidth(1);
  row->addWidget(count_);

  connect(text_, &QLineEdit::textChanged, this, &TablePanel::refresh);
  connect(view_->horizontalHeader(), &QHeaderView::sectionClicked, this, &TablePanel::sortBy);
  plan.listen(Plan::Topic::kScene, this, [this] { refresh(); });
  plan.listen(Plan::Topic::kSelection, this, [this] { showCount(); });
}

QComboBox* TablePanel::addFilter(const char* name, const QString& any) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setToolTip(name);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(5);
  box->setMinimumWidth(48);
  box->setMaxVisibleItems(20);
  box->view()->setMinimumWidth(200);
  box->addItem(any);
  filters_->layout()->addWidget(box);
  connect(box, &QComboBox::currentIndexChanged, this, &TablePanel::refresh);
  return box;
}

void TablePanel::listLayer(scene::Id layer) {
  offerLayers();
  layer_->setCurrentIndex(std::max(0, layer_->findData(static_cast<qulonglong>(layer.value))));
}

// Up, then down, then in the order of drawing again.
void TablePanel::sortBy(int section) {
  const scene::Column& column = model_->columns().at(section);
  const bool again = sortBy_ == column;
  sortBy_ = again && descending_ ? std::nullopt : std::optional(column);
  descending_ = again && !descending_;
  model_->showSorting(sortBy_, descending_);
  refresh();
}

scene::Query TablePanel::query() const {
  scene::Query query{.text = text_->text().toStdString(),
                     .layer = {layer_->currentData().toULongLong()},
                     .sortBy = sortBy_,
                     .descending = descending_};
  if (type_->currentIndex() > 0) query.type = type_->currentText().toStdString();
  if (affiliation_->currentIndex() > 0)
    query.affiliation = static_cast<Affiliation>(affiliation_->currentData().toInt());
  return query;
}

void TablePanel::refresh() {
  stale_ = listing_ || !isVisible();
  if (stale_) return;
  offerLayers();
  listing_ = true;
  ++running_;
  worker_.run(
      [scene = plan_.scene(), wanted = query()] {
        return std::make_shared<const Listing>(Listing{scene, findRows(*scene, wanted)});
      },
      [this](const std::shared_ptr<const Listing>& listing) {
        --running_;
        listing_ = false;
        model_->setListing(listing);
        showCount();
        stale_ ? refresh() : refreshChoices();
      });
}

void TablePanel::refreshChoices() {
  if (std::exchange(offered_, plan_.scene()).lock() == plan_.scene()) return;
  ++running_;
  worker_.run(
      [scene = plan_.scene()] {
        return Choices{attributeKeysOf(*scene), typesOf(*scene)};
      },
      [this](const Choices& choices) {
        --running_;
        model_->setAttributes(choices.keys);
        Offers types;
        for (const std::string& type : choices.types)
          types.append({QString::fromStdString(type), QString::fromStdString(type)});
        if (!offer(*type_, types)) refresh();
      });
}

void TablePanel::offerLayers() {
  Offers layers;
  for (const scene::FlatLayer& flat : flatLayers(*plan_.scene())) {
    if (!flat.layer->map.empty()) continue;
    layers.prepend(
        {QString::fromStdString(flat.layer->name), static_cast<qulonglong>(flat.layer->id.value)});
  }
  offer(*layer_, layers);
}

void TablePanel::showCount() {
  const std::size_t listed = model_->rows().size(), all = countItems(*plan_.scene());
  const std::size_t selected = plan_.selection()->size();
  count_->setText(
      (listed == all ? countText(all, "item") : countText(listed) + " of " + countText(all)) +
      (selected > 0 ? ", " + countText(selected) + " selected" : ""));
}

void TablePanel::showEvent(QShowEvent* /*event*/) {
  if (stale_) refresh();
}

}  // namespace tellurion::viewer
