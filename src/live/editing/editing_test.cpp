#include <fstream>

#include "live/editing/follower.h"
#include "live/editing/replica.h"
#include "live/interest/sample.h"
#include "live/test_session.h"
#include "scene/animation.h"
#include "scene/command_text.h"
#include "scene/environment.h"
#include "scene/node.h"
#include "scene/scripts.h"

namespace tellurion::live {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Everything that names a file or holds code has "secret" in it.
scene::Scene sceneWithOwnParts() {
  scene::Item crane = *markerAt("Crane");
  crane.node = scene::Node{.heading = Degrees(30),
                           .model = scene::ModelUse{.file = "/secret.glb", .material = "secret"},
                           .lamp = scene::Lamp(),
                           .sound = scene::Sound{"/secret.wav"}};
  crane.animation = scene::Animation{
      {{"node.heading_deg", {{{}, 5.0}}}, {"node.model.material", {{{}, std::string("secret2")}}}}};
  scene::Scene scene = planWith({std::make_shared<const scene::Item>(crane)});
  scene.layers.insert(scene.layers.begin(), {.id = {2}, .name = "Relief", .map = "/secret.tif"});
  scene.layers[1].children.push_back({.id = {3}, .map = "https://secret.invalid/{z}/{x}/{y}.png"});
  scene.settings.home = {"Moon", {1737400, 0}};
  scene.settings.scripts = scene::Scripts{{{"a", "print('secret')"}}};
  scene.settings.environment = scene::Environment{.rain = 0.5, .thunder = "/secret.ogg"};
  scene.settings.animation = scene::Animation{{{"thunder", {{{}, std::string("/secret2.ogg")}}}}};
  scene.images["../secret"] = std::make_shared<const Bytes>(Bytes{0xFF, 0xD8, 0});
  scene.images["secret"] = std::make_shared<const Bytes>(Bytes{'<', 'V', 'R', 'T'});
  return scene;
}

// Each brings one of those parts into a scene that has the crane.
std::vector<scene::Command> commandsWithOwnParts(const scene::Scene& full) {
  const scene::ItemPtr crane = full.layers[1].items->front();
  scene::Item another = *crane;
  another.id = scene::newId();
  const scene::PropertySet all = ~scene::PropertySet{0};
  return {scene::addItems(kPlan, {std::make_shared<const scene::Item>(another)}),
          {{scene::EditItems{{{crane, all}}}}},
          scene::addLayer(full.layers[0]),
          scene::addLayer({.id = {4}, .children = {full.layers[0]}}),
          {{scene::EditLayer{{.id = kPlan, .map = "/secret.tif"}, all}}},
          {{scene::EditSettings{full.settings, all}}},
          scene::addImages(full.images)};
}

struct ListSink : MessageSink {
  void send(Lane /*lane*/, ByteSpan message) override {
    messages.emplace_back(message.begin(), message.end());
  }
  std::size_t backlog(Lane /*lane*/) const override { return 0; }
  std::vector<Bytes> messages;
};

// Returns how many pieces of a whole scene it took.
int catchUp(Replica& replica, std::uint64_t editor, Ledger& ledger) {
  ListSink sink;
  replica.restart();
  Follower(editor, replica.history(), replica.sequence()).serve(ledger, sink);
  int pieces = 0;
  for (const Bytes& message : sink.messages) {
    EXPECT_LE(message.size(), kMaxLinkMessageBytes);
    WireReader in(message);
    const auto kind = in.kind<ToClient>();
    pieces += kind == ToClient::kScenePiece;
    EXPECT_TRUE(kind == ToClient::kCaughtUp ||
                (kind == ToClient::kEdit ? replica.readEdit(in) : replica.readPiece(in)));
  }
  return pieces;
}

void deliver(Replica& replica, std::uint64_t editor, Ledger& ledger) {
  ListSink sink;
  replica.restart();
  replica.send(sink);
  for (const Bytes& message : sink.messages) {
    WireReader in(ByteSpan(message).subspan(1));
    const std::uint64_t number = in.count();
    ledger.submit(editor, number, "Ann", in.text());
  }
  valueOf(ledger.settle(/*wait=*/true));
}

void add(Ledger& ledger, const std::string& name) {
  ASSERT_OK(ledger.apply(scene::addItems(kPlan, {markerAt(name)})));
  valueOf(ledger.settle(/*wait=*/true));
}

TEST(Shareable, NamesNoFileAndHoldsNoCode) {
  const scene::Scene full = sceneWithOwnParts();
  EXPECT_THAT(sharedText(full), Not(HasSubstr("secret")));
  EXPECT_THAT(sharedText(full),
              testing::AllOf(HasSubstr("lamp"), HasSubstr("node.heading_deg"), HasSubstr("rain")));
  EXPECT_EQ(shareable(full).settings.home, full.settings.home);
  EXPECT_EQ(scene::sceneText(withOwnParts(shareable(full), full), {}), scene::sceneText(full, {}));
  for (const scene::Command& command : commandsWithOwnParts(full)) {
    EXPECT_THAT(scene::commandText(command), HasSubstr("secret"));
    EXPECT_THAT(scene::commandText(shareable(command)), Not(HasSubstr("secret")));
  }
}

// A new field of text fails this until it has been judged.
TEST(Shareable, KeepsOnlyKnownFieldsOfText) {
  const std::vector<std::string> harmless{"name", "symbol", "node.socket"};
  for (const scene::Field& field : scene::itemFields()) {
    scene::Item item;
    if (field.kind != scene::Field::Kind::kText ||
        !scene::setField(item, field.path, std::string("secret")))
      continue;
    const bool kept = valueOf(scene::getField(shareable(item), field.path)) ==
                      scene::FieldValue(std::string("secret"));
    EXPECT_EQ(kept, std::ranges::count(harmless, field.path) == 1) << field.path;
  }
}

TEST(Ledger, RefusesWhatIsNotSharedAndNamesTheAuthor) {
  const scene::Scene full = sceneWithOwnParts();
  const auto ledger = valueOf(Ledger::open(full, {}));
  std::uint64_t number = 0;
  for (const scene::Command& command : commandsWithOwnParts(full)) {
    ledger->submit(7, ++number, "Ann", scene::commandText(command));
    EXPECT_TRUE(ledger->entry(number)->refused) << number;
  }
  scene::Command signedByAnother = scene::addItems(kPlan, {markerAt("Camp")});
  signedByAnother.author = "Bob";
  ledger->submit(7, ++number, "Ann", scene::commandText(signedByAnother));
  EXPECT_EQ(valueOf(ledger->settle()).back().command.value().author, "Ann");
  EXPECT_THAT(ledger->snapshot()->text, Not(HasSubstr("secret")));
}

TEST(Replica, TakesNoFileOrScriptFromAServer) {
  const scene::Scene full = sceneWithOwnParts();
  const std::string text = scene::sceneText(full, {});
  Replica replica(7);
  const Bytes piece = WireWriter()
                          .fixed(1, 8)
                          .count(0)
                          .count(0)
                          .count(text.size())
                          .count(0)
                          .raw(bytesIn(text))
                          .bytes;
  WireReader whole(piece);
  ASSERT_TRUE(replica.readPiece(whole));
  for (const scene::Command& command : commandsWithOwnParts(full)) {
    WireWriter out;
    LedgerEntry{.sequence = replica.sequence() + 1, .text = scene::commandText(command)}.write(out);
    WireReader in(out.bytes);
    EXPECT_TRUE(replica.readEdit(in));
  }
  EXPECT_THAT(namesIn(*replica.scene()), ElementsAre("Crane", "Crane"));
  EXPECT_THAT(scene::sceneText(*replica.scene(), {}), Not(HasSubstr("secret")));
  EXPECT_THAT(descriptionOf(*full.layers[1].items->front()), Not(HasSubstr("secret")));
  EXPECT_FALSE(
      itemOfDescription(R"({"id":"1","node":{"model":{"file":"/secret.glb"}}})")->node->model);
}

TEST(Ledger, AppliesAnEditOnceAcrossRestartsAndCompaction) {
  for (const std::size_t compactBytes : {0, 1 << 20}) {
    const TemporaryFolder folder;
    const LedgerOptions options{.folder = folder.path(), .compactBytes = compactBytes};
    auto ledger = valueOf(Ledger::open(sceneWithOwnParts(), options));
    Replica replica(7);
    catchUp(replica, 7, *ledger);
    const scene::ItemPtr camp = markerAt("Camp");
    replica.submit(scene::removeItems(std::array{camp->id}));
    replica.submit(scene::addItems(kPlan, {camp}));
    for (int i = 0; i < 20; ++i) replica.submit(scene::addItems(kPlan, {markerAt("Tent")}));
    deliver(replica, 7, *ledger);
    EXPECT_THAT(errorOf(Ledger::open({}, options)).message, HasSubstr("another server"));

    // The client has heard nothing, and so sends it all again. The removal could now succeed.
    ledger.reset();
    ledger = valueOf(Ledger::open({}, options));
    deliver(replica, 7, *ledger);
    EXPECT_EQ(catchUp(replica, 7, *ledger), compactBytes == 0 ? 1 : 0);
    EXPECT_EQ(ledger->sequence(), 22);
    EXPECT_EQ(replica.unconfirmed(), 0);
    EXPECT_THAT(replica.refusals, ElementsAre("That item is no longer in the scene."));
    EXPECT_EQ(scene::countItems(*replica.scene()), 22);
    EXPECT_EQ(sharedText(*replica.scene()), sharedText(*ledger->scene()));
    EXPECT_EQ(ledger->own().layers[0].map, "/secret.tif");
  }
}

TEST(Journal, KeepsEveryWholeRecordWhereverItIsTorn) {
  const TemporaryFolder folder;
  std::vector<std::string> warnings;
  const LedgerOptions options{.folder = folder.path(),
                              .warn = [&](const std::string& text) { warnings.push_back(text); }};
  std::vector<std::size_t> sizes;
  std::uint64_t history = 0;
  {
    const auto ledger = valueOf(Ledger::open(planWith(), options));
    history = ledger->history();
    for (const char* name : {"A", "B", "C"}) {
      add(*ledger, name);
      sizes.push_back(fs::file_size(folder / "journal"));
    }
  }
  const Bytes whole = valueOf(readFile(folder / "journal"));
  const auto store = [&](ByteSpan bytes) { std::ofstream(folder / "journal") << textIn(bytes); };
  for (std::size_t size = sizes[1]; size < sizes[2]; size += 7) {
    store(ByteSpan(whole).first(size));
    add(*valueOf(Ledger::open({}, options)), "D");
    EXPECT_THAT(namesIn(*valueOf(Ledger::open({}, options))->scene()), ElementsAre("A", "B", "D"))
        << size;
  }
  EXPECT_THAT(warnings, ElementsAre());

  Bytes damaged = whole;
  damaged[sizes[0] + 1] ^= 1;
  store(damaged);
  {
    const auto ledger = valueOf(Ledger::open({}, options));
    EXPECT_THAT(namesIn(*ledger->scene()), ElementsAre("A"));
    EXPECT_NE(ledger->history(), history);
  }
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("journal.damaged-1")));
  EXPECT_EQ(valueOf(readFile(folder / "journal.damaged-1")), damaged);

  store(bytesIn("tellurion-journal 2\n"));
  EXPECT_THAT(errorOf(Ledger::open({}, options)).message, HasSubstr("version 2"));
  store(bytesIn("Dear diary"));
  EXPECT_THAT(errorOf(Ledger::open({}, {.folder = folder.path(), .fresh = true})).message,
              HasSubstr("not a Tellurion journal"));
}

TEST(Journal, SettlesNothingThatItCannotWrite) {
  const TemporaryFolder folder;
  const auto ledger =
      valueOf(Ledger::open(planWith(), {.folder = folder / "gone", .compactBytes = 0}));
  fs::remove_all(folder / "gone");
  ASSERT_OK(ledger->apply(scene::addItems(kPlan, {markerAt(std::string(1000, 'A'))})));
  EXPECT_THAT(errorOf(ledger->settle(/*wait=*/true)).message, HasSubstr("cannot be written"));
  EXPECT_EQ(ledger->sequence(), 0);
  EXPECT_THAT(namesIn(*ledger->scene()), ElementsAre());
}

TEST(Journal, OutranksChangedInputsOnlyIfItHasEdits) {
  const TemporaryFolder folder;
  int warnings = 0;
  const auto open = [&](const std::string& name, bool fresh = false) {
    return valueOf(Ledger::open(
        planWith({markerAt(name)}),
        {.folder = folder.path(), .origin = name, .fresh = fresh, .warn = [&](const std::string&) {
           ++warnings;
         }}));
  };
  open("First");
  add(*open("Second"), "Edit");
  EXPECT_EQ(warnings, 0);
  EXPECT_THAT(namesIn(*open("Third")->scene()), ElementsAre("Second", "Edit"));
  EXPECT_EQ(warnings, 1);
  EXPECT_THAT(namesIn(*open("Third", /*fresh=*/true)->scene()), ElementsAre("Third"));
  EXPECT_TRUE(fs::exists(folder / "journal.old-1"));
}

TEST(Follower, SendsTheWholeSceneInPiecesToOneWhoIsTooFarBehind) {
  const auto ledger = valueOf(Ledger::open(planWith(), {.keptBytes = 1000}));
  Replica replica(7);
  catchUp(replica, 7, *ledger);
  add(*ledger, "A");
  EXPECT_EQ(catchUp(replica, 7, *ledger), 0);
  for (int i = 0; i < 30; ++i) add(*ledger, "B");
  EXPECT_EQ(catchUp(replica, 7, *ledger), 1);
  add(*ledger, std::string(3 << 20, 'C'));
  EXPECT_GT(catchUp(replica, 7, *ledger), 90);
  EXPECT_TRUE(sharedText(*replica.scene()) == sharedText(*ledger->scene()));

  replica.submit(scene::addItems(kPlan, {markerAt(std::string(3 << 20, 'D'))}));
  EXPECT_THAT(replica.refusals, ElementsAre(HasSubstr("2 MiB")));
}

TEST(Replica, KeepsOnlyTheEndOfADragThatItCouldNotSend) {
  const scene::ItemPtr camp = markerAt("Camp");
  const auto ledger = valueOf(Ledger::open(planWith({camp}), {}));
  Replica replica(7);
  catchUp(replica, 7, *ledger);
  for (int step = 1; step <= 50; ++step) {
    replica.submit(scene::editItems(*replica.scene(), std::array{camp->id},
                                    [&](scene::Item& item) { item.position = {latLon(step, 0)}; }));
  }
  EXPECT_EQ(replica.unconfirmed(), 1);
  deliver(replica, 7, *ledger);
  EXPECT_EQ(scene::findItem(*ledger->scene(), camp->id)->position.place, latLon(50, 0));
}

}  // namespace
}  // namespace tellurion::live
