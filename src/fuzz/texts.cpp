// What users type, and what trackers send.
#include "assets/symbols.h"
#include "astro/bodies_file.h"
#include "astro/solar_system.h"
#include "engine/input_spec.h"
#include "engine/quantities.h"
#include "engine/stated_position.h"
#include "engine/stated_time.h"
#include "engine/world.h"
#include "feeds/formats.h"
#include "feeds/tracker.h"
#include "fuzz/target.h"
#include "live/feed_spec.h"
#include "scene/apply.h"
#include "scene/command_text.h"
#include "scene/scene_file.h"
#include "testing/support.h"

namespace tellurion::fuzz {
namespace {

bool readsValue(ByteSpan bytes) {
  const std::string text(textIn(bytes));
  const std::array accepted{
      parseStatedPosition(text).has_value(), parseStatedTime(text).has_value(),
      parseHeight(text, Datum::kGround).has_value(), parseInput(text, InputOptions()).has_value(),
      live::parseFeed(text).has_value()};
  return std::ranges::count(accepted, true) > 0;
}

// In two pieces, as a socket may give it.
Target ofStream(const std::string& name, feeds::Format format, std::vector<Bytes> seeds) {
  const auto read = [format](ByteSpan bytes) {
    const scene::Time now = *scene::timeIn("2025-06-01T12:00Z");
    const auto decoder = feeds::makeDecoder({format});
    std::vector<feeds::Report> reports;
    decoder->feed(textIn(bytes.first(bytes.size() / 3)), now, reports);
    decoder->feed(textIn(bytes.subspan(bytes.size() / 3)), now, reports);
    decoder->finish(now, reports);
    feeds::Tracker tracker;
    tracker.advance(now);
    for (const feeds::Report& report : reports) tracker.apply(report);
    valueOf(scene::parseScene(scene::sceneText({{tracker.layer()}}, {}), "picture"));
    return !reports.empty();
  };
  return {name, read, std::move(seeds)};
}

// A TakMessage: a CotEvent with its type, uid, three times, latitude and longitude.
Bytes takMessage() {
  WireWriter event;
  event.count(1 << 3 | 2).text("a-f-G-U-C").count(5 << 3 | 2).text("phone");
  for (const int field : {6, 7, 8})
    event.count(field << 3).count(1'748'779'200'000 + 9000LL * field);
  event.count(10 << 3 | 1).real(47.25).count(11 << 3 | 1).real(11.5);
  event.count(15 << 3 | 2).text("\x0A\x1B<contact callsign='Alpha'/>");
  const Bytes message = WireWriter().count(2 << 3 | 2).text(textIn(event.bytes)).bytes;
  return WireWriter().fixed(0xBF, 1).text(textIn(message)).bytes;
}

// A peer's edit, on a scene that has every kind of item.
Target ofCommands() {
  const std::vector<Bytes> texts = samplesOf(".tellurion");
  const Bytes& richest = *std::ranges::max_element(texts, {}, &Bytes::size);
  const scene::Scene start = valueOf(scene::parseScene(textIn(richest), "scene"));
  const auto read = [start](ByteSpan bytes) {
    scene::ItemLists lists;
    const auto done = scene::parseCommand(textIn(bytes)).and_then([&](const scene::Command& edit) {
      return applied(start, edit, scene::Checks::kAll, lists);
    });
    if (!done) return false;
    valueOf(scene::parseScene(scene::sceneText(done->scene, {}), "edited"));
    valueOf(applied(done->scene, done->inverse, scene::Checks::kNone, lists));
    return true;
  };
  const scene::Layer& layer =
      *std::ranges::max(flatLayers(start), {}, [](const scene::FlatLayer& one) {
         return one.layer->items->size();
       }).layer;
  const scene::ItemPtr item = layer.items->front();
  const std::vector<scene::Command> commands{
      {{scene::RemoveItems{{item->id}}, scene::AddItems{layer.id, {item}, {0}}}},
      {{scene::MoveItems{layer.id, {item->id}}, scene::EditItems{{{item, 0xFFE}}}}},
      {{scene::RemoveLayer{layer.id}, scene::AddLayer{layer}, scene::MoveLayer{layer.id}}},
      {{scene::EditSettings{start.settings, 0xFF}}}};
  std::vector<Bytes> seeds;
  seeds.reserve(commands.size());
  for (const scene::Command& command : commands)
    seeds.push_back(seedsOf({commandText(command)}).front());
  return {"command", read, seeds};
}

bool readsBodies(ByteSpan bytes) {
  static const auto kSystem = valueOf(astro::SolarSystem::builtIn());
  return astro::parseBodies(textIn(bytes), "input.bodies", kSystem->bodies()).has_value();
}

bool drawsSymbol(ByteSpan bytes) {
  meaningOf(textIn(bytes));
  return drawSymbol(textIn(bytes), {}, 0.25).has_value();
}

}  // namespace

std::vector<Target> textTargets() {
  std::vector<Bytes> lines = seedsOf(
      {R"({"class":"TPV","mode":3,"time":"2025-06-01T12:00:00Z","lat":47.1,"lon":11.2,"altHAE":9})"});
  for (const char* extension : {".nmea", ".sbs", ".jsonl"})
    std::ranges::move(samplesOf(extension), std::back_inserter(lines));
  std::vector<Bytes> events = samplesOf(".cot");
  events.push_back(takMessage());
  return {{"values", readsValue,
           seedsOf({"47.26,11.36", R"(47°15'36"N 11°21'36"E)", "32TPT7853136772", "NY 215 072",
                    "32T 678531 5236772", "JN57qg", "9000fthae", "2025-06-01T12:00:00.5+02:00",
                    "2025-06-01 sunset", "opacity=0.5:imagery:a.tif", "udp://:10110,format=nmea"})},
          ofStream("lines", feeds::Format::kDetected, lines),
          ofStream("cot-stream", feeds::Format::kCot, events),
          ofCommands(),
          {"bodies", readsBodies, samplesOf(".bodies")},
          {"symbol", drawsSymbol, seedsOf({"SFGPUCI----D", "10031000141211000000", "hospital"})}};
}

}  // namespace tellurion::fuzz
