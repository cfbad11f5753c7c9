#include <cstdio>
#include <thread>

#include "apps/cli/command.h"
#include "apps/cli/cot_arguments.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/scene_scripts.h"
#include "audio/backend.h"
#include "base/system.h"
#include "engine/replay.h"
#include "engine/scene_inputs.h"
#include "live/cot/attachment.h"
#include "live/journal_place.h"
#include "live/metrics.h"
#include "live/recording_link.h"
#include "scene/scene_file.h"
#include "scene/scene_version.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto kMetricsInterval = 5s;

auto numberBetween(double lowest, double highest) {
  return [=](const std::string& text) { return parseNumber(text, lowest, highest); };
}

Result<scene::Time> parseStart(const std::string& text) {
  return text == "now" ? live::wallTime() : parseTime(text);
}

// On a terminal, the status keeps to one line under all else that is said.
void say(const std::string& line, bool isStatus = false) {
  static const bool kTerminal = isTerminal(stderr);
  const std::string text = printable(line);
  if (kTerminal && isStatus) {
    std::fprintf(stderr, "\r\x1B[K\x1B[?7l%s\x1B[?7h\r", text.c_str());
  } else {
    std::fprintf(stderr, "%s%s\n", kTerminal ? "\r\x1B[K" : "", text.c_str());
  }
}

Json jsonOf(const live::ServerMetrics& metrics, live::HostPort address, const CotArguments& cot) {
  Json json = Json::object({{"address", address.text()}, {"time", scene::timeText(metrics.time)}});
  for (const live::Metric& metric : live::listOf(metrics)) {
    const auto whole = static_cast<std::int64_t>(metric.value);
    json.add(metric.name,
             static_cast<double>(whole) == metric.value ? Json(whole) : Json(metric.value));
  }
  json.add("feeds", Json::arrayOf(metrics.feeds, [](const live::FeedStatus& feed) {
             return Json::object({{"feed", feed.feed},
                                  {"connected", feed.connected},
                                  {"decoded", feed.counts.decoded},
                                  {"malformed", feed.counts.malformed}});
           }));
  if (cot.relay) json.add("cot", cot.statusJson());
  return json;
}

class Serve : public Command {
 public:
  void declare(Options& options) override {
    declareInputs(options, inputs_);
    const auto parsePort = [](const std::string& text) { return parseWholeNumber(text, 0, 65535); };
    options.value("--port", "PORT", port_, parsePort, "UDP (default 4747; 0 takes a free one)");
    options.value("--listen", "ADDRESS", listen_, parseText,
                  "Such as 0.0.0.0, for all. Clients then need keys (default: this machine only)");
    options.value("--keys", "FOLDER", keys_, parseText,
                  "Where keys are kept or made. With it, they are needed on loopback too");
    options.repeated("--feed", "FEED", server_.feeds, parseText, "A source of positions");
    cot_.declare(options);
    options.heading("The clock");
    options.value("--time", "TIME", server_.time, parseStart,
                  "ISO 8601, or now (default: now with feeds, or else it runs on)");
    options.value("--rate", "FACTOR", server_.rate, numberBetween(0, live::kMaxClockRate),
                  "The scene's seconds in a real one (default 1)");
    options.value("--seconds", "SECONDS", seconds_, numberBetween(0, 1e9),
                  "Stop after so long (default: at Ctrl-C)");
    options.heading("Files");
    options.value("--journal", "FOLDER", journal_, parseText,
                  "Where edits are kept (default: one for these inputs, in the user's state)");
    options.flag("--fresh", server_.fresh, true,
                 "Start from the inputs, and set the journal aside");
    options.value("-o,--output", "FILE", output_, parseText, "Save the edited scene on stopping");
    options.value("--record", "FILE", record_, parseText,
                  "Record edits, reports and alerts in a new .tellurec");
    options.value("--metrics", "FILE", metrics_, parseText,
                  "Rewrite it every 5 s: JSON if it ends in .json, or else for Prometheus");
    options.heading("The scene's scripts");
    options.flag("--trust", trustsScripts_, true,
                 "Let them use files and programs, without limits");
    options.flag("--no-scripts", runsScripts_, false, "Do not run them");
    declareInputOptions(options, inputOptions_);
  }

  Result<Printout> run() override {
    const CommandStop stopping(caller);
    auto opened = openScene(inputs_, inputOptions_, Purpose::kEditing, reportWarning);
    if (!opened) return failure(opened);
    const Result<> ready = checkOutputs(opened->world)
                               .and_then([&] { return chooseAddress(); })
                               .and_then([&] { return chooseJournal(opened->world); })
                               .and_then([&] { return chooseClockAndScripts(opened->world); });
    if (!ready) return failure(ready);
    server_.warn = [](const std::string& message) { say("tellurion: warning: " + message); };
    server_.announce = [](const std::string& line) { say(line); };
    auto replay = openReplay(*opened);
    if (!replay) return failure(replay);
    Result<std::unique_ptr<feeds::Recorder>> recorder;
    if (!record_.empty()) recorder = feeds::Recorder::create(record_, server_.warn);
    if (!recorder) return failure(recorder);
    if (const auto opening = cot_.open(server_); !opening) return failure(opening);
    const auto started = live::Server::start(std::move(opened->scene), server_);
    if (!started) return failure(started);
    live::Server& server = **started;
    server.addTap(
        {.alerted = [](const feeds::Alert& alert) { say("Alert: " + textOf(alert) + "."); }});
    if (const auto written = writeMetrics(server); !written) return failure(written);
    std::optional<live::RecordingTap> recording;
    if (*recorder) recording.emplace(**recorder, server);
    introduce(server);
    if (*recorder) say(fmt::format("Recording to {}.", (*recorder)->file().string()));
    if (*replay) (*replay)->start(server);
    {
      std::optional<live::CotAttachment> attachment;
      if (cot_.relay) attachment.emplace(*cot_.relay, server);
      attend(server, stopping.token());
    }
    replay->reset();
    server.stop();
    recording.reset();
    const Result<> recorded = *recorder ? (*recorder)->finish() : Result<>();

    if (const auto fault = server.fault()) return tl::unexpected(*fault);
    if (const auto written = writeMetrics(server); !written) reportWarning(written.error().message);
    if (!output_.empty()) {
      if (const auto saved = scene::saveScene(server.scene(), output_); !saved)
        return failure(saved);
    }
    if (!recorded) return failure(recorded);
    if (isTerminal(stderr)) say("", /*isStatus=*/true);
    return Printout{live::statusLine(server.metrics(), {}) + cot_.statusText() + "\n",
                    jsonOf(server.metrics(), server.address(), cot_)};
  }

 private:
  Result<> checkOutputs(const World& world) const {
    if (!output_.empty() && extensionOf(output_) != scene::kSceneExtension) {
      return fail(ErrorKind::kUsage,
                  "{}: the scene is saved as {}. `tellurion convert` makes other formats of that.",
                  output_, scene::kSceneExtension);
    }
    std::error_code ignored;
    const auto isFeed = [&](const std::string& file) {
      return std::ranges::any_of(server_.feeds, [&](const std::string& feed) {
        return fs::equivalent(feed, file, ignored) ||
               fs::equivalent(feed.substr(feed.find(':') + 1), file, ignored);
      });
    };
    for (const std::string& file : {output_, metrics_}) {
      if (file.empty()) continue;
      if (isInput(world, file) || isFeed(file))
        return fail(ErrorKind::kInvalid,
                    "{}: it is an input, which is never overwritten. Choose another name.", file);
      if (!fs::is_directory(fs::absolute(file, ignored).parent_path(), ignored))
        return fail(ErrorKind::kMissing, "{}: its folder does not exist. Make that first.", file);
    }
    return scene::refuseNewerScene(output_);
  }

  // Null unless a recording is among the inputs.
  Result<std::unique_ptr<live::ServerReplay>> openReplay(OpenedScene& opened) {
    const auto recording = recordingOf(opened.world, server_.warn);
    if (!recording) return failure(recording);
    if (!*recording) return nullptr;
    if (!server_.feeds.empty() || !journal_.empty() || inputs_.size() > 1) {
      return fail(ErrorKind::kUsage,
                  "{}: a replay takes no other input, no --feed and no --journal.",
                  (*recording)->file().string());
    }
    auto replay = std::make_unique<live::ServerReplay>(*recording, server_);
    opened.scene = replay->opening();
    return replay;
  }

  Result<> chooseAddress() {
    const auto address = live::resolveHostPort(listen_, static_cast<std::uint16_t>(port_));
    if (!address) return failure(address);
    server_.address = *address;
    if (address->isLoopback() && keys_.empty()) return {};
    if (keys_.empty()) keys_ = live::defaultKeyFolder().string();
    return live::provideKeys(keys_).map([&](const live::ServerKey& key) { server_.key = key; });
  }

  Result<> chooseJournal(const World& world) {
    server_.origin = live::originOf(world);
    server_.journal = journal_.empty() ? live::defaultJournalFolder(world, server_.address.port)
                                       : fs::path(journal_);
    if (!server_.journal.empty()) return {};
    return fail(ErrorKind::kMissing,
                "There is no home folder for the journal. Name one with --journal.");
  }

  Result<> chooseClockAndScripts(const World& world) {
    if ((!server_.feeds.empty() || cot_.isWanted()) && !server_.time &&
        std::ranges::none_of(world.documents, feeds::isRecording)) {
      server_.time = live::wallTime();
      server_.rate = server_.rate.value_or(1);
    }
    server_.system = world.system;
    if (!runsScripts_) return {};
    audio::forgoSpeakers();
    script::Host& host = server_.scripts.emplace(trustsScripts_ ? trustedHost() : script::Host());
    host.world = world;
    host.warn = [](const std::string& message) { say("tellurion: warning: " + message); };
    host.print = [](const std::string& line) { say(line); };
    const auto file = std::ranges::find_if(world.documents,
                                           [](const auto& path) { return isSceneInput({path}); });
    if (file != world.documents.end()) host.folder = file->parent_path();
    return {};
  }

  void introduce(const live::Server& server) const {
    const live::HostPort address = server.address();
    say(fmt::format("Serving on {} (UDP){}. Ctrl-C stops it.", address.text(),
                    address.isLoopback() ? ", to this machine only" : ""));
    if (server_.key) {
      say(fmt::format("Give {} to those who watch, and {} to those who edit.",
                      live::keyFileIn(keys_, live::Role::kViewer).string(),
                      live::keyFileIn(keys_, live::Role::kEditor).string()));
    }
    if (cot_.relay && cot_.relay->address()) say(cot_.introduction());
    if (server_.journal.empty())
      return say(fmt::format("Replaying from {}.",
                             scene::timeText(floor<std::chrono::seconds>(server.time()))));
    const std::uint64_t edits = server.metrics().sequence;
    say(fmt::format("Edits are kept in {}{}.", server_.journal.string(),
                    edits > 0 ? fmt::format(", which has {} so far", edits) : ""));
  }

  Result<> writeMetrics(const live::Server& server) const {
    if (metrics_.empty()) return {};
    const live::ServerMetrics metrics = server.metrics();
    const std::string text = extensionOf(metrics_) == ".json"
                                 ? jsonOf(metrics, server.address(), cot_).text() + "\n"
                                 : live::prometheusText(metrics, cot_.metrics());
    return writeFileAtomically(metrics_, bytesIn(text));
  }

  void attend(const live::Server& server, const std::stop_token& stopping) const {
    const auto statusInterval = isTerminal(stderr) ? 1s : 60s;
    const Instant began = steadyNow();
    Instant said = began, written = began;
    live::ServerMetrics before = server.metrics();
    bool warned = false;
    for (Instant now = began;
         !stopping.stop_requested() && !server.fault() && now - began < scene::Seconds(seconds_);
         now = steadyNow()) {
      if (now - said >= statusInterval) {
        said = now;
        const live::ServerMetrics metrics = server.metrics();
        say(live::statusLine(metrics, std::exchange(before, metrics)) + cot_.statusText(),
            /*isStatus=*/true);
      }
      if (now - written >= kMetricsInterval) {
        written = now;
        const auto outcome = writeMetrics(server);
        if (!std::exchange(warned, !outcome) && !outcome) server_.warn(outcome.error().message);
      }
      std::this_thread::sleep_for(50ms);
    }
  }

  std::vector<std::string> inputs_;
  InputOptions inputOptions_;
  live::ServerOptions server_;
  CotArguments cot_;
  int port_ = live::kDefaultPort;
  std::string listen_ = "localhost", keys_, journal_, output_, metrics_, record_;
  double seconds_ = HUGE_VAL;
  bool runsScripts_ = true, trustsScripts_ = false;
};

}  // namespace

std::unique_ptr<Command> serveCommand() {
  return std::make_unique<Serve>();
}

}  // namespace tellurion
