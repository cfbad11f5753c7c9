#include <QCursor>
#include <QEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include "apps/viewer/tools/node_tools.h"
#include "apps/viewer/tools/node_view.h"
#include "navigation/walker.h"
#include "scene/footing.h"

namespace tellurion::viewer {
namespace {

constexpr Seconds kLongestStep{0.25};
constexpr double kTurnRate = 90;          // Degrees a second, by key.
constexpr double kDegreesPerPoint = 0.2;  // By mouse.

// It reads the map's events itself while walking, ahead of the usual steering.
class WalkTool : public Tool, public QObject {
 public:
  using Tool::Tool;

  QString hint() const override {
    return walker_
               ? "W A S D or the arrows walk, Shift runs, and a drag looks around. Double-click "
                 "to go there. Esc finishes."
               : "Click the ground or a deck to stand there.";
  }
  QCursor hover(const Pointer& /*pointer*/) override { return Qt::CrossCursor; }
  bool doubleClick(const Pointer& /*pointer*/) override { return true; }
  void click(const Pointer& pointer) override { standAt(pointer.pixel); }

  void reset() override {
    canvas_.map().removeEventFilter(this);
    walker_.reset();
    keys_.clear();
    looking_.reset();
  }

  void beforeFrame() override {
    if (!walker_) return;
    // Something else has taken the camera: a search, a bookmark or a film.
    const Navigator& navigator = canvas_.map().navigator();
    const Camera& now = navigator.wanted();
    if (navigator.moving() || now.position.place != shown_.position.place ||
        now.projection != shown_.projection) {
      return canvas_.onDone();
    }
    advance();
  }

  // The floor may have moved in that frame, or the ground been refined.
  void afterFrame() override {
    if (walker_ && keys_.empty()) beforeFrame();
  }

 private:
  // A point in a part of a model, which carries the walker.
  struct Foothold {
    scene::Id item;
    const assets::Model* model;
    int part;
    glm::dvec3 local;
    Ecef was;
  };

  void standAt(glm::dvec2 pixel) {
    MapView& map = canvas_.map();
    const Navigator& navigator = map.navigator();
    auto point = navigator.stage().pointAt(navigator.camera(), pixel);
    if (!point) return;
    if (const auto hit = modelAt(map, pixel)) *point += hit->normal * Walker::kRadius;
    if (!walker_) map.installEventFilter(this);
    walker_.emplace(*point, navigator.camera().heading);
    foothold_.reset();
    last_ = steadyNow();
    advance();
    map.navigate().jumpTo(shown_);
    refresh();
  }

  double axis(std::initializer_list<int> less, std::initializer_list<int> more) const {
    const auto held = [this](int key) { return keys_.contains(key); };
    return static_cast<double>(std::ranges::any_of(more, held)) - std::ranges::any_of(less, held);
  }

  void advance() {
    MapView& map = canvas_.map();
    const Instant now = steadyNow();
    const Seconds step = std::min<Seconds>(now - std::exchange(last_, now), kLongestStep);
    const glm::dvec2 turn = glm::dvec2(axis({Qt::Key_Q, Qt::Key_Left}, {Qt::Key_E, Qt::Key_Right}),
                                       axis({Qt::Key_F}, {Qt::Key_R})) *
                            kTurnRate * step.count();
    glm::dvec2 pace(axis({Qt::Key_A}, {Qt::Key_D}),
                    axis({Qt::Key_S, Qt::Key_Down}, {Qt::Key_W, Qt::Key_Up}));
    pace *=
        (runs_ ? Walker::kRunningPace : Walker::kWalkingPace) / std::max(glm::length(pace), 1.0);

    const scene::Stage* stage = map.lastFrame().stage.get();
    ride(stage);
    walker_->look({Degrees(turn.x), Degrees(turn.y)});
    walker_->advance(
        step, pace, map.navigator().stage(), [stage](const Ecef& point, double radius) {
          return stage ? trianglesNear(*stage, point, radius) : std::vector<std::array<Ecef, 3>>();
        });
    findFoothold(stage);

    const Camera camera =
        walker_->camera(map.navigator().wanted(), map.navigator().stage().body.ellipsoid);
    if (std::exchange(shown_, camera) != camera || !keys_.empty() || !walker_->atRest())
      map.navigate().jumpTo(camera);
  }

  void ride(const scene::Stage* stage) {
    const scene::PlacedNode* node = stage && foothold_ ? stage->find(foothold_->item) : nullptr;
    if (!node || node->model != foothold_->model) return;
    const glm::dvec3 shift =
        socketFrame(*stage, *node, foothold_->part) * glm::dvec4(foothold_->local, 1) -
        foothold_->was;
    if (glm::length(shift) > 1e-5) walker_->carry(shift);
  }

  void findFoothold(const scene::Stage* stage) {
    const Ecef feet = walker_->feet();
    const glm::dvec3 up = upAt(canvas_.ellipsoid().toGeodetic(feet).place);
    const double reach = Walker::kHighestStep;
    foothold_.reset();
    if (!stage) return;
    const auto hit = castAt(*stage, {feet + up * reach, -up}, 2 * reach);
    if (!hit) return;
    const int part = static_cast<int>(hit->part);
    const scene::Frame frame = socketFrame(*stage, *hit->node, part);
    foothold_ = {hit->node->item->id, hit->node->model, part,
                 glm::inverse(glm::dmat3(frame)) * (feet - frame[3]), feet};
  }

  bool takeKey(QKeyEvent& event) {
    static const std::set<int> kKeys{Qt::Key_W,  Qt::Key_A,    Qt::Key_S,    Qt::Key_D,
                                     Qt::Key_Q,  Qt::Key_E,    Qt::Key_R,    Qt::Key_F,
                                     Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right};
    const bool released = event.type() == QEvent::KeyRelease;
    const bool shift = event.key() == Qt::Key_Shift;
    if (!shift && !kKeys.contains(event.key())) return false;
    if (!released && event.modifiers() & Qt::ControlModifier) return false;
    event.accept();
    if (event.type() == QEvent::ShortcutOverride || event.isAutoRepeat()) return true;
    // What was held until now counts, even if no frame has been drawn meanwhile.
    advance();
    runs_ = shift ? !released : event.modifiers().testFlag(Qt::ShiftModifier);
    if (released) {
      keys_.erase(event.key());
    } else if (!shift) {
      keys_.insert(event.key());
    }
    advance();
    return true;
  }

  void lookTo(QPointF point) {
    const QPointF run = (point - *std::exchange(looking_, point)) * kDegreesPerPoint;
    walker_->look({Degrees(run.x()), Degrees(-run.y())});
    advance();
  }

  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    switch (event->type()) {
      case QEvent::ShortcutOverride:
      case QEvent::KeyPress:
      case QEvent::KeyRelease:
        return takeKey(*static_cast<QKeyEvent*>(event));
      case QEvent::MouseButtonDblClick:
        standAt(canvas_.map().pixelAt(static_cast<QMouseEvent*>(event)->position()));
        return true;
      case QEvent::MouseButtonPress:
        looking_ = static_cast<QMouseEvent*>(event)->position();
        return true;
      case QEvent::MouseMove:
        if (looking_) lookTo(static_cast<QMouseEvent*>(event)->position());
        return looking_.has_value();
      case QEvent::MouseButtonRelease:
        return std::exchange(looking_, std::nullopt).has_value();
      case QEvent::FocusOut:
        keys_.clear();
        return false;
      default:
        return event->type() == QEvent::Wheel || event->type() == QEvent::NativeGesture;
    }
  }

  std::optional<Walker> walker_;
  std::optional<Foothold> foothold_;
  std::optional<QPointF> looking_;
  std::set<int> keys_;
  bool runs_ = false;
  Camera shown_;
  Instant last_;
};

}  // namespace

std::unique_ptr<Tool> makeWalkTool(Canvas& canvas) {
  return std::make_unique<WalkTool>(canvas);
}

}  // namespace tellurion::viewer
