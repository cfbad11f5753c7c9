#include "apps/viewer/live/live_pick.h"

#include <algorithm>

#include "apps/viewer/drawn_position.h"
#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/live/live_text.h"
#include "apps/viewer/live/server_link.h"
#include "apps/viewer/tools/canvas.h"
#include "apps/viewer/tools/selected.h"
#include "apps/viewer/tools/tool_box.h"
#include "scene/motion.h"
#include "scene/picking.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;

constexpr double kLineReach = 5;  // Points.
constexpr double kNearestRange = 1500, kFarthestRange = 20'000;
constexpr double kInseparableRange = 100;  // Zooming in further would not part a cluster.
constexpr std::size_t kMostAttributes = 300, kLongestValue = 2000;
constexpr double kKnot = 1852.0 / 3600;

QString textOf(std::string_view text) {
  return QString::fromUtf8(text.data(), std::ssize(text.substr(0, kLongestValue)));
}

EntityCard::Rows rowsOf(const scene::Item& item, const scene::Position& position,
                        const QString& place) {
  EntityCard::Rows rows{{"Position", place}};
  if (!item.clamped) {
    rows.emplace_back(
        "Height",
        textOf(statedHeightText({std::round(position.height.metres), position.height.datum})));
  }
  if (item.motion && item.motion->metresPerSecond != 0) {
    const double speed = item.motion->metresPerSecond;
    rows.emplace_back("Speed",
                      textOf(fmt::format("{:.1f} km/h, {:.1f} kn", speed * 3.6, speed / kKnot)));
    rows.emplace_back("Course", textOf(bearingText(item.motion->course.degrees)) + " true");
  }
  const std::size_t facts = rows.size();
  for (std::size_t i = 0; i < std::min(item.attributes.size(), kMostAttributes); ++i) {
    const std::string_view value = item.attributes.value(i).text;
    if (value.empty() || item.attributes.key(i) == feeds::kStaleKey) continue;
    if (rows.size() == facts) rows.emplace_back("Attributes", "");
    rows.emplace_back(textOf(item.attributes.key(i)), textOf(value));
  }
  return rows;
}

}  // namespace

LivePick::LivePick(Desk desk, Editor& editor)
    : desk_(std::move(desk)),
      editor_(editor),
      pages_(*qobject_cast<QStackedWidget*>(editor.inspector())) {
  pages_.addWidget(card_);
  Plan& plan = desk_.plan;
  plan.listen(Plan::Topic::kPickedLive, this, [this] { showPick(); });
  plan.listen(Plan::Topic::kSelection, this, [&plan] {
    if (!plan.selection()->empty()) plan.pickLive({});
  });
  for (const auto topic : {Plan::Topic::kLive, Plan::Topic::kTime, Plan::Topic::kPassedTime}) {
    plan.listen(topic, this, [this, &plan] {
      if (plan.pickedLive() && !due_.isActive()) due_.start(200ms);
    });
  }
  due_.setSingleShot(true);
  connect(&due_, &QTimer::timeout, this, &LivePick::describe);
  connect(&pages_, &QStackedWidget::currentChanged, this, [this, &plan] {
    if (pages_.currentWidget() != card_) plan.pickLive({});
  });
  connect(card_->copy, &QPushButton::clicked, this, &LivePick::copy);
  connect(card_->follow, &QPushButton::toggled, this, &LivePick::follow);
}

LivePick::~LivePick() {
  pages_.disconnect(this);
  delete card_;
}

LivePick::Found LivePick::find(scene::Id entity) const {
  for (const auto& [source, layer] : desk_.plan.live()) {
    if (auto item = findItem(scene::Scene{.layers = {layer}}, entity)) return {item, source};
  }
  return {};
}

scene::Position LivePick::positionOf(const scene::Item& item) const {
  return positionAt(*desk_.map.picture().scene, item, desk_.plan.time());
}

void LivePick::click(glm::dvec2 pixel) {
  Plan& plan = desk_.plan;
  if (plan.live().empty() || &editor_.tools().tool() != &editor_.tools().selectTool()) return;
  const Canvas& canvas = editor_.canvas();
  const auto& markers = desk_.map.lastFrame().markers;
  std::vector<scene::Id> marked = markers ? markers->at(pixel) : std::vector<scene::Id>();
  const bool cluster = marked.size() > 1;
  const std::size_t planned =
      std::erase_if(marked, [&](scene::Id id) { return findItem(*plan.scene(), id) != nullptr; });
  if (planned > 1 || (planned == 1 && !cluster)) return;

  const Navigator& navigator = desk_.map.navigator();
  if (cluster && (navigator.far() ||
                  gazeOf(navigator.camera(), navigator.stage()).range > kInseparableRange)) {
    plan.select({});
    return desk_.map.navigate().flyToward(pixel);
  }
  const auto place = canvas.placeAt(pixel);
  if (marked.empty() && place && plan.selection()->empty()) {
    const scene::ItemPtr overlay =
        pickOverlay(*plan.withLive(plan.scene()), *place,
                    kLineReach * canvas.metresPerPoint(*place), plan.time());
    if (overlay && !findItem(*plan.scene(), overlay->id)) marked = {overlay->id};
  }
  if (marked.empty()) return plan.pickLive({});
  // Of several in one spot, each click takes the next.
  const auto now = std::ranges::find(marked, plan.pickedLive());
  plan.select({});
  plan.pickLive(marked.end() - now > 1 ? *(now + 1) : marked.front());
}

bool LivePick::visit(scene::Id entity) {
  const scene::ItemPtr item = find(entity).item;
  desk_.plan.select({entity});
  if (desk_.plan.selection()->empty()) desk_.plan.pickLive(entity);
  if (item) desk_.pilot.visit(*desk_.map.picture().scene, *item, desk_.plan.time());
  return item != nullptr;
}

void LivePick::follow(bool on) {
  card_->follow->setText(on ? "Stop Following" : "Follow");
  if (!on) {
    if (desk_.map.navigator().following()) desk_.map.navigate().stopFollowing();
    return;
  }
  const auto quarry = [this]() -> std::optional<Geodetic> {
    const scene::ItemPtr item = find(desk_.plan.pickedLive()).item;
    if (!item) return std::nullopt;
    return drawnAt(desk_.map.navigator().stage(), positionOf(*item));
  };
  Navigator& navigator = desk_.map.navigate();
  navigator.follow(quarry, std::clamp(gazeOf(navigator.camera(), navigator.stage()).range,
                                      kNearestRange, kFarthestRange));
}

void LivePick::showPick() {
  card_->follow->setChecked(false);
  name_ = "Live entity";
  if (!desk_.plan.pickedLive()) {
    if (pages_.currentWidget() == card_) pages_.setCurrentWidget(otherPage_);
    return;
  }
  if (pages_.currentWidget() != card_) otherPage_ = pages_.currentWidget();
  describe();
  pages_.setCurrentWidget(card_);
  editor_.onInspectorWanted();
}

void LivePick::describe() {
  const auto [item, source] = find(desk_.plan.pickedLive());
  if (!desk_.map.navigator().following()) card_->follow->setChecked(false);
  card_->follow->setEnabled(item != nullptr);
  card_->copy->setEnabled(item && desk_.plan.readOnly().isEmpty());
  if (!item) return card_->present(name_, "It has gone, or is out of view.", {});

  name_ = item->name.empty() ? kindOf(*item) : textOf(item->name);
  QString state = feeds::isStale(*item) ? "Stale" : textOf(desk_.plan.live().at(source).name);
  if (item->motion && item->motion->since) {
    // A server sends a position only when the prediction from the last one has drifted.
    state += (source == kServerSource ? " · last sent " : " · reported ") +
             ageText(desk_.plan.time() - *item->motion->since);
  }
  const scene::Position position = positionOf(*item);
  card_->present(name_, state, rowsOf(*item, position, editor_.positionText(position.place)));
}

void LivePick::copy() {
  const scene::ItemPtr item = find(desk_.plan.pickedLive()).item;
  if (!item) return;
  scene::Item kept = *item;
  kept.id = scene::newId();
  kept.motion = {};
  kept.track = {};
  kept.shownDuring = {};
  kept.attributes.erase(feeds::kStaleKey);
  if (item->motion || item->track || item->as<scene::Ring>()) kept.position = positionOf(*item);
  if (const auto* ring = item->as<scene::Ring>()) {
    scene::Ring fixed = *ring;
    fixed.follows = {};
    kept.shape = scene::Shape(fixed);
  }
  editor_.canvas().add({std::make_shared<const scene::Item>(std::move(kept))}, "Copy");
}

}  // namespace tellurion::viewer
