#include "apps/viewer/live/live_desk.h"

#include <QApplication>
#include <QStatusBar>

#include "apps/viewer/controls.h"
#include "apps/viewer/dialogs.h"
#include "apps/viewer/docks.h"
#include "apps/viewer/icons.h"
#include "apps/viewer/live/live_dialogs.h"
#include "apps/viewer/live/live_text.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/tools/tool_box.h"
#include "engine/scene_camera.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;

constexpr auto kGathering = 1200ms;  // For more entities to come, before they are framed.
constexpr double kAlertRange = 4000;
constexpr std::size_t kMostAnnounced = 100;

scene::Scene liveAlone(const Plan& plan) {
  scene::Scene scene{.settings = {.home = plan.scene()->settings.home}};
  for (const auto& source : plan.live()) scene.layers.push_back(source.second);
  return scene;
}

// Without the tracks, which run on for as far as things are predicted.
scene::Scene heldAt(const scene::Scene& scene, scene::Time time) {
  std::vector<scene::ItemPtr> held;
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) {
      held.push_back(item->track ? std::make_shared<const scene::Item>(scene::Item{
                                       .id = item->id, .position = positionAt(scene, *item, time)})
                                 : item);
    }
  }
  return {.layers = {{.items = std::make_shared<const std::vector<scene::ItemPtr>>(held)}},
          .settings = scene.settings};
}

// Those that change nothing in the plan.
bool onlyLooks(const QAction& tool) {
  return QStringList{"Select", "Box Select", "Walk", "Measure", "Measure Area", "Line of Sight"}
      .contains(tool.iconText(), Qt::CaseInsensitive);
}

void allowTools(ToolBox& tools, const QString& refusal) {
  for (QAction* tool : tools.actions()) {
    if (!tool->isCheckable() || onlyLooks(*tool)) continue;
    if (!tool->property("tip").isValid()) tool->setProperty("tip", tool->toolTip());
    if (tool->isChecked() && !refusal.isEmpty()) tools.takeSelectTool();
    tool->setEnabled(refusal.isEmpty());
    tool->setToolTip(refusal.isEmpty() ? tool->property("tip").toString() : plainTip(refusal));
  }
}

}  // namespace

LiveDesk::LiveDesk(const Desk& desk, Editor& editor, Panels& panels)
    : desk_(desk),
      editor_(editor),
      search_(panels.search),
      link_(desk, panels.file),
      feeds_(desk),
      clock_(desk.plan, desk.map),
      pick_(desk, editor),
      menu_(new QMenu("L&ive", &desk.window)),
      actions_(addCommands()),
      panel_(new LivePanel(link_, feeds_, actions_)),
      dock_(addDock(desk.window, {"Live",
                                  Qt::LeftDockWidgetArea,
                                  panel_,
                                  "users",
                                  "Shift+F5",
                                  "The server, feeds and alerts",
                                  {iconButton(actions_.showAll)}})) {
  menu_->addSeparator();
  menu_->addAction(dock_->toggleViewAction());
  back_->setDefaultAction(actions_.backToLive);
  status_->setObjectName("liveStatus");
  status_->setAutoRaise(true);
  for (QToolButton* button : {back_, status_}) {
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({14, 14});
    button->setFocusPolicy(Qt::NoFocus);
    desk.window.statusBar()->addPermanentWidget(button);
  }
  connect(status_, &QToolButton::clicked, dock_->toggleViewAction(), &QAction::trigger);
  joinParts();
  showState();
}

LiveDesk::~LiveDesk() {
  delete panel_;
}

LiveActions LiveDesk::addCommands() {
  QMainWindow* window = &desk_.window;
  const auto add = [this](const char* name, const char* iconName, const char* tip, const Task& task,
                          const QList<QKeySequence>& keys = {}) {
    return withTip(addCommand(*menu_, name, keys, task, iconName), tip);
  };
  LiveActions actions{};
  actions.connect = add("&Connect…", "link", "Join a server", [=, this] {
    keepsView_ = false;
    askServer(window, link_);
  });
  actions.share = add("&Share This Plan…", "users", "Let others join this window", [=, this] {
    desk_.finishTyping();
    askToShare(window, link_,
               [this] { return feeds_.empty() ? desk_.plan.time() : live::wallTime(); });
  });
  actions.leave = add("&Disconnect", "x", "The plan stays, and can be saved", [this] { leave(); });
  menu_->addSeparator();
  actions.addFeed = add("Add a &Feed…", "radio-tower", "Read positions from a port or a file",
                        [=, this] { askFeed(window, feeds_); });
  menu_->addSeparator();
  actions.showAll = add("Show &All That Is Live", "scan", "Show all that is live",
                        [this] {
                          // A server must first send those that are out of view.
                          framing_ = {steadyNow() + (link_.joined() ? kGathering : 0ms)};
                          frameWhenThere();
                          clock_.hurry();
                        },
                        {{"Shift+Home"}});
  actions.backToLive = add("&Back to Live", "skip-forward", "Return to the present, and keep to it",
                           [this] { clock_.follow(); }, {Qt::Key_End});
  return actions;
}

void LiveDesk::joinParts() {
  clock_.present = [this] { return present(); };
  clock_.onTick = [this](scene::Time time) { tick(time); };
  clock_.onChange = [this] { showState(); };
  link_.onNews = [this] { clock_.hurry(); };
  link_.onAlerts = feeds_.onAlerts = [this](const auto& alerts) { announce(alerts); };
  panel_->onAlertChosen = [this](const feeds::Alert& alert) { visit(alert); };
  link_.onJoinedOrLeft = [this] {
    live::Server* own = link_.joined() ? link_.ownServer() : nullptr;
    feeds_.forwardTo(own ? [own](auto reports) { own->report(std::move(reports)); }
                         : LocalFeeds::Forward());
    if (link_.joined()) return noteSources();
    framing_.reset();
    if (clock_.following()) clock_.follow();
    showState();
    editor_.onMessage("Disconnected");
  };
  feeds_.onChange = [this] {
    const std::size_t count = feeds_.status().size();
    if (count <= std::exchange(feedCount_, count)) return showState();
    // Feeds tell of the present.
    if (live::Server* own = link_.ownServer()) own->setClock(live::wallTime(), 1);
    noteSources();
  };
  desk_.plan.listen(Plan::Topic::kSelection, this, [this] {
    if (readOnly_ == desk_.plan.readOnly().isEmpty()) showState();
  });
  desk_.plan.listen(Plan::Topic::kLive, this,
                    [this] { actions_.showAll->setEnabled(!desk_.plan.live().empty()); });
}

Result<> LiveDesk::start(const ViewArguments& arguments) {
  const CameraRequest& camera = arguments.camera;
  keepsView_ = camera.at || camera.lookAt;
  for (const std::string& feed : arguments.feeds) {
    if (const Result<> added = feeds_.add(feed); !added) return added;
  }
  if (arguments.server.empty()) return {};
  const JoinRequest request{arguments.server, arguments.userName, arguments.keyFile};
  QTimer::singleShot(0, this,
                     [this, request] { askServer(&desk_.window, link_, request, keepsView_); });
  return {};
}

// There is a new one.
void LiveDesk::noteSources() {
  const scene::Scene& scene = *desk_.plan.scene();
  if (!keepsView_ && !scene.settings.camera && countItems(scene) == 0 &&
      countItems(liveAlone(desk_.plan)) == 0) {
    framing_.emplace();
  }
  // Before the window shows, the dock could not take the place of another.
  QTimer::singleShot(0, dock_, &QWidget::show);
  clock_.follow();
  showState();
}

std::optional<LiveClock::Present> LiveDesk::present() const {
  if (const auto time = link_.time()) return LiveClock::Present{*time, link_.status().clockRate};
  if (feeds_.empty()) return std::nullopt;
  return LiveClock::Present{live::wallTime()};
}

void LiveDesk::tick(scene::Time time) {
  // A search can find only what the server has sent.
  link_.refresh(time, framing_ || search_.hasFocus());
  frameWhenThere();
  showNotice();
  showState();
}

void LiveDesk::followFrame() {
  clock_.followFrame();
  if (!desk_.map.navigator().moving() && !desk_.map.navigator().dragging()) return;
  if (link_.joined()) clock_.hurry();
  if (framing_ && !framing_->due && desk_.map.navigator().dragging()) framing_.reset();
}

void LiveDesk::frameWhenThere() {
  if (!framing_) return;
  const scene::Scene live = liveAlone(desk_.plan);
  if (!framing_->due && countItems(live) > 0) framing_->due = steadyNow() + kGathering;
  if (!framing_->due || steadyNow() < *framing_->due) return;
  framing_.reset();
  const auto bounds = boundsOfShownItems(heldAt(live, desk_.plan.time()), desk_.plan.time());
  bounds ? desk_.pilot.frame(withMargin(*bounds)) : editor_.onMessage("Nothing is live yet.");
}

void LiveDesk::showState() {
  const bool joined = link_.joined(), sharing = joined && link_.ownServer();
  actions_.connect->setEnabled(!joined);
  actions_.share->setEnabled(!joined && desk_.plan.readOnly().isEmpty());
  actions_.leave->setEnabled(joined);
  actions_.leave->setText(sharing ? "Stop S&haring" : "&Disconnect");
  actions_.showAll->setEnabled(!desk_.plan.live().empty());
  actions_.backToLive->setEnabled(clock_.running() && !clock_.following());
  back_->setVisible(actions_.backToLive->isEnabled());
  const QString& refusal = desk_.plan.readOnly();
  if (std::exchange(readOnly_, !refusal.isEmpty()) != !refusal.isEmpty())
    allowTools(editor_.tools(), refusal);

  const std::vector<live::FeedStatus> feeds = feeds_.status();
  const auto down = static_cast<std::size_t>(std::ranges::count_if(feeds, isDown));
  QStringList parts;
  const live::LinkStatus status = link_.status();
  if (joined) parts += linkText(status, sharing);
  if (!feeds.empty())
    parts += countText(feeds.size(), "feed") + (down > 0 ? ", " + countText(down) + " down" : "");
  const bool troubled = down > 0 || (joined && status.fault);
  // The space parts it from the icon.
  if (const QString text = " " + parts.join(" · "); status_->text() != text) {
    status_->setText(text);
    status_->setIcon(troubled ? icon("triangle-alert", QPalette::BrightText)
                              : icon("radio", QPalette::Link));
    status_->setToolTip(plainTip(joined ? QString::fromStdString(link_.address()) : "Feeds"));
  }
  status_->setVisible(!parts.isEmpty());
  panel_->refresh();
}

void LiveDesk::leave() {
  desk_.finishTyping();
  const live::LinkStatus status = link_.status();
  const auto confirm = [this](const QString& question, const QString& detail, const char* verb) {
    ask(&desk_.window, question, detail, {{verb, [this] { link_.leave(); }, true}, {"Cancel"}});
  };
  if (link_.ownServer() && status.presence.count > 1) {
    confirm("Stop sharing?", "The others keep the plan as it is now, and wait for it to return.",
            "Stop Sharing");
  } else if (!link_.ownServer() && status.unsentEdits > 0) {
    confirm("Disconnect with " + countText(status.unsentEdits, "edit") + " waiting?",
            "What is waiting will not reach the server. It stays in the plan here, which you can "
            "save.",
            "Disconnect");
  } else {
    link_.leave();
  }
}

void LiveDesk::announce(const std::vector<feeds::Alert>& alerts) {
  panel_->addAlerts(alerts);
  unannounced_.insert(unannounced_.begin(), alerts.rbegin(), alerts.rend());
  unannounced_.resize(std::min(unannounced_.size(), kMostAnnounced));
  QApplication::alert(&desk_.window);
  showNotice();
}

void LiveDesk::showNotice() {
  // The banner pushes the map down, and with it whatever is being dragged.
  if (unannounced_.empty() || QApplication::mouseButtons() != Qt::NoButton) return;
  const std::vector<feeds::Alert> alerts = std::exchange(unannounced_, {});
  std::vector<std::string> lines;
  lines.reserve(alerts.size());
  for (const feeds::Alert& alert : alerts)
    lines.push_back(clockText(alert.time, "HH:mm:ss  ").toStdString() + textOf(alert) + ".");
  desk_.banner.report(lines, "Go There", [this, latest = alerts.front()] {
    desk_.banner.hide();
    visit(latest);
  });
}

void LiveDesk::visit(const feeds::Alert& alert) {
  if (!pick_.visit(alert.thing)) desk_.pilot.goTo(alert.position.place, kAlertRange);
}

}  // namespace tellurion::viewer
