#include "live/recording_link.h"

namespace tellurion::live {
namespace {

using namespace std::chrono_literals;

constexpr auto kTick = 20ms;
constexpr double kLeisurelyRate = 100;

}  // namespace

RecordingTap::RecordingTap(feeds::Recorder& recorder, Server& server)
    : server_(server),
      tap_(server.addTap(
          {.began = [&](const auto& scene, auto picture,
                        scene::Time time) { recorder.begin(scene, picture, time); },
           .edited = [&](const auto& command, const auto& scene,
                         scene::Time time) { recorder.edit(command, scene, time); },
           .reported = [&](auto reports, const void*,
                           scene::Time time) { recorder.report(reports, time); },
           .alerted = [&](const feeds::Alert& alert) { recorder.alert(alert, server.time()); }})),
      ticker_([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(5 * kTick))
          recorder.pass(server.time());
      }) {}

RecordingTap::~RecordingTap() {
  server_.removeTap(tap_);
}

ServerReplay::ServerReplay(const std::shared_ptr<const feeds::Recording>& recording,
                           ServerOptions& options)
    : period_(recording->period()),
      first_(std::clamp(options.time.value_or(period_.start), period_.start, period_.end)),
      rate_(options.rate.value_or(1)),
      plan_(recording),
      picture_(recording),
      opening_(*plan_.seek(first_)),
      announce_(options.announce) {
  options.time = first_;
  options.rate = rate_;
  options.journal.clear();
  options.scripts.reset();
  options.readOnly = "This server replays a recording, which cannot be edited.";
}

void ServerReplay::start(Server& server) {
  plan_.onEdit = [&server](const scene::Command& command) { server.apply(command); };
  thread_ = std::jthread([this, &server](const std::stop_token& stop) {
    while (!stop.stop_requested() && step(server)) std::this_thread::sleep_for(kTick);
  });
}

bool ServerReplay::step(Server& server) {
  const scene::Time time = std::clamp(server.time(), first_, period_.end);
  const bool ends = time == period_.end;
  // At a high rate the clock is by now far past the end, and the server has forgotten what it knew.
  if (ends) server.setClock(time, 0);
  first_ = time;
  plan_.seek(time);
  std::vector<feeds::Report> reports;
  const bool ranOn = picture_.seek(time, &reports);
  if (!ranOn || (ends && rate_ > kLeisurelyRate)) {
    server.clearPicture();
    reports = picture_.picture();
  }
  if (!reports.empty()) server.report(std::move(reports));
  if (ends) announce_("The recording has ended. Its last moment stays on show.");
  return !ends;
}

}  // namespace tellurion::live
