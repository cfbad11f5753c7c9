#include <glm/geometric.hpp>

#include <cstdio>
#include <thread>

#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/scene_scripts.h"
#include "apps/cli/text_output.h"
#include "live/client.h"
#include "scene/hex.h"
#include "scene/motion.h"
#include "scene/properties.h"
#include "scene/scene_file.h"

namespace tellurion {
namespace {

using namespace std::chrono_literals;
using State = live::LinkStatus::State;

struct Seen {
  scene::ItemPtr item;
  scene::Position position;
  bool live;
};

std::vector<Seen> seenIn(const scene::Scene& scene, scene::Time time) {
  // The live layer is the last, and flatLayers gives a group before its children.
  std::vector<Seen> seen;
  bool live = false;
  for (const scene::FlatLayer& flat : scene::flatLayers(scene)) {
    live = live || flat.layer == &scene.layers.back();
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (flat.visible && scene::isShown(*item, time))
        seen.push_back({item, scene::positionAt(scene, *item, time), live});
    }
  }
  std::ranges::stable_sort(seen, {},
                           [](const Seen& each) -> const std::string& { return each.item->name; });
  return seen;
}

Json jsonOf(const Seen& seen) {
  const scene::Item& item = *seen.item;
  const StatedHeight height = seen.position.height;
  return Json::object({{"id", scene::idText(item.id)},
                       {"name", item.name},
                       {"lat", Json::precise(seen.position.place.lat.degrees)},
                       {"lon", Json::precise(seen.position.place.lon.degrees)},
                       {"height_m", height.metres},
                       {"datum", scene::kNames<Datum>[std::size_t(height.datum)]},
                       {"speed_mps", item.motion ? Json(feeds::reportedSpeedOf(item)) : Json()},
                       {"course_deg", item.motion ? Json(item.motion->course.degrees) : Json()},
                       {"symbol", item.symbol},
                       {"live", seen.live},
                       {"stale", feeds::isStale(item)}});
}

std::string lineOf(const Seen& seen) {
  const scene::Item& item = *seen.item;
  const StatedHeight height = seen.position.height;
  std::string line =
      fmt::format("  {:<24} {:<22}", printable(item.name.empty() ? "(unnamed)" : item.name),
                  placeText(seen.position.place));
  if (height != scene::Position().height)
    line += fmt::format("  {:.0f} m {}", height.metres,
                        scene::kNames<Datum>[std::size_t(height.datum)]);
  if (item.motion && item.motion->metresPerSecond != 0)
    line += fmt::format("  {:.1f} m/s on {:03.0f}°", feeds::reportedSpeedOf(item),
                        item.motion->course.degrees);
  if (seen.live) line += feeds::isStale(item) ? "  stale" : "  live";
  return line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
}

class Watch : public Command {
 public:
  void declare(Options& options) override {
    options.positional("HOST:PORT", words_, "The server (default: localhost:4747)");
    options.value(
        "--seconds", "SECONDS", seconds_,
        [](const std::string& text) { return parseNumber(text, 0, 1e9); },
        "Stay so long, telling of alerts, and then print (default: print at once)");
    options.value("--key", "FILE", keyFile_, parseText,
                  "viewer.key or editor.key, from the server");
    options.value("--name", "NAME", client_.name, parseText,
                  "As the others see you (default: watch)");
    options.value("-o,--output", "FILE", output_, parseText, "Save the shared scene");
    options.flag("--bodies", client_.sight.bodies, true, "List the solar system's bodies in sight");
    Options ofView;
    declareView(ofView, view_);
    options.heading("Camera");
    std::ranges::copy_if(ofView.declared, std::back_inserter(options.declared),
                         [](const Option& option) {
                           return (option.heading == "Camera" && option.name != "--towards") ||
                                  option.name == "--body";
                         });
    options.declared.back().heading = "Camera";
    options.value("--size", "WxH", view_.size, parseSize,
                  "Of the camera's picture (default 1280x720)");
    options.note("With a camera it gets only the live entities in that view, each to a pixel.");
  }

  Result<Printout> run() override {
    const CommandStop stopping(caller);
    if (const auto ready = prepare(); !ready) return failure(ready);
    const auto joined = live::Client::connect(client_);
    if (!joined) return failure(joined);
    live::Client& client = **joined;
    if (const auto stayed = stay(client, stopping.token()); !stayed) return failure(stayed);
    if (!output_.empty()) {
      if (const auto saved = scene::saveScene(*client.scene(), output_); !saved)
        return failure(saved);
    }
    return printoutOf(client);
  }

 private:
  Result<> prepare() {
    if (words_.size() > 1) return fail(ErrorKind::kUsage, "watch takes one server, as HOST:PORT.");
    if (!output_.empty() && extensionOf(output_) != scene::kSceneExtension)
      return fail(ErrorKind::kUsage, "{}: the scene is saved as {}.", output_,
                  scene::kSceneExtension);
    const auto address = live::resolveHostPort(words_.empty() ? "localhost" : words_[0]);
    if (!address) return failure(address);
    client_.server = *address;
    client_.trails.fixes = 0;
    client_.ownKey = live::keyFileIn(live::defaultKeyFolder(), live::Role::kViewer);
    if (!keyFile_.empty()) {
      const auto key = live::loadClientKey(keyFile_);
      if (!key) return failure(key);
      client_.key = *key;
    }
    const CameraRequest& camera = view_.camera;
    if (!camera.at && !camera.lookAt && view_.inputOptions.body.empty() && !client_.sight.bodies)
      return {};
    client_.sight.size = view_.size;
    const auto world = openWorld({}, view_.inputOptions, reportWarning);
    if (!world) return failure(world);
    return resolveCamera(*world, camera, view_.size).map([&](Camera resolved) {
      if (!view_.inputOptions.body.empty()) resolved.body = world->body.name;
      client_.sight.camera = std::move(resolved);
    });
  }

  Result<> stay(live::Client& client, const std::stop_token& stopping) {
    const Instant began = steadyNow();
    for (bool had = false;; std::this_thread::sleep_for(10ms)) {
      const live::LinkStatus status = client.status();
      for (feeds::Alert& alert : client.takeNews().alerts) {
        std::fprintf(stderr, "Alert: %s.\n", printable(textOf(alert)).c_str());
        alerts_.push_back(std::move(alert));
      }
      had = had || (status.state == State::kOnline && status.hasPicture && client.time() &&
                    status.presence.count > 0);
      if (!had && status.fault) return tl::unexpected(*status.fault);
      if (!had && stopping.stop_requested())
        return fail(ErrorKind::kCancelled, "Stopped before the picture had come.");
      if (!had || (!stopping.stop_requested() && steadyNow() - began < scene::Seconds(seconds_)))
        continue;
      if (status.fault)
        reportWarning(status.fault->message + " This is the last picture that it gave.");
      return {};
    }
  }

  Printout printoutOf(const live::Client& client) const {
    const scene::Time time = *client.time();
    const live::LinkStatus status = client.status();
    const std::vector<Seen> seen =
        seenIn(live::withLiveLayer(*client.scene(), client.entitiesAt(time)), time);
    const std::vector<live::SeenBody> bodies = client.bodiesAt(time);

    std::string present;
    for (const live::Participant& each : status.presence.listed)
      present += (present.empty() ? "" : ", ") + each.name;
    if (status.presence.count > status.presence.listed.size())
      present += fmt::format(" and {} more", status.presence.count - status.presence.listed.size());
    std::string text =
        client_.server.text() + "\n" +
        labelledLine("Time", scene::timeText(floor<std::chrono::seconds>(time))) +
        labelledLine("Link", fmt::format("{:.0f} ms, {:.0f}% lost", status.ping.count(),
                                         100 * status.loss)) +
        labelledLine("Present", present) +
        fmt::format("{} {}\n", seen.size(), seen.size() == 1 ? "entity" : "entities");
    for (const Seen& each : seen) text += lineOf(each);
    if (!bodies.empty()) text += fmt::format("{} bodies\n", bodies.size());
    for (const live::SeenBody& body : bodies)
      text += fmt::format("  {:<24} {:.0f} km\n", body.name, glm::length(body.position.xyz) / 1000);

    const auto ofParticipant = [](const live::Participant& each) {
      return Json::object({{"name", each.name}, {"role", nameOf(each.role)}});
    };
    const auto ofAlert = [](const feeds::Alert& alert) {
      return Json::object({{"time", scene::timeText(alert.time)},
                           {"kind", alert.kind == feeds::Alert::Kind::kEntry ? "entry" : "exit"},
                           {"name", alert.thingName},
                           {"area", alert.areaName}});
    };
    const auto ofBody = [](const live::SeenBody& body) {
      const glm::dvec3 km = body.position.xyz / 1000.0;
      return Json::object({{"name", body.name}, {"position_km", Json::array({km.x, km.y, km.z})}});
    };
    return {text,
            Json::object(
                {{"time", scene::timeText(time)},
                 {"role", nameOf(status.role)},
                 {"ping_ms", status.ping.count()},
                 {"loss", status.loss},
                 {"received_bytes", status.bytesReceived},
                 {"clients", status.presence.count},
                 {"present", Json::arrayOf(status.presence.listed, ofParticipant)},
                 {"entities", Json::arrayOf(seen, [](const Seen& each) { return jsonOf(each); })},
                 {"alerts", Json::arrayOf(alerts_, ofAlert)},
                 {"bodies", Json::arrayOf(bodies, ofBody)}})};
  }

  std::vector<std::string> words_;
  live::ClientOptions client_{.name = "watch"};
  ViewArguments view_;
  std::string keyFile_, output_;
  double seconds_ = 0;
  std::vector<feeds::Alert> alerts_;
};

}  // namespace

std::unique_ptr<Command> watchCommand() {
  return std::make_unique<Watch>();
}

}  // namespace tellurion
