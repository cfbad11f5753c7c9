#pragma once

#include "apps/viewer/files/plan_file.h"
#include "live/server.h"
#include "live/shared_document.h"

namespace tellurion::viewer {

inline constexpr const char* kServerSource = "server";  // Of Plan::live.

struct JoinRequest {
  std::string address, name, keyFile;
};

struct ShareRequest {
  std::string name;
  std::uint16_t port = live::kDefaultPort;
  bool toNetwork = false;  // Beyond this machine, and so with keys.
};

// The window's link to a server, which may be its own. It keeps the plan in step.
class ServerLink : public QObject {
 public:
  using Outcome = std::function<void(const Result<>&)>;
  ServerLink(Desk desk, PlanFile& file);

  // Nothing changes until the server's scene has come. That then takes the plan's place, but for
  // its maps, once the user has dealt with unsaved work.
  void join(const JoinRequest& request, bool keepsView, Outcome then);
  // Serves the plan as it is, with its file and its history.
  void share(const ShareRequest& request, scene::Time time, Outcome then);
  // Also gives up a try. The plan stays.
  void leave();

  bool joined() const { return shared_ != nullptr; }
  const std::string& address() const { return address_; }  // As the user gave it.
  live::Server* ownServer() const { return server_.get(); }
  live::LinkStatus status() const;
  std::optional<scene::Time> time() const;

  // Shows the live entities as of `time`, and tells the server of the view, or asks for all.
  void refresh(scene::Time time, bool wantsAll);

  bool wantsEverything = false;  // Whatever refresh() is told.

  Task onJoinedOrLeft = [] {};
  Task onNews = [] {};  // refresh() would show something new.
  std::function<void(const std::vector<feeds::Alert>&)> onAlerts = [](const auto&) {};

 private:
  void dial(live::ClientOptions options);
  void hear();
  void askForThePlan();
  void takeServersScene();
  void begin();
  void giveUp(const Error& error);
  live::Sight sight() const;

  Desk desk_;
  PlanFile& file_;
  std::string address_;
  Outcome then_;  // Null unless a try is under way.
  bool keepsView_ = false;
  int tries_ = 0;
  Mailbox mailbox_;
  std::unique_ptr<live::Server> server_;
  std::unique_ptr<live::Client> client_;
  std::unique_ptr<live::SharedDocument> shared_;
  Worker worker_;
};

}  // namespace tellurion::viewer
