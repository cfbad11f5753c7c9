#include "apps/viewer/inspector/node_form.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPen>
#include <QPixmap>
#include <QPolygon>
#include <QVBoxLayout>
#include "apps/viewer/controls.h"
#include "apps/viewer/inspector/node_fields.h"
#include "apps/viewer/inspector/node_values.h"
#include "scene/edits.h"
#include "scene/hex.h"
#include "scene/node_edits.h"

namespace tellurion::viewer {
namespace {

using scene::Item;
using Kind = scene::Field::Kind;

constexpr std::size_t kMostRead = 1000;  // Items, whose values are compared.
constexpr std::string_view kPrefix = "node.";

// "lamp" for "node.lamp.kind", and nothing for "node.scale".
std::string partOf(const scene::Field& field) {
  const std::size_t dot = field.path.find('.', kPrefix.size());
  return dot == std::string::npos ? "" : field.path.substr(kPrefix.size(), dot - kPrefix.size());
}

QString titleOf(const std::string& part) {
  return labelOf({part.empty() ? "placement" : part});
}

void removePart(Item& item, const std::string& part) {
  if (!item.node) return;
  scene::Node node = *item.node;
  if (part == "model") node.model = {};
  if (part == "lamp") node.lamp = {};
  if (part == "emitter") node.emitter = {};
  if (part == "sound") node.sound = {};
  item.node = std::move(node);
}

// Hollow without keyframes, amber with some, and filled on one.
QIcon diamond(bool animated, bool keyed) {
  QPixmap picture(64, 64);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  const QColor colour = animated ? QColor(240, 165, 32) : QColor(128, 132, 140, 190);
  painter.setPen(QPen(colour, 6));
  if (keyed) painter.setBrush(colour);
  painter.drawPolygon(QPolygon({{32, 12}, {52, 32}, {32, 52}, {12, 32}}));
  painter.end();
  return picture;
}

}  // namespace

NodeForm::NodeForm(const Plan& plan, const MapView& map, Changer change, Task onLeave)
    : plan_(plan),
      map_(map),
      change_(std::move(change)),
      onLeave_(std::move(onLeave)),
      add_(new QPushButton("Add a Model or an Effect")) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(4);
  column->addSpacing(4);
  column->addWidget(add_);
  add_->setObjectName("addPart");
  add_->setFocusPolicy(Qt::TabFocus);
  auto* menu = new QMenu(add_);
  add_->setMenu(menu);
  connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillAddMenu(*menu); });
}

void NodeForm::build() {
  steady_ = diamond(false, false);
  offKeyframe_ = diamond(true, false);
  onKeyframe_ = diamond(true, true);
  auto* column = static_cast<QVBoxLayout*>(layout());
  QWidget* heading = nullptr;
  int place = 0;
  for (const scene::Field& property : scene::itemFields()) {
    if (!property.path.starts_with(kPrefix)) continue;
    if (rows_.empty() || partOf(property) != partOf(*rows_.back().property))
      column->insertWidget(place++, heading = makeHeading(partOf(property)));
    column->insertWidget(place++, rows_.emplace_back(makeRow(property, heading)).widget);
  }
}

QWidget* NodeForm::makeHeading(const std::string& part) {
  auto* heading = new QWidget;
  auto* line = new QHBoxLayout(heading);
  line->setContentsMargins(0, 10, 0, 0);
  QLabel* label = sectionLabel(titleOf(part));
  label->setIndent(0);
  line->addWidget(label, 1);
  if (part.empty()) return heading;
  QToolButton* remove = iconButton("x", "Remove the " + titleOf(part).toLower(), [this, part] {
    report(
        edit("Remove the " + titleOf(part) + " of", [&](Item& item) { removePart(item, part); }));
  });
  remove->setFocusPolicy(Qt::NoFocus);
  remove->setIconSize({14, 14});
  remove->setFixedSize(20, 20);
  line->addWidget(remove);
  return heading;
}

NodeForm::Row NodeForm::makeRow(const scene::Field& property, QWidget* heading) {
  const QString name = labelOf(property), path = QString::fromStdString(property.path);
  Field* field = makeField(property);
  field->setObjectName(path);
  field->focusProxy()->setAccessibleName(titleOf(partOf(property)) + " " + name);
  field->onEntry = [this, &property](const std::string& text) { return enter(property, text); };
  field->onLeave = onLeave_;
  QLabel* label = plainLabel(property.kind == Kind::kSwitch ? "" : name, "quiet");
  label->setFixedSize(kLabelWidth, field->sizeHint().height());

  auto* key = new QToolButton;
  key->setObjectName("keyframe " + path);
  key->setAccessibleName("Keyframe of " + name);
  key->setAutoRaise(true);
  key->setFocusPolicy(Qt::NoFocus);
  key->setIconSize({14, 14});
  key->setFixedSize(20, field->sizeHint().height());
  connect(key, &QToolButton::clicked, this, [this, &property] { toggleKeyframe(property); });

  auto* widget = new QWidget;
  widget->setToolTip(plainTip(tipOf(property)));
  auto* line = new QHBoxLayout(widget);
  line->setContentsMargins({});
  line->setSpacing(4);
  line->addWidget(label, 0, Qt::AlignTop);
  line->addWidget(field, 1);
  line->addWidget(key, 0, Qt::AlignTop);
  return {&property, widget, heading, field, key};
}

Field* NodeForm::makeField(const scene::Field& property) {
  const std::string& path = property.path;
  if (path.ends_with(".file"))
    return makeFileField(partOf(property) == "model" ? chooseModel : chooseSound);
  if (property.kind == Kind::kSwitch) return makeFlagField(labelOf(property));
  // The others are typed, as they may be empty or have an opacity.
  if (path == "node.lamp.colour") return makeColourField();
  if (property.kind != Kind::kChoice && path != kParentPath && path != kSocketPath &&
      path != kClipPath)
    return makeTextField("Default");
  return makeListField(
      [this, &property] { return choicesOf(property, map_, *plan_.scene(), idsOf(items_)); },
      [this, &property](const std::string& value) {
        return nameOfChoice(property, *plan_.scene(), value);
      });
}

void NodeForm::fillAddMenu(QMenu& menu) {
  menu.clear();
  const auto add = [this](const std::string& path, const std::string& value) {
    const scene::Field& property = *findField(scene::itemFields(), path);
    report(edit("Add the " + titleOf(partOf(property)) + " of", [&](Item& item) {
      if (!appliesTo(property, item)) std::ignore = setField(item, path, value);
    }));
  };
  const auto offer = [&](const QString& name, const char* path, const char* iconName,
                         const Task& task) {
    const scene::Field& property = *findField(scene::itemFields(), path);
    addCommand(menu, name, {}, task, iconName)
        ->setEnabled(!std::ranges::all_of(
            items_, [&](const auto& item) { return appliesTo(property, *item); }));
  };
  offer("&Model…", "node.model.file", "box", [this, add] {
    chooseModel(this, [add](const std::string& file) { add("node.model.file", file); });
  });
  offer("&Lamp", "node.lamp.kind", "lightbulb", [add] { add("node.lamp.kind", "omni"); });
  offer("&Fire, Smoke or Spray", "node.emitter.kind", "flame",
        [add] { add("node.emitter.kind", "fire"); });
  offer("&Sound…", "node.sound.file", "volume-2", [this, add] {
    chooseSound(this, [add](const std::string& file) { add("node.sound.file", file); });
  });
}

void NodeForm::present(const std::vector<scene::ItemPtr>& items, bool locked) {
  const bool fits = items.size() <= kMostRead && std::ranges::none_of(items, [](const auto& item) {
                      return item->shape && !item->node;
                    });
  setVisible(fits);
  if (!fits) return items_.clear();
  items_ = items;
  setEnabled(!locked);
  if (rows_.empty() && items.front()->node) build();

  std::map<QWidget*, bool> headings;
  for (const Row& row : rows_) {
    const scene::Field& property = *row.property;
    const auto all = [&](const auto& test) {
      return std::ranges::all_of(items, [&](const scene::ItemPtr& item) { return test(*item); });
    };
    const bool applies = all([&](const Item& item) { return appliesTo(property, item); });
    row.widget->setVisible(applies);
    headings[row.heading] |= applies;
    if (!applies) continue;
    const auto value = *getField(*items.front(), property.path);
    const bool same =
        all([&](const Item& item) { return *getField(item, property.path) == value; });
    row.field->present(same ? std::optional(textOf(property, value)) : std::nullopt);
    const bool keyed =
        all([&](const Item& item) { return hasKeyframeAt(item, property.path, now()); });
    const bool animated =
        !all([&](const Item& item) { return !findChannel(item.animation, property.path); });
    row.key->setIcon(keyed ? onKeyframe_ : animated ? offKeyframe_ : steady_);
    row.key->setEnabled(value.has_value());
    row.key->setToolTip(keyed ? "Remove the keyframe at this time" : "Set a keyframe at this time");
  }
  for (const auto& [heading, needed] : headings) heading->setVisible(needed);
}

Result<> NodeForm::finishTyping() {
  Result<> outcome;
  for (const Row& row : rows_) {
    if (const Result<> entered = row.field->finish(); outcome) outcome = entered;
  }
  return outcome;
}

Result<> NodeForm::edit(const QString& title, const ItemChange& change) {
  return change_(title, [&](Item& item) { editAt(item, now(), change); });
}

Result<> NodeForm::enter(const scene::Field& property, const std::string& text) {
  const auto value = valueIn(property, text);
  if (!value) return failure(value);
  return edit("Change " + labelOf(property) + " of", [&](Item& item) {
    if (!appliesTo(property, item)) return;
    if (property.path == kParentPath) {
      reattach(item, scene::idIn(text).value_or(scene::Id()), {}, map_);
    } else if (property.path == kSocketPath) {
      reattach(item, item.node->parent, text, map_);
    } else {
      std::ignore = setField(item, property.path, *value);  // It has been checked.
    }
  });
}

void NodeForm::toggleKeyframe(const scene::Field& property) {
  report(finishTyping());
  const bool keyed = std::ranges::all_of(items_, [&](const scene::ItemPtr& shown) {
    const scene::ItemPtr item = findItem(*plan_.scene(), shown->id);
    return item && hasKeyframeAt(*item, property.path, now());
  });
  report(change_(keyed ? "Remove a Keyframe of" : "Set a Keyframe of", [&](Item& item) {
    (keyed ? scene::removeKeyframe : scene::addKeyframe)(item, property.path, now());
  }));
}

void NodeForm::report(const Result<>& outcome) const {
  if (!outcome) plan_.onRefusal(outcome.error());
}

}  // namespace tellurion::viewer
