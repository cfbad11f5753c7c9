// What a peer or a feed names is never looked for on this machine.
#include <sys/inotify.h>
#include <unistd.h>

#include "apps/cli/test_program.h"
#include "io/test_rasters.h"
#include "live/server.h"
#include "live/test_session.h"
#include "scene/command_text.h"
#include "scene/node.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Strangers : public ProgramTest {
 protected:
  Strangers() {
    fs::create_directory(own);
    for (const char* name : {"deck.obj", "deck.mtl", "deck.png", "horn.wav", "eros.bodies"})
      fs::copy(fs::path(TELLURION_STORED "/1") / name, own);
    inotify_add_watch(watch, own.c_str(), IN_OPEN);
    environment = {"XDG_STATE_HOME=" + (folder / "state").string()};
  }
  ~Strangers() override { close(watch); }

  bool anyWasOpened() const {
    std::array<char, 1 << 16> events{};
    return read(watch, events.data(), events.size()) > 0;
  }
  // "OWN" stands for the folder of the user's own files.
  std::string named(std::string text) const {
    for (auto at = text.find("OWN"); at != std::string::npos;
         at = text.find("OWN", at + own.native().size()))
      text.replace(at, 3, own.native());
    return text;
  }
  void succeed(const std::vector<std::string>& command) const {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_FALSE(anyWasOpened()) << testing::PrintToString(command);
  }
  void draw(const std::string& input) const {
    succeed({"render", input, "--look-at", "48.1,11.1", "--size", "96x64", "-o", "a.png"});
  }

  fs::path own = folder / "own";
  int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
};

TEST_F(Strangers, AFeedsNamesOpenNothingThoughItIsRecordedAndExported) {
  writeText(
      folder / "things.jsonl",
      named(
          R"({"uid":"a","lat":48.1,"lon":11.1,"symbol":"OWN/deck.png","model":"OWN/deck.obj","icon":"OWN/deck.png","sound":"OWN/horn.wav"})"
          "\n"
          R"({"uid":"b","lat":48.1,"lon":11.11,"symbol":"image:OWN/deck.png","node":{"model":{"file":"OWN/deck.obj"}},"attributes":{"Model":"OWN/deck.obj"}})"
          "\n"
          R"({"uid":"c","lat":48.1,"lon":11.09,"shape":{"ground_image":{"image":"OWN/deck.png","corners":[[48,11],[48,11.2],[48.2,11.2],[48.2,11]]}}})"
          "\n"));
  writeText(folder / "events.cot", named(R"(<event version="2.0" uid="d" type="a-u-G" how="m-g"
      time="2026-06-01T09:00:00Z" start="2026-06-01T09:00:00Z" stale="2026-06-01T10:00:00Z">
    <point lat="48.11" lon="11.1" hae="0" ce="1" le="1"/>
    <detail><usericon iconsetpath="OWN/deck.png"/><__milsym id="image:OWN/deck.png"/>
      <image url="file://OWN/deck.png"/><fileshare filename="OWN/deck.obj"/></detail></event>)"));
  succeed({"serve", "--port", "0", "--seconds", "1", "--feed", "things.jsonl", "--feed",
           "events.cot", "--record", "day.tellurec"});
  EXPECT_THAT(run({"info", "day.tellurec", "--json"}).out, HasSubstr(R"("entities":4)"));
  draw("day.tellurec");
  // An attribute that is called "model" must not come back as a model.
  for (const std::string name : {"a.tellurion", "a.geojson", "a.csv", "a.kmz", "a.gpx"}) {
    succeed({"convert", "day.tellurec", name});
    succeed({"bundle", name, "-o", "a.tellurionz"});
  }
}

TEST_F(Strangers, APeersNamesOpenNothing) {
  const scene::Scene plan = valueOf(scene::parseScene(named(R"({"tellurion_scene":1,
    "settings":{"environment":{"thunder":"OWN/horn.wav","lightning_per_min":60}},
    "layers":[{"map":"OWN/eros.bodies"},{"items":[
      {"name":"Deck","position":[48.1,11.1],"symbol":"image:OWN/deck.png",
       "node":{"model":{"file":"OWN/deck.obj"},"sound":{"file":"OWN/horn.wav"}}},
      {"name":"Sign","position":[48.1,11.12],"symbol":"image:sign"}]}]})"),
                                                      "plan"));
  const std::string svg = named(R"(<!DOCTYPE svg [<!ENTITY own SYSTEM "file://OWN/deck.mtl">]>
    <svg xmlns="http://www.w3.org/2000/svg" xmlns:xi="http://www.w3.org/2001/XInclude" width="9" height="9">
    <rect width="4" height="4"/><image href="file://OWN/deck.png" width="9" height="9"/>
    <image href="own/deck.png" width="9" height="9"/><style>@import url(file://OWN/deck.mtl);</style>
    <text><xi:include href="file://OWN/deck.mtl" parse="text"><xi:fallback/></xi:include></text></svg>)");
  const auto server =
      valueOf(live::Server::start({}, {.address = {.port = 0}, .journal = folder / "journal"}));
  live::TestEditor peer({.server = server->address()});
  peer.settle();
  peer.apply(scene::joined(
      {scene::addScene(plan),
       scene::addImages({{"sign", std::make_shared<const Bytes>(svg.begin(), svg.end())}})}));
  peer.settle();
  succeed({"watch", server->address().text(), "--seconds", "0.3", "-o", "shared.tellurion"});
  const scene::Scene shared = valueOf(scene::loadScene(folder / "shared.tellurion"));
  EXPECT_THAT(live::namesIn(shared), testing::ElementsAre("Deck", "Sign"));
  EXPECT_EQ(shared.images.size(), 1U);
  draw("shared.tellurion");
  succeed({"bundle", "shared.tellurion", "--maps", "-o", "a.tellurionz"});

  // The user's own plan does open them, so the watch works.
  ASSERT_OK(scene::saveScene(plan, folder / "own.tellurion"));
  run({"bundle", "own.tellurion", "-o", "a.tellurionz"});
  EXPECT_TRUE(anyWasOpened());
}

}  // namespace
}  // namespace tellurion
