#include "apps/viewer/tools/edit_menus.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "apps/viewer/tools/actions.h"
#include "apps/viewer/tools/item_edits.h"
#include "apps/viewer/tools/node_view.h"
#include "apps/viewer/tools/selected.h"
#include "scene/laydown.h"

namespace tellurion::viewer {
namespace {

constexpr double kNewRingPoints = 140;  // At most.

// The greatest of 1, 2 or 5 times a power of ten.
double roundNumberBelow(double metres) {
  const double power = std::pow(10, std::floor(std::log10(metres)));
  return power * (metres >= 5 * power ? 5 : metres >= 2 * power ? 2 : 1);
}

void showStep(QAction& action, const QString& verb, const std::optional<std::string>& title) {
  action.setEnabled(title.has_value());
  action.setText(title ? verb + " " + plainMenuText(QString::fromStdString(*title)) : verb);
  action.setToolTip("<qt><nobr>" + action.iconText().toHtmlEscaped() + " (" +
                    action.shortcut().toString(QKeySequence::NativeText) + ")</nobr></qt>");
}

}  // namespace

EditMenus::EditMenus(Canvas& canvas, const MapInput& input, Pulses& pulses, Hooks hooks)
    : canvas_(canvas), input_(input), pulses_(pulses), hooks_(std::move(hooks)) {
  context_.setObjectName("mapMenu");
  addEditActions();
  addPulseActions();
  for (const Plan::Topic topic : {Plan::Topic::kScene, Plan::Topic::kSelection}) {
    canvas.plan().listen(topic, this, [this] { update(); });
  }
  update();
}

QAction* EditMenus::add(const QString& text, std::string_view iconName,
                        const QList<QKeySequence>& keys, const Task& task) {
  return makeAction(this, text, iconName, keys, [this, task] {
    hooks_.beforeEdit();
    task();
  });
}

void EditMenus::addEditActions() {
  undo_ = add("&Undo", "undo-2", {{"Ctrl+Z"}}, [this] { canvas_.plan().undo(); });
  redo_ = add("&Redo", "redo-2", {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}}, [this] { canvas_.plan().redo(); });
  QAction* cut = add("Cu&t", "scissors", {{"Ctrl+X"}}, [this] { cutSelection(canvas_); });
  copy_ = add("&Copy", "copy", {{"Ctrl+C"}}, [this] {
    canvas_.plan().selection()->empty() ? copyPosition(pointedPlace()) : copySelection(canvas_);
  });
  QAction* paste =
      add("&Paste", "clipboard-paste", {{"Ctrl+V"}}, [this] { pasteAt(canvas_, pointedPlace()); });
  QAction* duplicate =
      add("Dupl&icate", "copy-plus", {{"Ctrl+D"}}, [this] { duplicateSelection(canvas_); });
  QAction* remove = add("&Delete", "trash-2", {Qt::Key_Delete, Qt::Key_Backspace},
                        [this] { deleteSelection(canvas_); });
  selectAll_ = add("Select &All", "", {{"Ctrl+A"}}, [this] { selectEverything(canvas_); });
  QAction* deselect =
      add("Select &None", "", {{"Ctrl+Shift+A"}}, [this] { canvas_.plan().select({}); });
  QAction* front = add("Bring to &Front", "bring-to-front", {{"Ctrl+]"}},
                       [this] { restackSelection(canvas_, true); });
  QAction* back = add("Send to &Back", "send-to-back", {{"Ctrl+["}},
                      [this] { restackSelection(canvas_, false); });
  QAction* zoom = add("&Zoom to Selection", "scan", {Qt::Key_Z}, [this] {
    const scene::IdSet& selection = *canvas_.plan().selection();
    if (const auto gaze =
            gazeOnNodes(canvas_.map(), std::vector(selection.begin(), selection.end()))) {
      canvas_.map().navigate().flyTo(*gaze);
    } else if (const auto bounds = boundsOfSelection(canvas_)) {
      hooks_.frame(*bounds);
    }
  });
  QAction* properties = add("Prop&erties", "sliders-horizontal", {{"Alt+Return"}},
                            [this] { canvas_.onNameWanted(); });
  layers_.setIcon(icon("layers"));
  connect(&layers_, &QMenu::aboutToShow, this, [this] { listLayers(); });

  const auto gap = [this] { return makeSeparator(this); };
  edit_ = {undo_, redo_, gap(), cut, copy_, paste, duplicate, remove, gap(), selectAll_, deselect};
  const QList<QAction*> arranging{gap(), front, back,      layers_.menuAction(),
                                  gap(), zoom,  properties};
  edit_ += arranging;
  ofSelection_ = QList{cut, copy_, duplicate, remove} + arranging;
}

void EditMenus::addPulseActions() {
  const auto addChoices = [this](const QString& first, const QString& second,
                                 const std::function<void(bool)>& choose) {
    auto* group = new QActionGroup(this);
    for (const bool isFirst : {true, false}) {
      QAction* choice =
          makeAction(group, isFirst ? first : second, "", {}, [=] { choose(isFirst); });
      choice->setCheckable(true);
      choice->setChecked(isFirst);
      pulseStyles_.addAction(choice);
    }
  };
  addChoices("&Bright Front", "&Disc",
             [this](bool ring) { pulses_.form = ring ? Pulse::Form::kRing : Pulse::Form::kDisc; });
  pulseStyles_.addSeparator();
  addChoices("&Vivid", "&Muted", [this](bool vivid) { pulses_.vivid = vivid; });
  pulse_ = {makeAction(this, "P&ulse", "radio", {Qt::Key_Period}, [this] { pulse(); }),
            pulseStyles_.menuAction()};
}

void EditMenus::listLayers() {
  layers_.clear();
  const auto addLayer = [this](const QString& text, scene::Id layer) {
    return layers_.addAction(text, [this, layer] { moveSelectionTo(canvas_, layer); });
  };
  std::vector<scene::FlatLayer> layers = flatLayers(canvas_.scene());
  std::ranges::reverse(layers);
  for (const scene::FlatLayer& flat : layers) {
    if (!flat.layer->map.empty()) continue;
    addLayer(plainMenuText(QString::fromStdString(flat.layer->name)), flat.layer->id)
        ->setEnabled(!flat.locked);
  }
  layers_.addSeparator();
  addLayer("&New Layer", {});
}

void EditMenus::update() {
  const scene::Document& document = canvas_.plan().document();
  showStep(*undo_, "&Undo", document.undoTitle());
  showStep(*redo_, "&Redo", document.redoTitle());
  const bool selected = !canvas_.plan().selection()->empty();
  for (QAction* action : ofSelection_) action->setEnabled(selected || action == copy_);
  copy_->setText(selected ? "&Copy" : "&Copy Position");
}

// From a menu, the pointer is not over the map.
LatLon EditMenus::pointedPlace() const {
  const auto pointed = input_.pointer() ? canvas_.placeAt(*input_.pointer()) : std::nullopt;
  const Navigator& navigator = canvas_.map().navigator();
  return pointed ? *pointed : gazeOf(navigator.camera(), navigator.stage()).target.place;
}

void EditMenus::copyPosition(LatLon place) {
  const QString text = hooks_.positionText(place);
  QGuiApplication::clipboard()->setText(text);
  canvas_.onMessage("Copied " + text);
}

// From each selected entity, or else from the pointer.
void EditMenus::pulse() {
  std::size_t started = 0;
  for (const scene::Id id : *canvas_.plan().selection()) {
    const scene::ItemPtr item = findItem(canvas_.scene(), id);
    if (item->shape) continue;
    pulses_.start(canvas_.positionOf(*item).place, id);
    if (++started == Pulses::kMost) break;
  }
  if (started == 0) pulses_.start(pointedPlace());
}

void EditMenus::addRing(LatLon centre, scene::Id follows) {
  const scene::Ring ring{
      .outerMetres = roundNumberBelow(kNewRingPoints * canvas_.metresPerPoint(centre)),
      .follows = follows};
  const scene::Item model{.name = "Ring", .style = canvas_.style, .shape = scene::Shape(ring)};
  canvas_.add(laidDown(canvas_.scene(), model, {&centre, 1}), "Draw");
}

void EditMenus::popUp(glm::dvec2 pixel, const Task& removeVertex) {
  std::vector<scene::Id> pointed = canvas_.markedAt(pixel);
  if (const auto hit = pointed.empty() ? nodeAt(canvas_.map(), pixel) : std::nullopt) {
    pointed = {hit->node->item->id};
  }
  if (const auto overlay = pointed.empty() ? canvas_.overlayAt(pixel) : nullptr) {
    pointed = {overlay->id};
  }
  if (!removeVertex && !pointed.empty() && !canvas_.plan().selection()->contains(pointed.front())) {
    canvas_.plan().select({pointed.begin(), pointed.end()});
  }
  const scene::ItemPtr entity = canvas_.entityAt(pixel);
  const auto place = entity ? canvas_.positionOf(*entity).place : canvas_.placeAt(pixel);

  context_.clear();
  const auto offer = [this](const QString& text, std::string_view iconName, const Task& task) {
    context_.addAction(makeAction(&context_, text, iconName, {}, task));
  };
  if (removeVertex) offer("Remove &Vertex", "minus", removeVertex);
  context_.addSeparator();
  if (place) {
    const scene::Id id = entity ? entity->id : scene::Id{};
    const QString name = entity ? plainMenuText(subjectOf(*entity)) : "";
    offer(entity ? "P&ulse from " + name : "P&ulse Here", "radio",
          [=, this] { pulses_.start(*place, id); });
    context_.addMenu(&pulseStyles_);
    offer(entity ? "&Range Ring Around " + name : "&Range Ring Here", "circle-dot",
          [=, this] { addRing(*place, id); });
    offer("Copy P&osition", "crosshair", [=, this] { copyPosition(*place); });
    offer("&Paste Here", "clipboard-paste", [=, this] { pasteAt(canvas_, *place); });
    context_.addSeparator();
    hooks_.extendMenu(context_, *place);
    context_.addSeparator();
  }
  context_.addActions(removeVertex || !pointed.empty() ? ofSelection_
                                                       : QList{undo_, redo_, selectAll_});
  context_.popup(canvas_.map().screenPointOf(pixel));
}

}  // namespace tellurion::viewer
