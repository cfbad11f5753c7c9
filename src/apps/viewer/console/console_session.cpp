#include "apps/viewer/console/console_session.h"

#include "apps/cli/scene_scripts.h"

namespace tellurion::viewer {

using script::Session;

struct ConsoleSession::Outcome {
  Result<> ran;
  Result<Session::State> state;
  scene::Command changes;
  bool hasTimers = false;
};

ConsoleSession::ConsoleSession(Desk desk, std::function<void(const std::string&)> print)
    : desk_(std::move(desk)), print_(std::move(print)) {
  Plan& plan = desk_.plan;
  plan.listen(Plan::Topic::kTime, this, [this, &plan] {
    if (!hasTimers_ || busy_) return;
    run("Run Timers", [since = plan.time() - plan.scene()->settings.epoch](Session& session) {
      return session.advanceTo(since);
    });
  });
  plan.listen(Plan::Topic::kSelection, this, [this, &plan] {
    if (!session_ || busy_) return;
    run("Run Lua", [items = *plan.selection()](Session& session) { return session.select(items); });
  });
}

ConsoleSession::~ConsoleSession() {
  stop();
}

void ConsoleSession::click(const scene::Position& place) {
  if (session_) run("Run Lua", [place](Session& session) { return session.click(place); });
}

void ConsoleSession::stop() {
  waiting_.clear();
  stop_.request_stop();
}

void ConsoleSession::run(const QString& title, Job job) {
  waiting_.emplace_back(title, std::move(job));
  if (!busy_) startNext();
}

void ConsoleSession::startNext() {
  busy_ = !waiting_.empty();
  onChange();
  if (!busy_) return;
  const Plan& plan = desk_.plan;
  if (!session_) {
    script::Host host = trustedHost();
    host.print = print_;
    host.warn = desk_.warn;
    session_ = std::make_unique<Session>(std::move(host), plan.scene(), script::Role::kConsole);
  }
  auto next = std::move(waiting_.front());
  waiting_.pop_front();
  stop_ = {};
  const Session::State given{plan.scene(), plan.time() - plan.scene()->settings.epoch,
                             desk_.map.navigator().camera(), *plan.selection()};
  // A world that is being opened is not yet that of the plan.
  const auto world =
      desk_.workspace.opening() ? std::nullopt : std::optional(desk_.workspace.world());
  worker_.run(
      [&session = *session_, job = std::move(next.second), given, world, stop = stop_.get_token()] {
        session.setStop(stop);
        session.resume(given, world);
        Outcome outcome{job(session), session.state(), session.takeChanges()};
        session.setStop({});
        outcome.hasTimers = session.hasTimers();
        return outcome;
      },
      [this, title = next.first, given](const Outcome& outcome) { finish(title, given, outcome); });
}

void ConsoleSession::finish(const QString& title, const Session::State& given,
                            const Outcome& outcome) {
  Plan& plan = desk_.plan;
  hasTimers_ = outcome.hasTimers;
  if (!outcome.state) {
    onError(outcome.state.error());
  } else if (outcome.changes.changes.empty() || plan.apply(outcome.changes, title)) {
    const Session::State& state = *outcome.state;
    const scene::Time time = state.scene->settings.epoch + state.sinceEpoch;
    if (time != given.scene->settings.epoch + given.sinceEpoch && outcome.ran) plan.setTime(time);
    if (state.selection != given.selection) plan.select(state.selection);
    if (state.shading) desk_.map.restyle().shading = state.shading;
    if (state.camera && state.camera != given.camera) {
      desk_.workspace.whenOpen(
          [&map = desk_.map, camera = *state.camera] { map.navigate().jumpTo(camera); });
    }
  }
  if (!outcome.ran) onError(outcome.ran.error());
  startNext();
}

}  // namespace tellurion::viewer
