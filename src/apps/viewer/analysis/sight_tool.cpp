#include "apps/viewer/analysis/sight_tool.h"

#include <glm/common.hpp>

#include "scene/edits.h"
#include "scene/laydown.h"

namespace tellurion::viewer {
namespace {

constexpr int kHeightWidth = 68, kSnapWidth = 54;
// Points. The figures take up to three lines.
constexpr double kFiguresLift = 16, kFiguresDrop = 68, kFiguresRoom = 100;
constexpr std::pair<const char*, double> kRays[] = {
    {"Light", kOpticalRefraction}, {"Radar", kRadioRefraction}, {"No refraction", 0}};

bool isEnter(const QKeyEvent& key) {
  return key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
}

}  // namespace

SightTool::SightTool(Canvas& canvas, const Workspace& workspace, Terms& terms,
                     ProfilePanel& profile)
    : Tool(canvas), workspace_(workspace), terms_(terms), profile_(profile) {}

QString SightTool::hint() const {
  if (!from_) return "Click the observer.";
  return fixed_ ? "Enter keeps it." : "Click the target.";
}

std::vector<Option> SightTool::options() {
  return {heightOption("Eye", terms_.eye, kHeightWidth),
          heightOption("Target", terms_.target, kHeightWidth),
          distanceOption("Snap", terms_.snapMetres, "Off", kSnapWidth), signalOption()};
}

Option SightTool::signalOption() {
  const auto make = [] {
    std::vector<std::string> choices;
    for (const auto& [name, refraction] : kRays) choices.emplace_back(name);
    for (const std::string& title : radioTitles()) choices.push_back(title);
    Field* field = makeChoiceField(choices);
    field->setMaximumWidth(124);
    return field;
  };
  const auto text = [this]() -> std::string {
    if (byRadio_) return titleOf(terms_.radio);
    return std::ranges::find(kRays, refraction_, &std::pair<const char*, double>::second)->first;
  };
  return {"By", make, text, [this](const std::string& choice) -> Result<> {
            const auto* ray =
                std::ranges::find_if(kRays, [&](const auto& one) { return choice == one.first; });
            byRadio_ = ray == std::end(kRays);
            refraction_ = byRadio_ ? kRadioRefraction : ray->second;
            if (const Radio* preset = radioTitled(choice)) {
              terms_.radio = *preset;
            } else if (byRadio_) {
              onOwnRadio();
            }
            return {};
          }};
}

void SightTool::reset() {
  job_.cancel();
  from_ = to_ = std::nullopt;
  fixed_ = keepWanted_ = failed_ = false;
  asked_.reset();
  answer_.reset();
  profile_.clear();
}

void SightTool::refresh() {
  if (from_ && to_) ask();
  onRefresh();
  draw();
}

std::optional<SightTool::End> SightTool::endAt(const Pointer& pointer, bool snaps) const {
  const bool free = pointer.modifiers & Qt::ControlModifier;
  if (const scene::ItemPtr entity = free ? nullptr : canvas_.entityAt(pointer.pixel))
    return End{canvas_.positionOf(*entity).place, entity->id, snaps};
  const auto place = canvas_.placeAt(pointer.pixel);
  return place ? std::optional(End{*place, {}, snaps}) : std::nullopt;
}

StatedSite SightTool::siteAt(const End& end, StatedHeight height) const {
  const double snap = end.snaps ? terms_.snapMetres.value_or(0) : 0;
  const scene::ItemPtr entity = end.entity ? findItem(canvas_.scene(), end.entity) : nullptr;
  return entity ? siteOf(canvas_.scene(), *entity, canvas_.plan().time(), height, snap)
                : StatedSite{end.place, height, snap};
}

void SightTool::click(const Pointer& pointer) {
  if (from_ && !fixed_) {
    hover(pointer);
    fixed_ = to_.has_value();
  } else if (const auto end = endAt(pointer, true)) {
    reset();
    from_ = end;
  }
  refresh();
}

QCursor SightTool::hover(const Pointer& pointer) {
  if (!from_ || fixed_) return Qt::CrossCursor;
  const auto end = endAt(pointer, pointer.modifiers & Qt::ShiftModifier);
  if (end && end->place != from_->place) {
    to_ = end;
    ask();
  }
  return Qt::CrossCursor;
}

bool SightTool::wants(const QKeyEvent& key) const {
  return Tool::wants(key) || (from_ && (isEnter(key) || key.key() == Qt::Key_Backspace));
}

void SightTool::key(const QKeyEvent& key) {
  if (!from_) return Tool::key(key);
  if (isEnter(key)) return keep();
  if (key.key() == Qt::Key_Escape || !std::exchange(fixed_, false)) reset();
  refresh();
}

void SightTool::ask() {
  const SightQuestion question{{siteAt(*from_, terms_.eye),
                                siteAt(*to_, terms_.target),
                                refractionOn(workspace_.world().body, refraction_),
                                {.builtInEarth = terms_.builtInEarth}},
                               byRadio_ ? std::optional(terms_.radio) : std::nullopt};
  const World& world = workspace_.world();
  if (question == asked_ && askedOf_.lock() == world.layers) return;
  asked_ = question;
  askedOf_ = world.layers;
  job_.run(
      [world, question](const std::stop_token& stop) { return answerTo(world, question, stop); },
      [this](const Result<SightAnswer>& answer) { take(answer); });
}

void SightTool::take(const Result<SightAnswer>& answer) {
  failed_ = !answer;
  answer_ = answer ? std::optional(*answer) : std::nullopt;
  answer ? profile_.present(answer->chart) : profile_.tell(answer.error());
  draw();
  if (idle() && std::exchange(keepWanted_, false)) keep();
}

void SightTool::draw() {
  Draft draft;
  const auto addEnd = [&](LatLon place) { draft.handles.push_back({{place}}); };
  const auto addFigures = [&](const std::string& figures, LatLon place) {
    const auto pixel = canvas_.pixelOf({place});
    const glm::dvec2 size = canvas_.map().navigator().stage().size;
    if (!pixel || glm::clamp(*pixel, glm::dvec2(0), size) != *pixel) return;
    // A caption that reaches past the map's edge is left out.
    const double room = std::min(canvas_.pixels(kFiguresRoom), size.x / 2);
    const double drop = canvas_.pixels(pixel->y < room ? kFiguresDrop : -kFiguresLift);
    draft.captions =
        canvas_.readOutAbove(figures, {std::clamp(pixel->x, room, size.x - room), pixel->y + drop});
  };
  if (answer_) {
    draft.items = answer_->items;
    // An entity's symbol marks its own place.
    if (!from_->entity || answer_->from != asked_->line.from.place) addEnd(answer_->from);
    if (!to_->entity || answer_->to != asked_->line.to.place) addEnd(answer_->to);
    if (answer_->obstruction)
      draft.handles.push_back({{*answer_->obstruction}, Handle::Look::kActive});
    addFigures(answer_->figures, answer_->to);
  } else if (from_) {
    addEnd(from_->place);
    if (failed_) addFigures("No answer: see the profile", to_->place);
  }
  profile_.keepAction()->setEnabled(fixed_ && answer_);
  canvas_.show(std::move(draft));
}

void SightTool::keep() {
  keepWanted_ = !idle();
  fixed_ = to_.has_value();
  if (keepWanted_ || !answer_) return;
  const std::string name = unusedLayerName(canvas_.scene(), byRadio_ ? "Radio link" : "Sight line");
  std::vector<scene::Item> items = scene::copiesOf(answer_->items);
  items.back().name = name;
  const scene::Id ray = items.back().id;
  const scene::Layer layer{.id = scene::newId(),
                           .name = name,
                           .items = std::make_shared<const std::vector<scene::ItemPtr>>(
                               scene::shared(std::move(items)))};
  if (!canvas_.plan().apply(scene::addLayer(layer), "Keep " + QString::fromStdString(name))) return;
  canvas_.plan().select({ray});
  canvas_.onDone();
}

}  // namespace tellurion::viewer
