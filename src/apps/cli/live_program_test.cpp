#include <nlohmann/json.hpp>

#include <deque>
#include <fstream>
#include <random>

#include "apps/cli/test_program.h"
#include "base/child_process.h"
#include "base/system.h"
#include "io/test_rasters.h"
#include "live/cot/connection_package.h"
#include "live/cot/test_phone.h"
#include "live/test_session.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using live::eventually;
using testing::HasSubstr;

class LiveProgram : public ProgramTest {
 protected:
  LiveProgram() {
    environment = {"XDG_STATE_HOME=" + (folder / "state").string(),
                   "XDG_CONFIG_HOME=" + (folder / "config").string()};
  }

  // Destroying it sends SIGKILL.
  std::unique_ptr<ChildProcess> serve(const std::vector<std::string>& arguments) {
    fs::remove(folder / "metrics.json");
    std::vector<std::string> words = environment;
    words.insert(words.end(), {programDirectory() / "../bin/tellurion", "serve", "--port", "0",
                               "--metrics", folder / "metrics.json"});
    words.insert(words.end(), arguments.begin(), arguments.end());
    auto server = valueOf(ChildProcess::start("env", words));
    if (!eventually([&] { return fs::exists(folder / "metrics.json"); }))
      throw std::runtime_error("it never started");
    address = valueOf(live::resolveHostPort(
        nlohmann::json::parse(std::ifstream(folder / "metrics.json"))["address"]
            .get<std::string>()));
    return server;
  }

  live::HostPort address;
};

TEST_F(LiveProgram, AllConvergeOverAPoorLinkThoughTheServerIsKilled) {
  const fs::path plan = folder / "plan.tellurion";
  ASSERT_OK(scene::saveScene(live::planWith({live::markerAt("Camp")}), plan));
  const Bytes original = valueOf(readFile(plan));
  auto server = serve({plan});
  live::LossyProxy proxy(
      address, {.loss = 0.2, .duplication = 0.02, .delay = 250ms, .jitter = 100ms, .seed = 9});
  std::deque<live::TestEditor> editors;
  for (int i = 0; i < 4; ++i) editors.emplace_back(live::ClientOptions{.server = proxy.address()});
  for (live::TestEditor& editor : editors) editor.settle();

  // Bookmarks are only added, so each must be there once. Items are fought over.
  std::mt19937 random(4);
  std::vector<scene::Id> bookmarks;
  const auto editAtRandom = [&](live::TestEditor& editor) {
    const auto items = *scene::findLayer(editor.scene(), live::kPlan)->items;
    const scene::Id any = items.empty() ? scene::Id() : items[random() % items.size()]->id;
    const auto choice = any ? random() % 6 : 0;
    if (choice <= 1) editor.apply(scene::addItems(live::kPlan, {live::markerAt("New")}));
    if (choice == 2) editor.apply(scene::removeItems({&any, 1}));
    if (choice == 3) editor.apply(scene::moveItems({&any, 1}, live::kPlan, random() % 2 == 0));
    if (choice == 4)
      editor.edit(any, [&](scene::Item& item) { item.name = std::to_string(random()); });
    if (choice == 5) editor.document.undo();
    bookmarks.push_back(scene::newId());
    editor.client->submit(scene::addBookmark({bookmarks.back()}));
  };
  const auto editAWhile = [&] {
    for (int step = 0; step < 30; ++step, std::this_thread::sleep_for(40ms))
      editAtRandom(editors[random() % editors.size()]);
  };
  // Past its own, what a client has must have come through the journal.
  const auto acknowledged = [&] {
    std::size_t most = 0;
    for (live::TestEditor& editor : editors) most = std::max(most, editor.scene().bookmarks.size());
    return most;
  };
  editAWhile();
  ASSERT_TRUE(eventually([&] { return acknowledged() > 20; }));
  editAWhile();
  proxy.serverPort = 0;
  server.reset();
  editAWhile();
  server = serve({plan});
  proxy.serverPort = address.port;
  editAWhile();

  ASSERT_TRUE(eventually([&] {
    return std::ranges::all_of(editors,
                               [&](live::TestEditor& editor) {
                                 return editor.isSettled() &&
                                        live::sharedText(editor.scene()) ==
                                            live::sharedText(editors[0].scene());
                               }) &&
           editors[0].scene().bookmarks.size() == bookmarks.size();
  }));
  proxy.serverPort = 0;
  server.reset();
  const Outcome saved =
      run({"serve", plan, "--port", "0", "--seconds", "0", "-o", "edited.tellurion", "--json"});
  ASSERT_EQ(saved.status, 0) << saved.err;
  const scene::Scene edited = valueOf(scene::loadScene(folder / "edited.tellurion"));
  EXPECT_EQ(live::sharedText(edited), live::sharedText(editors[0].scene()));
  std::vector<scene::Id> kept;
  kept.reserve(edited.bookmarks.size());
  for (const scene::Bookmark& bookmark : edited.bookmarks) kept.push_back(bookmark.id);
  std::ranges::sort(kept);
  EXPECT_TRUE(kept == bookmarks);
  EXPECT_EQ(valueOf(readFile(plan)), original);
}

TEST_F(LiveProgram, WatchPrintsThePlanAndTheFeeds) {
  std::ofstream(folder / "plan.csv") << "name,lat,lon\nCamp,47.25,11.5\n";
  std::ofstream(folder / "boats.jsonl") << R"({"id":"b1","name":"Ferry","lat":53.5,"lon":8.125})"
                                        << "\n";
  const auto server =
      serve({folder / "plan.csv", "--feed", folder / "boats.jsonl", "--keys", folder / "keys"});
  nlohmann::json entities;
  ASSERT_TRUE(eventually([&] {
    const Outcome watched = run({"watch", address.text(), "--key", "keys/viewer.key", "--json"});
    if (watched.status != 0) throw std::runtime_error(watched.err);
    return (entities = nlohmann::json::parse(watched.out)["entities"]).size() == 2;
  }));
  EXPECT_EQ(entities[0]["name"], "Camp");
  EXPECT_EQ(entities[0]["lat"], 47.25);
  EXPECT_TRUE(entities[0]["id"].is_string());
  EXPECT_EQ(entities[1]["name"], "Ferry");
  EXPECT_NEAR(entities[1]["lon"].get<double>(), 8.125, 1e-9);

  const Outcome elsewhere =
      run({"watch", address.text(), "--key", "keys/editor.key", "--look-at", "47,11"});
  EXPECT_THAT(elsewhere.out, testing::AllOf(HasSubstr("Camp"), testing::Not(HasSubstr("Ferry"))));
  EXPECT_THAT(refusal(1, {"watch", address.text()}), HasSubstr("needs a key"));
  EXPECT_THAT(refusal(1, {"serve", "plan.csv", "--port", "0"}),
              HasSubstr("another server is using this journal"));
  EXPECT_THAT(refusal(1, {"serve", "--port", std::to_string(address.port)}),
              HasSubstr("choose another port"));
  EXPECT_THAT(refusal(1, {"serve", "plan.csv", "--port", "0", "--metrics", "plan.csv"}),
              HasSubstr("never overwritten"));
}

TEST_F(LiveProgram, ADayIsRecordedUpToAKillAndReplayed) {
  const fs::path plan = folder / "plan.tellurion", day = folder / "day.tellurec";
  ASSERT_OK(scene::saveScene(live::planWith({live::markerAt("Camp")}), plan));
  std::ofstream(folder / "boat.jsonl")
      << R"({"id":"b","name":"Ferry","lat":53.5,"lon":8,"time":1780000000}
{"id":"b","lat":53.6,"lon":8,"time":1780000001}
)";
  auto server = serve({plan, "--feed", folder / "boat.jsonl", "--record", day});
  {
    live::TestEditor editor({.server = address, .name = "Anna"});
    editor.settle();
    ASSERT_TRUE(eventually([&] { return editor.client->status().entities == 1; }));
    editor.apply(scene::addItems(live::kPlan, {live::markerAt("Pier")}));
    editor.settle();
  }
  nlohmann::json info;
  ASSERT_TRUE(eventually([&] {
    const Outcome told = run({"info", day, "--json"});
    if (told.status == 0) info = nlohmann::json::parse(told.out);
    return told.status == 0 && info["reports"] == 2 && info["edits"] == 1;
  }));
  server.reset();
  EXPECT_EQ(info["authors"][0]["name"], "Anna");

  ASSERT_EQ(run({"convert", day, "all.tellurion"}).status, 0);
  const scene::Scene all = valueOf(scene::loadScene(folder / "all.tellurion"));
  EXPECT_THAT(live::namesIn(all), testing::ElementsAre("Camp", "Pier", "Ferry"));
  EXPECT_EQ(all.layers.back().items->at(0)->track->segments.at(0).size(), 2);
  EXPECT_THAT(refusal(2, {"render", day, "--time", "2001-01-01", "-o", "then.png"}),
              HasSubstr("Give a --time between"));

  server = serve({day, "--rate", "1000"});
  live::TestEditor late({.server = address});
  late.settle();
  ASSERT_TRUE(eventually([&] {
    return live::namesIn(late.scene()).size() == 2 && late.client->status().entities == 1;
  }));
  late.apply(scene::addItems(live::kPlan, {live::markerAt("Afterthought")}));
  late.settle();
  EXPECT_THAT(late.client->takeNews().refusals, testing::ElementsAre(HasSubstr("replays")));
  EXPECT_THAT(live::namesIn(late.scene()), testing::ElementsAre("Camp", "Pier"));
}

TEST_F(LiveProgram, PhonesJoinWithThePackagesOfCertificatesAndHearEachOther) {
  const Outcome made = run({"certificates", "anna", "ben", "--address", "127.0.0.1", "-o", "tak"});
  ASSERT_EQ(made.status, 0) << made.err;
  const auto server = serve({"--cot-port", "0", "--cot-certificates", folder / "tak"});
  const auto cot = nlohmann::json::parse(std::ifstream(folder / "metrics.json"))["cot"];
  EXPECT_EQ(cot["tls"], true);
  const live::HostPort tak = valueOf(live::resolveHostPort(cot["address"].get<std::string>()));
  ASSERT_TRUE(tak.isLoopback());

  const auto contextOf = [&](const char* package) {
    const auto connection = valueOf(live::readConnectionPackage(folder / "tak" / package));
    return valueOf(
        valueOf(live::Tls::load())
            ->context(live::CertificateUse::kClient, connection.identity, connection.authority));
  };
  const auto annas = contextOf("anna.zip"), bens = contextOf("ben.zip");
  live::TestPhone anna(tak.port, annas.get()), ben(tak.port, bens.get());
  anna.send(live::contactEvent("Anna").xml());
  std::optional<feeds::cot::Frame> frame;
  while ((frame = ben.nextFrame()) && frame->bytes.find("uid-Anna") == std::string::npos) continue;
  EXPECT_TRUE(frame);
  EXPECT_TRUE(eventually([&] {
    return run({"watch", address.text()}).out.find("Anna") != std::string::npos;
  }));

  live::TestPhone stranger(tak.port);
  stranger.send(live::contactEvent("Eve").xml());
  EXPECT_FALSE(stranger.next());
}

TEST_F(LiveProgram, PrometheusIsToldOfTak) {
  const Outcome outcome =
      run({"serve", "--port", "0", "--cot-port", "0", "--seconds", "0", "--metrics", "live.prom"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(readText(folder / "live.prom"),
              testing::AllOf(HasSubstr("\ntellurion_cot_clients 0\n"),
                             HasSubstr("# TYPE tellurion_cot_malformed_total counter\n")));
}

}  // namespace
}  // namespace tellurion
