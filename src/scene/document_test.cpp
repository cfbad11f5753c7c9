#include "scene/document.h"

#include <gmock/gmock.h>

#include <set>

#include "scene/apply.h"
#include "scene/command_text.h"
#include "scene/item_index.h"
#include "scene/laydown.h"
#include "scene/scene_file.h"
#include "scene/test_scenes.h"
#include "testing/support.h"

namespace tellurion::scene {
namespace {

using testing::HasSubstr;

std::string bytesOf(const Scene& scene) {
  return sceneText(scene, "/plans");
}

TEST(History, AnyCommandsUndoneRestoreTheSavedBytesAndRedoneTheLaterOnes) {
  std::size_t steps = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    RandomEdits random(seed);
    Document document;
    std::vector<std::pair<std::uint64_t, std::string>> states{{document.revision(), bytesOf({})}};
    const auto state = [&] { return std::pair(document.revision(), bytesOf(*document.scene())); };
    for (int round = 0; round < 60; ++round) {
      if (random.below(10) == 0 && document.undoTitle()) {
        document.undo();
        states.pop_back();
        ASSERT_EQ(state(), states.back());
      }
      document.beginStep();
      for (std::size_t count = random.below(2) * random.below(6) + 1; count > 0; --count) {
        std::ignore = document.apply(random.command(*document.scene()), "Step");
      }
      random.below(10) == 0 ? document.cancelStep() : document.endStep();
      if (document.revision() != states.back().first) states.push_back(state());
      ASSERT_EQ(state(), states.back());
    }
    for (std::size_t i = states.size() - 1; i > 0; --i, ++steps) {
      document.undo();
      ASSERT_EQ(state(), states[i - 1]);
    }
    EXPECT_FALSE(document.undoTitle());
    for (std::size_t i = 1; i < states.size(); ++i) {
      document.redo();
      ASSERT_EQ(state(), states[i]);
    }
  }
  EXPECT_GT(steps, 1000);
}

TEST(Commands, AndTheirInversesSurviveSerialising) {
  std::set<std::size_t> kinds;
  ItemLists lists;
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    RandomEdits random(seed);
    Scene scene;
    for (int round = 0; round < 60; ++round) {
      Command command = random.command(scene);
      command.author = "Ana";
      const auto sent = [&](const Command& original, const Scene& to, Checks checks) {
        for (const Change& change : original.changes) kinds.insert(change.index());
        const Command received = valueOf(parseCommand(commandText(original)));
        EXPECT_EQ(commandText(received), commandText(original));
        return valueOf(applied(to, received, checks, lists));
      };
      const auto direct = applied(scene, command, Checks::kAll, lists);
      if (!direct) continue;
      const Applied remote = sent(command, scene, Checks::kAll);
      ASSERT_EQ(bytesOf(remote.scene), bytesOf(direct->scene));
      ASSERT_EQ(bytesOf(sent(remote.inverse, remote.scene, Checks::kNone).scene), bytesOf(scene));
      EXPECT_EQ(remote.inverse.author, "Ana");
      scene = direct->scene;
    }
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<Change>);
}

class Editing : public testing::Test {
 protected:
  const Scene& scene() const { return *document.scene(); }
  Id layer() const { return scene().layers[0].id; }
  Command rename(const std::string& name) const {
    return editItems(scene(), std::array{a}, [&](Item& item) { item.name = name; });
  }
  std::string order() const {
    std::string names;
    for (const ItemPtr& item : *scene().layers[0].items) names += item->name;
    return names;
  }
  std::string refusal(Command command) {
    const auto before = document.scene();
    const Error error = errorOf(document.apply(std::move(command), "Refused"));
    EXPECT_EQ(document.scene(), before);
    return error.message;
  }

  Document document{sceneWith({entity("a"), entity("b"), entity("c"), entity("d")})};
  std::vector<Id> ids = idsOf(*scene().layers[0].items);
  Id a = ids[0];
};

TEST_F(Editing, EditsOfDifferentPropertiesDoNotOverwriteEachOther) {
  const Command hide = editItems(scene(), std::array{a}, [](Item& item) { item.visible = false; });
  EXPECT_THAT(commandText(hide),
              HasSubstr(fmt::format(R"([{{"id":"{:x}","visible":false}}])", a.value)));
  ASSERT_OK(document.apply(rename("x"), "Rename"));
  ASSERT_OK(document.apply(hide, "Hide"));
  EXPECT_EQ(findItem(scene(), a)->name, "x");
  EXPECT_FALSE(findItem(scene(), a)->visible);
  EXPECT_EQ(document.undoTitle(), "Hide");
}

TEST_F(Editing, MovedItemsKeepTheirOrder) {
  ASSERT_OK(document.apply(moveItems(std::array{ids[2], a}, layer()), "Raise"));
  EXPECT_EQ(order(), "bdac");
  ASSERT_OK(document.apply(moveItems(std::array{ids[2], ids[3]}, layer(), false), "Lower"));
  EXPECT_EQ(order(), "dcba");
}

TEST_F(Editing, ADragIsOneStepAndKeepsNoneOfItsMoves) {
  std::vector<std::weak_ptr<const Item>> moves;
  document.beginStep();
  for (int i = 0; i < 1000; ++i) {
    ASSERT_OK(document.apply(rename(std::to_string(i)), "Drag"));
    moves.push_back(findItem(scene(), a));
  }
  EXPECT_EQ(std::ranges::count(moves, false, &std::weak_ptr<const Item>::expired), 1);
  document.endStep();
  document.undo();
  EXPECT_EQ(order(), "abcd");
  EXPECT_FALSE(document.undoTitle());
  document.redo();
  EXPECT_EQ(order(), "999bcd");
}

TEST_F(Editing, WhatChangesNothingIsNoStepAndKeepsRedo) {
  ASSERT_OK(document.apply(rename("x"), "Rename"));
  document.undo();
  ASSERT_OK(document.apply(rename("a"), "Same name"));
  ASSERT_OK(document.apply(moveItems(std::array{ids[3]}, layer()), "On top already"));
  document.beginStep();
  ASSERT_OK(document.apply(rename("y"), "There"));
  ASSERT_OK(document.apply(rename("a"), "And back"));
  document.endStep();
  EXPECT_FALSE(document.undoTitle());
  EXPECT_EQ(document.redoTitle(), "Rename");
}

TEST_F(Editing, RefusesWholeCommandsAndSaysWhy) {
  const auto offTheGlobe = [](Item& item) { item.position.place.lat = Latitude(91); };
  EXPECT_EQ(refusal(joined({rename("x"), editItems(scene(), ids, offTheGlobe)})),
            "The item \"x\" is not valid: a latitude is not between -90 and 90.");
  EXPECT_THAT(refusal(addItems(layer(), shared({overlay(Ring{.innerMetres = 2000})}))),
              HasSubstr("inner range"));
  EXPECT_THAT(refusal(addItems(layer(), {findItem(scene(), a)})),
              HasSubstr("Two items have the id"));
  EXPECT_THAT(refusal(removeItems(std::array{newId()})), HasSubstr("no longer"));
  EXPECT_THAT(refusal(moveLayer(layer(), layer(), 0)), HasSubstr("into itself"));
  EXPECT_THAT(refusal(addItems(layer(), std::vector(kMaxItems, findItem(scene(), a)))),
              HasSubstr("limited to 2000000 items"));
}

TEST_F(Editing, ALockCoversTheGroupButNotUndo) {
  const Id plan = layer();
  const Layer group{.id = newId(), .name = "Group"};
  ASSERT_OK(document.apply(joined({addLayer(group), moveLayer(plan, group.id, 0)}), "Group"));
  ASSERT_OK(document.apply(editLayer(scene(), group.id, [](Layer& each) { each.locked = true; }),
                           "Lock"));
  for (const Command& command :
       {rename("x"), removeItems(ids), addItems(plan, shared({entity("e")})), removeLayer(plan),
        removeLayer(group.id)}) {
    EXPECT_THAT(refusal(command), HasSubstr("Unlock"));
  }
  ASSERT_OK(document.apply(addLayer({.id = newId(), .locked = true}), "Add"));
  document.undo();
  EXPECT_EQ(scene().layers.size(), 1);
}

// Long lists are recycled, and many ids are found through one index.
TEST(LargeScenes, EarlierVersionsStayAsTheyWere) {
  std::vector<Item> items;
  items.reserve(12'000);
  for (int i = 0; i < 12'000; ++i) items.push_back(entity(std::to_string(i)));
  std::ranges::shuffle(items, std::mt19937(1));
  Document document(sceneWith(items));
  const auto first = document.scene();
  const std::string firstBytes = bytesOf(*first);
  std::vector<Id> ids = idsOf(*first->layers[0].items);
  for (std::size_t i = 0; i < 8; ++i) {
    const auto some = std::span(ids).subspan(i * 200, 100);
    const auto hide = [](Item& item) { item.visible = false; };
    ASSERT_OK(document.apply(
        i % 2 == 0 ? removeItems(some) : editItems(*document.scene(), some, hide), "Edit"));
  }
  const auto left = findItems(*document.scene(), ids);
  EXPECT_EQ(left.size(), 11'600);
  EXPECT_EQ(std::ranges::count(left, false, &Item::visible), 400);
  EXPECT_EQ(findItem(*document.scene(), items[5000].id)->name, items[5000].name);
  EXPECT_TRUE(bytesOf(*first) == firstBytes);
  while (document.undoTitle()) document.undo();
  EXPECT_TRUE(bytesOf(*document.scene()) == firstBytes);
}

}  // namespace
}  // namespace tellurion::scene
