#include "apps/viewer/analysis/profile_panel.h"

#include <QBoxLayout>
#include <QScrollArea>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "apps/cli/sight_arguments.h"
#include "apps/viewer/analysis/sight.h"
#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/job_strip.h"
#include "apps/viewer/painting.h"
#include "apps/viewer/theme.h"
#include "apps/viewer/tools/selected.h"
#include "base/text.h"
#include "engine/analysis/route_chart.h"
#include "engine/analysis/route_job.h"
#include "engine/analysis/scene_routes.h"

namespace tellurion::viewer {
namespace {

using SharedChart = std::shared_ptr<const Chart>;

constexpr int kFactsWidth = 280;
constexpr double kReach = 14, kMarkSide = 18;  // Points.
constexpr const char* kBySight = "Sight";
constexpr const char* kToolAdvice =
    "Click the observer on the map, and then move the pointer. An entity gives its own position.";
constexpr const char* kAdvice =
    "Select a line, a route or a track to see its profile, or take the Line of Sight tool "
    "(Shift+V).";

// How far along the chart its line passes nearest to `place`, if within `metres`.
std::optional<double> nearestAlong(const Chart& chart, LatLon place, double metres) {
  constexpr double kMetresInDegree = 111e3;
  const double narrowing = std::cos(glm::radians(place.lat.degrees));
  const auto offsetOf = [&](const Chart::Sample& sample) {
    const double east = std::remainder(sample.place.lon.degrees - place.lon.degrees, 360);
    return kMetresInDegree *
           glm::dvec2(east * narrowing, sample.place.lat.degrees - place.lat.degrees);
  };
  std::optional<double> along;
  for (std::size_t i = 1; i < chart.samples.size(); ++i) {
    const Chart::Sample &from = chart.samples[i - 1], &to = chart.samples[i];
    if (to.metresAlong == from.metresAlong) continue;  // A gap between segments.
    const glm::dvec2 start = offsetOf(from), step = offsetOf(to) - start;
    const double share = std::clamp(-glm::dot(start, step) / glm::dot(step, step), 0.0, 1.0);
    if (const double off = glm::length(start + share * step); off < metres) {
      metres = off;
      along = std::lerp(from.metresAlong, to.metresAlong, share);
    }
  }
  return along;
}

std::string readingOf(const Chart::Sample& sample) {
  const std::string text = distanceText(sample.metresAlong) + ": ground ";
  if (std::isnan(sample.ground)) return text + "unknown";
  const double gap = sample.line - sample.ground;
  return text + statedHeightText({sample.ground, Datum::kSeaLevel}) +
         (std::isnan(gap) ? "" : ", clearance " + metresText(gap));
}

}  // namespace

bool hasProfile(const scene::Item& item) {
  const auto* drawing = item.as<scene::Drawing>();
  return item.track || (drawing && !drawing->figure.lines.empty());
}

ProfilePanel::ProfilePanel(Canvas& canvas, const Workspace& workspace, Terms& terms)
    : canvas_(canvas),
      workspace_(workspace),
      terms_(terms),
      paceKmh_(kUsualPaceKmh),
      keep_(new QAction(icon("check"), "Keep in the Plan", this)),
      save_(new QAction(icon("save"), "Save the Profile…", this)),
      advice_(textLabel("profileAdvice")) {
  keep_->setObjectName("Keep in the Plan");
  keep_->setToolTip("Keep the line in the plan (Enter)");
  save_->setObjectName("Save the Profile");
  save_->setToolTip("Save the profile as PNG or CSV");
  auto* bar = new QHBoxLayout(controls_);
  bar->setContentsMargins({});
  bar->setSpacing(0);
  strip_->setObjectName("profileStrip");
  strip_->setFixedHeight(28);
  bar->addWidget(strip_, 1);
  for (QAction* action : {keep_, save_}) bar->addWidget(iconButton(action));

  advice_->setAlignment(Qt::AlignCenter);
  advice_->setContentsMargins(40, 0, 40, 0);
  facts_->setContentsMargins(12, 0, 6, 4);
  QFont small = font();
  small.setPointSizeF(small.pointSizeF() * 0.9);
  facts_->setFont(small);
  auto* scroller = new QScrollArea;
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setFixedWidth(kFactsWidth);
  scroller->setWidget(facts_);
  auto* answer = new QWidget;
  auto* row = new QHBoxLayout(answer);
  row->setContentsMargins({});
  row->setSpacing(0);
  row->addWidget(scroller);
  row->addWidget(view_, 1);
  pages_->addWidget(advice_);
  pages_->addWidget(answer);

  view_->onHover = [this](std::optional<double> along) {
    mark(along);
    markOnMap(along);
  };
  strip_->onChange = [this] {
    refresh();
    onTermsChange();
  };
  strip_->onLeave = [this] { canvas_.map().setFocus(); };
  for (const auto topic : {Plan::Topic::kScene, Plan::Topic::kSelection, Plan::Topic::kTime})
    canvas.plan().listen(topic, this, [this] { follow(); });
  canvas.map().installEventFilter(this);
  setLent(false);
}

void ProfilePanel::setLent(bool lent) {
  lent_ = lent;
  job_.cancel();
  keep_->setEnabled(false);
  showOptions(Options::kNone);
  clear();
  refresh();
}

void ProfilePanel::present(SharedChart chart) {
  if (chart->samples.empty()) return tell("It has no length, and so no profile.");
  facts_->present(
      {chart->verdict, chart->tone, lent_ ? "" : chart->title, chart->facts, {}, chart->source});
  view_->setChart(std::move(chart));
  view_->onHover({});
  pages_->setCurrentIndex(1);
  save_->setEnabled(true);
}

void ProfilePanel::clear() {
  tell(lent_ ? kToolAdvice : kAdvice);
}

void ProfilePanel::tell(const QString& advice) {
  view_->setChart(nullptr);
  view_->onHover({});
  setOutcome(*advice_, advice);
  pages_->setCurrentIndex(0);
  save_->setEnabled(false);
}

void ProfilePanel::tell(const Error& error) {
  tell(QString());
  setOutcome(*advice_, QString::fromStdString(adviceOf(error.message)), true);
}

void ProfilePanel::refresh() {
  subject_.reset();
  follow();
}

void ProfilePanel::showEvent(QShowEvent* /*event*/) {
  follow();
}

void ProfilePanel::follow() {
  if (lent_ || !isVisible()) return;
  const Subject subject = selectedSubject();
  if (std::exchange(subject_, subject) == subject) return;
  if (subject.line) return askAbout(subject);
  job_.cancel();
  showOptions(Options::kNone);
  clear();
}

// An entity with a track may be either, and a drawing outranks it as the line.
ProfilePanel::Subject ProfilePanel::selectedSubject() const {
  const scene::IdSet& selection = *canvas_.plan().selection();
  if (selection.empty() || selection.size() > 2) return {};
  std::vector<scene::ItemPtr> items = selectedIn(canvas_.scene(), selection).items;
  if (!hasProfile(*items.front()) || (items.back()->shape && hasProfile(*items.back())))
    std::ranges::reverse(items);
  if (!hasProfile(*items.front())) return {};
  if (items.size() == 1 || items.back()->shape) return {items.front()};
  return {items.front(), items.back(), canvas_.positionOf(*items.back())};
}

void ProfilePanel::askAbout(const Subject& subject) {
  const GroundOptions ground{.builtInEarth = terms_.builtInEarth};
  const auto take = [this](const Result<SharedChart>& chart) {
    chart ? present(*chart) : tell(chart.error());
  };
  auto question = questionIn(*subject.line);
  showOptions(question          ? Options::kNone
              : subject.watcher ? Options::kWatchedRoute
                                : Options::kRoute);
  if (question) {
    question->line.ground = ground;
    return job_.run(
        [world = workspace_.world(), asked = *question](const std::stop_token& stop) {
          return answerTo(world, asked, stop).map([](const SightAnswer& one) { return one.chart; });
        },
        take);
  }
  RouteJob route{.altitude = altitude_, .paceKmh = paceKmh_, .ground = ground};
  if (terms_.target.datum == Datum::kGround) route.targetMetres = terms_.target.metres;
  if (subject.watcher) {
    route.control = siteOf(canvas_.scene(), *subject.watcher, canvas_.plan().time(), terms_.eye);
    if (byRadio_) route.link = RouteLink{terms_.radio};
  }
  mark({});
  job_.run(
      [world = workspace_.world(), route, line = subject.line](const std::stop_token& stop) {
        RouteJob whole = route;
        whole.route = routeOf(*line);
        return runRoute(world, whole, {}, stop).map([](const RouteReport& report) {
          return std::make_shared<const Chart>(chartOf(report));
        });
      },
      take);
}

void ProfilePanel::showOptions(Options wanted) {
  using Altitude = std::optional<StatedHeight>;
  hint_ = wanted == Options::kRoute
              ? "Shift-click an entity to see where it loses sight of the line, or its radio link."
              : "";
  if (std::exchange(options_, wanted) == wanted) return strip_->refresh();
  if (wanted == Options::kNone) return strip_->setTool({}, {});
  const Option flown = textOption(
      "Flown at", altitude_,
      [](const Altitude& height) { return height ? statedHeightText(*height) : ""; },
      [](const std::string& typed) -> Result<Altitude> {
        if (trimmed(typed).empty()) return std::nullopt;
        return parseSiteHeight(typed);
      },
      84, "As drawn");
  const Option pace = textOption(
      "Pace", paceKmh_, [](double kmh) { return decimalText(kmh, 1) + " km/h"; },
      [](const std::string& typed) { return parseNumber(typed, "km/h", 0.1, 50); }, 68);
  if (wanted == Options::kRoute) return strip_->setTool({}, {flown, pace});
  strip_->setTool({}, {flown, pace, heightOption("Eye", terms_.eye, 68), signalOption()});
}

Option ProfilePanel::signalOption() {
  const auto make = [] {
    std::vector<std::string> choices = radioTitles();
    choices.insert(choices.begin(), kBySight);
    Field* field = makeChoiceField(choices);
    field->setMaximumWidth(124);
    return field;
  };
  return {"By", make, [this] { return byRadio_ ? titleOf(terms_.radio) : kBySight; },
          [this](const std::string& choice) -> Result<> {
            byRadio_ = choice != kBySight;
            if (const Radio* preset = radioTitled(choice)) {
              terms_.radio = *preset;
            } else if (byRadio_) {
              onOwnRadio();
            }
            return {};
          }};
}

void ProfilePanel::mark(std::optional<double> metresAlong) {
  if (!chart()) metresAlong.reset();
  view_->setMark(metresAlong);
  if (!metresAlong) return strip_->setStatus({}, hint_);
  strip_->setStatus(QString::fromStdString(readingOf(chart()->sampleAt(*metresAlong))), {});
}

void ProfilePanel::markOnMap(std::optional<double> metresAlong) {
  MapView& map = canvas_.map();
  const auto pixel = metresAlong && chart()
                         ? canvas_.pixelOf({chart()->sampleAt(*metresAlong).place})
                         : std::nullopt;
  // The map's marquee is the selection box's too.
  if (!std::exchange(marksMap_, pixel.has_value()) && !pixel) return;
  if (!pixel) return map.setMarquee({});
  const auto dot = painted({kMarkSide, kMarkSide}, map.devicePixelRatio(),
                           [](QPainter& painter, const QRectF& box) {
                             painter.drawEllipse(box);
                             painter.setPen(QPen(Qt::white, 2));
                             painter.setBrush(theme::kAccent);
                             painter.drawEllipse(box.adjusted(3, 3, -3, -3));
                           });
  map.setMarquee({dot, glm::ivec2(*pixel - canvas_.pixels(kMarkSide / 2))});
}

bool ProfilePanel::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (!chart() || !isVisible()) return false;
  if (event->type() == QEvent::Leave) mark({});
  if (event->type() != QEvent::MouseMove) return false;
  const auto place =
      canvas_.placeAt(canvas_.map().pixelAt(static_cast<QMouseEvent*>(event)->position()));
  mark(place ? nearestAlong(*chart(), *place, kReach * canvas_.metresPerPoint(*place))
             : std::nullopt);
  return false;
}

}  // namespace tellurion::viewer
