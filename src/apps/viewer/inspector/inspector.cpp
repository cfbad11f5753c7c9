#include "apps/viewer/inspector/inspector.h"

#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

#include "apps/viewer/controls.h"
#include "apps/viewer/inspector/node_form.h"
#include "apps/viewer/inspector/symbol_field.h"
#include "apps/viewer/tools/selected.h"
#include "base/text.h"
#include "scene/edits.h"
#include "scene/motion.h"
#include "scene/node_edits.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kQuickToRead = 1000;  // Items.
constexpr std::size_t kMostAttributes = 300;
constexpr const char* kAdvice =
    "Click something on the map to see and change it here. Shift-click adds to the selection, and "
    "B draws a box around many.\n\nTo add something, choose a tool: P places entities, C draws a "
    "range ring, L a line and Y an area.";

QVBoxLayout* columnIn(QWidget* widget) {
  auto* column = new QVBoxLayout(widget);
  column->setContentsMargins({});
  column->setSpacing(4);
  return column;
}

QLabel* sectionHeading(const std::string& name) {
  QLabel* heading = sectionLabel(QString::fromStdString(name));
  heading->setContentsMargins(0, 10, 0, 0);
  heading->setIndent(0);
  return heading;
}

// In line with the fields.
QWidget* buttonFor(QAction& action) {
  auto* button = new QPushButton(action.iconText());
  button->setToolTip(action.toolTip());
  button->setFocusPolicy(Qt::TabFocus);
  auto* row = new QWidget;
  columnIn(row)->addWidget(button);
  row->layout()->setContentsMargins(kLabelWidth + 4, 0, 0, 0);
  if (!action.isEnabled()) row->hide();
  QObject::connect(button, &QPushButton::clicked, &action, &QAction::trigger);
  QObject::connect(&action, &QAction::enabledChanged, row, &QWidget::setVisible);
  return row;
}

}  // namespace

Inspector::Inspector(Plan& plan, const MapView& map, SymbolShelf& shelf,
                     std::function<std::string(LatLon)> positionText)
    : plan_(plan),
      map_(map),
      shelf_(shelf),
      positionText_(std::move(positionText)),
      title_(plainLabel({}, "heading")),
      subtitle_(plainLabel({}, "quiet")) {
  setObjectName("inspector");
  setFrameShape(QFrame::NoFrame);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setWidget(new QWidget);
  QVBoxLayout* column = columnIn(widget());
  column->setContentsMargins(12, 10, 12, 12);
  for (QLabel* label : {title_, subtitle_}) {
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    column->addWidget(label);
  }
  column->addStretch();

  due_.setSingleShot(true);
  connect(&due_, &QTimer::timeout, this, [this] { refresh(); });
  plan.listen(Plan::Topic::kSelection, this, [this] { due_.start(0ms); });
  plan.listen(Plan::Topic::kScene, this, [this] {
    // While many items are dragged, it catches up in the pauses.
    due_.start(plan_.selection()->size() > kQuickToRead ? 100ms : 0ms);
  });
  plan.listen(Plan::Topic::kTime, this, [this] {
    const bool moving = first_ && shown_->size() == 1 && moves(*plan_.scene(), *first_);
    if ((moving || (first_ && first_->animation)) && !due_.isActive())
      due_.start(moving ? 250ms : 50ms);
  });
}

void Inspector::showEvent(QShowEvent* /*event*/) {
  refresh();
}

void Inspector::finishTyping() {
  const auto finish = [this](Field& field, const std::string& what) {
    if (const Result<> entered = field.finish(); !entered) {
      onMessage(QString::fromStdString(what + " was not changed. " + entered.error().message));
    }
  };
  for (const Row& row : rows_) finish(*row.field, row.property.label);
  for (const Row& row : attributeRows_) finish(*row.field, row.property.label);
  if (const Result<> entered = nodeForm_ ? nodeForm_->finishTyping() : Result<>(); !entered)
    onMessage(QString::fromStdString("Nothing was changed. " + entered.error().message));
  if (attributeAdder_) finish(*attributeAdder_, "The list of attributes");
}

void Inspector::focusName() {
  refresh();
  if (rows_.empty()) return;
  auto* name = rows_.front().field->findChild<QLineEdit*>();
  ensureWidgetVisible(name);
  name->setFocus();
  name->selectAll();
}

void Inspector::setCoverages(std::vector<RingCoverage> coverages) {
  // The last figures stay until there are new ones, or they would flicker through a drag.
  for (RingCoverage& coverage : coverages) {
    if (coverage.state != RingCoverage::State::kPending) continue;
    const auto last = std::ranges::find(coverages_, coverage.ring, &RingCoverage::ring);
    if (last != coverages_.end()) coverage = *last;
  }
  if (coverages == coverages_) return;
  coverages_ = std::move(coverages);
  if (first_ && first_->as<scene::Ring>() && !due_.isActive()) due_.start(0ms);
}

void Inspector::refresh() {
  if (shown_ != plan_.selection()) {
    finishTyping();
    shown_ = plan_.selection();
  }
  due_.stop();
  if (!isVisible()) return;

  const std::shared_ptr<const scene::Scene> scene = plan_.scene();
  const Selected selected = selectedIn(*scene, *shown_);
  std::vector<scene::ItemPtr> items = selected.items;
  for (scene::ItemPtr& item : items) {
    if (item->animation) item = itemAt(item, sinceEpoch());
  }
  first_ = items.empty() ? nullptr : items.front();
  if (form_) form_->setVisible(first_ != nullptr);
  if (!first_) {
    title_->setText("Nothing is selected");
    subtitle_->setText(kAdvice);
    return;
  }
  if (!form_) build();

  const bool locked = selected.unlocked.size() < items.size() || !plan_.readOnly().isEmpty();
  const QString why = plan_.readOnly().isEmpty() ? "Locked: unlock the layer to change anything."
                                                 : plan_.readOnly();
  title_->setText(items.size() == 1 ? kindOf(*first_) : countText(items.size(), "item"));
  subtitle_->setText((selected.layers.size() == 1
                          ? "In " + QString::fromStdString(selected.layers.front()->name)
                          : QString("In %1 layers").arg(selected.layers.size())) +
                     (locked ? ". " + why : ""));
  listAttributes(items);
  showRows(rows_, itemProperties(), items, locked);
  nodeForm_->present(items, locked);
  showRows(attributeRows_, attributes_, items, locked);
  attributeAdder_->setEnabled(!locked);
}

void Inspector::showRows(std::vector<Row>& rows, std::span<const Property> properties,
                         const std::vector<scene::ItemPtr>& items, bool locked) {
  const std::vector<PropertyReading> readings = readingsOf(properties, now(), items);
  std::map<QWidget*, bool> headings;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (readings[i].applies) rows[i].field->present(readings[i].text);
    rows[i].widget->setVisible(readings[i].applies);
    rows[i].widget->setEnabled(!locked);
    if (rows[i].heading) headings[rows[i].heading] |= readings[i].applies;
  }
  for (const auto& [heading, needed] : headings) heading->setVisible(needed);
}

void Inspector::build() {
  form_ = new QWidget;
  QVBoxLayout* column = columnIn(form_);
  column->addSpacing(6);
  nodeForm_ = new NodeForm(
      plan_, map_,
      [this](const QString& title, const ItemChange& itemChange) {
        return change(title, itemChange);
      },
      [this] { onLeave(); });
  QWidget* heading = nullptr;
  for (const Property& property : itemProperties()) {
    if (!rows_.empty() && property.section != rows_.back().property.section) {
      if (locationAction && rows_.back().property.section == "Location")
        column->addWidget(buttonFor(*locationAction));
      if (property.section == "Appearance") column->addWidget(nodeForm_);
      column->addWidget(heading = sectionHeading(property.section));
    }
    column->addWidget(rows_.emplace_back(makeRow(property, heading)).widget);
  }
  column->addWidget(sectionHeading("Attributes"));
  column->addLayout(attributeColumn_ = columnIn(nullptr));
  column->addWidget(attributeAdder_ = makeAttributeAdder());
  static_cast<QVBoxLayout*>(widget()->layout())->insertWidget(2, form_);
  form_->show();
}

Inspector::Row Inspector::makeRow(const Property& property, QWidget* heading) {
  const QString name = QString::fromStdString(property.label);
  Field* field = makeField(property);
  field->setObjectName(name);
  field->focusProxy()->setAccessibleName(name);
  field->onEntry = [this, property](const std::string& text) { return enter(property, text); };
  field->onLeave = [this] { onLeave(); };

  QLabel* label = plainLabel({}, "quiet");
  if (property.kind != Property::Kind::kFlag) {
    label->setText(fontMetrics().elidedText(name, Qt::ElideRight, kLabelWidth));
  }
  label->setFixedSize(kLabelWidth, field->sizeHint().height());

  auto* widget = new QWidget;
  widget->setToolTip(plainTip(property.tip.empty() ? name : QString::fromStdString(property.tip)));
  auto* line = new QHBoxLayout(widget);
  line->setContentsMargins({});
  line->setSpacing(4);
  line->addWidget(label, 0, Qt::AlignTop);
  line->addWidget(field, 1);
  return {property, widget, field, heading};
}

Field* Inspector::makeField(const Property& property) {
  switch (property.kind) {
    case Property::Kind::kFlag:
      return makeFlagField(QString::fromStdString(property.label));
    case Property::Kind::kChoice:
      return makeChoiceField(property.choices);
    case Property::Kind::kColour:
      return makeColourField();
    case Property::Kind::kSymbol:
      return makeSymbolField(shelf_, [this] { return first_->style.stroke; });
    case Property::Kind::kFact:
      return makeFactField();
    case Property::Kind::kText:
      break;
  }
  return makeTextField(QString::fromStdString(property.whenEmpty));
}

Field* Inspector::makeAttributeAdder() {
  Field* adder = makeTextField("Add an attribute: type its name");
  adder->setObjectName("newAttribute");
  adder->present("");
  adder->onEntry = [this](const std::string& typed) -> Result<> {
    const std::string key(trimmed(typed));
    if (key.empty()) return {};
    return change("Add an Attribute to", [&](scene::Item& item) {
      if (!item.attributes.find(key)) item.attributes.set(key, {});
    });
  };
  adder->onLeave = [this] {
    const std::size_t before = attributeRows_.size();
    refresh();
    attributeRows_.size() > before ? attributeRows_.back().field->setFocus() : onLeave();
  };
  return adder;
}

// Those of the first item.
void Inspector::listAttributes(const std::vector<scene::ItemPtr>& items) {
  const scene::Attributes& first = items.front()->attributes;
  std::vector<std::string> keys;
  for (std::size_t i = 0; i < std::min(first.size(), kMostAttributes); ++i) {
    keys.push_back(first.key(i));
  }
  if (std::ranges::equal(keys, attributes_, {}, {}, &Property::label)) return;

  for (const Row& row : attributeRows_) {
    row.widget->hide();
    row.widget->deleteLater();
  }
  attributeRows_.clear();
  attributes_.clear();
  QWidget* previous = rows_.back().field;
  for (const std::string& key : keys) {
    const Row row = makeRow(attributes_.emplace_back(attributeProperty(key)), nullptr);
    row.field->setObjectName("attribute " + row.field->objectName());
    QToolButton* remove = iconButton("x", "Remove the attribute", [this, key] {
      finishTyping();
      const Result<> removed = change("Remove an Attribute from",
                                      [&](scene::Item& item) { item.attributes.erase(key); });
      if (!removed) plan_.onRefusal(removed.error());
    });
    remove->setFocusPolicy(Qt::NoFocus);
    row.widget->layout()->addWidget(remove);
    attributeColumn_->addWidget(attributeRows_.emplace_back(row).widget);
    setTabOrder(std::exchange(previous, row.field), row.field);
  }
}

Result<> Inspector::enter(const Property& property, const std::string& text) {
  const Circumstances circumstances = now();
  const Result<ItemChange> parsed = property.parse(circumstances, text);
  if (!parsed) return failure(parsed);
  const bool flag = property.kind == Property::Kind::kFlag;
  return change(
      flag ? "Change" : "Change " + QString::fromStdString(property.label) + " of",
      [&](scene::Item& item) {
        // An undo may have changed its kind since the field was shown.
        if (property.applies(circumstances, item)) editAt(item, sinceEpoch(), *parsed);
      },
      property.kind == Property::Kind::kSymbol ? shelf_.imagesFor(text) : scene::Images{});
}

Result<> Inspector::change(const QString& title, const ItemChange& itemChange,
                           const scene::Images& images) {
  const std::shared_ptr<const scene::Scene> scene = plan_.scene();
  const std::vector<scene::Id> ids = idsOf(selectedIn(*scene, *shown_).items);
  if (ids.empty()) return {};
  std::vector<scene::Command> commands;
  if (!images.empty()) commands.push_back(scene::addImages(images));
  commands.push_back(editItems(*scene, ids, itemChange));

  // The reason belongs beside the field.
  Result<> outcome;
  const auto usual = std::exchange(
      plan_.onRefusal, [&](const Error& refusal) { outcome = tl::unexpected(refusal); });
  plan_.apply(joined(std::move(commands)), title + " " + subjectOf(*scene, ids));
  plan_.onRefusal = usual;
  due_.start(0ms);
  return outcome;
}

}  // namespace tellurion::viewer
