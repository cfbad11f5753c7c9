// With "ais" or "gps", prints a generated log. With a file, decodes it. With nothing, prints the
// rates of the decoders, the tracker and alerts. All on one thread, in CPU time.
#include <ctime>
#include <fstream>

#include "feeds/alerts.h"
#include "feeds/json_lines.h"
#include "feeds/log.h"
#include "feeds/test_lines.h"

namespace tellurion::feeds {
namespace {

constexpr int kThings = 10'000, kRounds = 20, kAreas = 1000;

LatLon placeOf(int thing, int round) {
  const int row = thing / 100;
  return latLon(50 + row * 0.02 + round * 5e-4, 2 + thing % 100 * 0.02);
}

std::string linesOf(std::string_view format, int thing, int round) {
  const double lat = placeOf(thing, round).lat.degrees, lon = placeOf(thing, round).lon.degrees;
  if (format == "ais") {
    const int mmsi = 211'000'000 + thing;
    const AisWriter voyage = voyageOf(mmsi, "ANNA");
    return (thing + round) % 20 == 0
               ? voyage.line(1, 2, "1") + voyage.line(2, 2, "1")
               : shipAt(mmsi, lat, lon, 123, 456, 47, (round * kThings + thing) / 100 % 60).line();
  }
  if (format == "sbs")
    return fmt::format("MSG,3,1,1,{:06X},1,,,,,,35000,,,{:.5f},{:.5f},,,0,0,0,0\n", thing, lat,
                       lon);
  if (format == "json") {
    return fmt::format(R"({{"uid":"t{}","lat":{:.6f},"lon":{:.6f},"speed_mps":3,"team":"red"}}{})",
                       thing, lat, lon, '\n');
  }
  const int second = (round * kThings + thing) / 3;
  const std::string time =
      fmt::format("{:02}{:02}{:02}.00", second / 3600, second / 60 % 60, second % 60);
  const std::string place = fmt::format("52{:07.4f},N,00454.5778,E", second % 5000 / 100.0);
  const std::array bodies{fmt::format("$GPGGA,{},{},1,08,0.95,16.0,M,47.0,M,,", time, place),
                          fmt::format("$GPRMC,{},A,{},0.58,251.34,010625,,,A", time, place),
                          std::string("$GPVTG,251.34,T,,M,0.58,N,1.07,K,A")};
  return sentence(bodies[(round * kThings + thing) % 3]);
}

std::string logOf(std::string_view format) {
  std::string log;
  for (int i = 0; i < kThings * kRounds; ++i) log += linesOf(format, i % kThings, i / kThings);
  return log;
}

double secondsOf(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void timeDecoder(std::string_view format) {
  constexpr std::size_t kPiece = 4096;
  const std::string log = logOf(format);
  const auto decoder = makeDecoder();
  Tracker tracker;
  std::vector<Report> reports;
  const double seconds = secondsOf([&] {
    for (std::size_t at = 0; at < log.size(); at += kPiece, reports.clear()) {
      const scene::Time now(scene::Seconds(1'748'779'200 + static_cast<double>(at) / 1e6));
      decoder->feed(std::string_view(log).substr(at, kPiece), now, reports);
      for (const Report& report : reports) tracker.apply(report);
    }
  });
  fmt::print("| Decode and track `{}` | {:.0f} lines a second |\n", format,
             static_cast<double>(decoder->counts.decoded) / seconds);
}

scene::Scene sceneOfAreas() {
  std::vector<scene::ItemPtr> items;
  for (int i = 0; i < kAreas; ++i) {
    const LatLon at = placeOf(i * 7919 % kThings, 30);
    scene::Path loop;
    for (int corner = 0; corner < 12; ++corner) {
      const double angle = corner * 30 * kRadiansPerDegree;
      loop.push_back({latLon(at.lat.degrees + 0.01 * std::sin(angle),
                             at.lon.degrees + 0.03 * std::cos(angle))});
    }
    scene::Item item{.id = scene::newId(), .position = {at}};
    item.shape = i % 2 == 0 ? scene::Shape(scene::Ring{.outerMetres = 1500})
                            : scene::Drawing{.figure = {.areas = {{loop}}}};
    item.attributes.set("alert", {"both"});
    items.push_back(std::make_shared<const scene::Item>(std::move(item)));
  }
  return {.layers = {{.items = std::make_shared<const decltype(items)>(items)}}};
}

void timePicture() {
  const scene::Scene plan = sceneOfAreas();
  Tracker tracker;
  AlertWatch watch;
  double applying = 0, watching = 0, drawing = 0, redrawing = 0;
  for (int round = 0; round < kRounds; ++round) {
    const scene::Time now{scene::Seconds(round)};
    const auto report = [&](int thing) {
      tracker.apply({.uid = std::to_string(thing),
                     .time = now,
                     .position = scene::Position{placeOf(thing, round)},
                     .metresPerSecond = 50,
                     .course = Degrees(0)});
    };
    Tracker::Changes changes;
    applying += secondsOf([&] {
      tracker.advance(now);
      for (int thing = 0; thing < kThings; ++thing) report(thing);
      changes = tracker.takeChanges();
    });
    watching += secondsOf([&] { watch.update(plan, changes, now); });
    drawing += secondsOf([&] { tracker.layer(); });
    report(0);
    redrawing += secondsOf([&] { tracker.layer(); });
  }
  fmt::print("| Track, and take the changes | {:.0f} reports a second |\n",
             kThings * kRounds / applying);
  fmt::print("| Alerts: all have moved, among 1,000 areas | {:.1f} ms |\n",
             watching * 1000 / kRounds);
  fmt::print("| The layer, when all have moved | {:.1f} ms |\n", drawing * 1000 / kRounds);
  fmt::print("| The layer, when one has | {:.2f} ms |\n", redrawing * 1000 / kRounds);
}

// To JSON, which is the work that gpsdecode does.
void transcribe(const char* file) {
  LogReader log(std::make_unique<std::ifstream>(file), savedAt(file), {});
  for (std::vector<Report> reports; log.next(reports); reports.clear()) {
    for (const Report& report : reports) std::fputs(jsonLineOf(report).c_str(), stdout);
  }
}

}  // namespace
}  // namespace tellurion::feeds

int main(int count, char** arguments) {
  using namespace tellurion::feeds;
  const std::string_view what = count > 1 ? arguments[1] : "";
  if (what == "ais" || what == "gps") {
    std::fputs(logOf(what).c_str(), stdout);
  } else if (!what.empty()) {
    transcribe(arguments[1]);
  } else {
    fmt::print("| 10,000 things | |\n|---|---|\n");
    for (const char* format : {"ais", "gps", "sbs", "json"}) timeDecoder(format);
    timePicture();
  }
}
