#include "apps/viewer/live/server_link.h"

#include "scene/shareable.h"

namespace tellurion::viewer {
namespace {

using State = live::LinkStatus::State;

constexpr double kUnlinkedOpacity = 0.55;  // Without a link, all that is drawn is a guess.
constexpr const char* kViewerOnly = "You joined with a viewer's key: you can watch, but not edit.";

// Looking a name up may take seconds.
Result<live::ClientOptions> optionsFor(const JoinRequest& request) {
  const auto address = live::resolveHostPort(request.address);
  if (!address) return failure(address);
  live::ClientOptions options{
      .server = *address,
      .ownKey = live::keyFileIn(live::defaultKeyFolder(), live::Role::kEditor),
      .name = request.name};
  if (request.keyFile.empty()) return options;
  return live::loadClientKey(request.keyFile).map([&](const live::ClientKey& key) {
    options.key = key;
    return options;
  });
}

}  // namespace

ServerLink::ServerLink(Desk desk, PlanFile& file) : desk_(std::move(desk)), file_(file) {
  desk_.plan.listen(Plan::Topic::kBeforeReset, this, [this] {
    if (joined()) leave();
  });
}

void ServerLink::join(const JoinRequest& request, bool keepsView, Outcome then) {
  leave();
  address_ = request.address;
  then_ = std::move(then);
  keepsView_ = keepsView;
  worker_.run([request] { return optionsFor(request); },
              [this, serial = tries_](const Result<live::ClientOptions>& options) {
                if (serial != tries_) return;
                options ? dial(*options) : giveUp(options.error());
              });
}

void ServerLink::share(const ShareRequest& request, scene::Time time, Outcome then) {
  leave();
  then_ = std::move(then);
  live::ServerOptions options{.address = {.port = request.port},
                              .time = time,
                              .system = desk_.workspace.world().system,
                              .warn = desk_.warn};
  live::ClientOptions own{.name = request.name};
  if (request.toNetwork) {
    const auto key = live::provideKeys(live::defaultKeyFolder());
    if (!key) return giveUp(key.error());
    options.address.host = 0;
    options.key = *key;
    own.key = key->keyFor(live::Role::kEditor);
  }
  auto server = live::Server::start(*desk_.plan.scene(), std::move(options));
  if (!server) return giveUp(server.error());
  server_ = std::move(*server);
  own.server.port = server_->address().port;
  address_ = fmt::format("localhost:{}", own.server.port);
  dial(std::move(own));
}

void ServerLink::dial(live::ClientOptions options) {
  options.sight = sight();
  auto client = live::Client::connect(
      std::move(options), [this, send = mailbox_.courier()] { send([this] { hear(); }); });
  if (!client) return giveUp(client.error());
  client_ = std::move(*client);
}

void ServerLink::giveUp(const Error& error) {
  const Outcome then = std::exchange(then_, {});
  leave();
  then(tl::unexpected(error));
}

void ServerLink::leave() {
  const bool wasJoined = joined();
  ++tries_;
  then_ = nullptr;
  shared_.reset();
  client_.reset();
  server_.reset();
  if (!wasJoined) return;
  desk_.plan.setReadOnly({});
  desk_.plan.setLive(kServerSource, std::nullopt);
  onJoinedOrLeft();
}

void ServerLink::hear() {
  if (!client_) return;
  const live::LinkStatus now = status();
  if (!joined()) {
    if (!then_) return;
    if (now.fault) return giveUp(*now.fault);
    if (now.state != State::kOnline || !client_->time()) return;
    std::exchange(then_, {})({});
    return server_ ? begin() : askForThePlan();
  }
  desk_.plan.setReadOnly(now.role == live::Role::kViewer ? kViewerOnly : "");
  if (shared_->update()) desk_.plan.noteChange();
  live::ClientNews news = client_->takeNews();
  for (std::string& refusal : news.refusals) refusal.insert(0, "Your edit was taken back. ");
  if (!news.alerts.empty()) onAlerts(news.alerts);
  if (!news.refusals.empty()) desk_.banner.report(news.refusals);
  onNews();
}

void ServerLink::askForThePlan() {
  // A question that is cancelled, or a save that fails, only drops the task and this with it.
  const std::shared_ptr<void> asking(nullptr,
                                     [this, serial = tries_, send = mailbox_.courier()](void*) {
                                       send([this, serial] {
                                         if (serial == tries_ && !joined()) leave();
                                       });
                                     });
  file_.onceNothingIsUnsaved([this, asking, serial = tries_] {
    if (serial == tries_) takeServersScene();
  });
}

// It has no file, so that Save cannot put the server's scene over the user's own plan.
void ServerLink::takeServersScene() {
  scene::Scene own = *desk_.plan.scene();
  own.images.clear();
  own.settings.scripts = {};
  scene::Scene scene = scene::withOwnParts(*client_->scene(), own);
  if (keepsView_ || (!scene.settings.camera && countItems(scene) == 0))
    scene.settings.camera = desk_.map.navigator().camera();
  file_.replacePlan(std::move(scene), {}, true);
  begin();
}

void ServerLink::begin() {
  shared_ = std::make_unique<live::SharedDocument>(*client_, desk_.plan.documentToShare());
  hear();
  onJoinedOrLeft();
}

live::LinkStatus ServerLink::status() const {
  return client_ ? client_->status() : live::LinkStatus();
}

std::optional<scene::Time> ServerLink::time() const {
  if (!joined()) return std::nullopt;
  // For a moment after the link returns, the server's clock may not be known.
  return client_->time().value_or(desk_.plan.time());
}

live::Sight ServerLink::sight() const {
  const Navigator& navigator = desk_.map.navigator();
  live::Sight sight{.camera = navigator.camera(), .size = navigator.stage().size};
  sight.highestGroundMetres *= std::max(1.0, navigator.stage().exaggeration);
  return sight;
}

void ServerLink::refresh(scene::Time time, bool wantsAll) {
  if (!joined()) return;
  if (const auto fault = server_ ? server_->fault() : std::nullopt) {
    desk_.banner.report("Sharing has stopped. " + fault->message);
    return leave();
  }
  client_->setSight(wantsAll || wantsEverything ? live::Sight() : sight());
  scene::Layer entities = client_->entitiesAt(time);
  if (status().state == State::kReconnecting) {
    entities.name = "Link lost";
    entities.opacity = kUnlinkedOpacity;
  }
  desk_.plan.setLive(kServerSource, std::move(entities));
}

}  // namespace tellurion::viewer
