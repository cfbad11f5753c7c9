// Changes to a scene, as data. scene/edits.h makes them, and scene/apply.h carries them out.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

// A bit for each property, in the order of scene/properties.h.
using PropertySet = std::uint32_t;

// Where `indices` are given they rise, and say where each item ends up among the layer's.
struct AddItems {
  Id layer;
  std::vector<ItemPtr> items;
  std::vector<std::uint32_t> indices;  // By default on top.
};
struct RemoveItems {
  std::vector<Id> items;
};
struct MoveItems {
  Id layer;
  std::vector<Id> items;
  std::vector<std::uint32_t> indices;  // By default at one end, in the order that they had.
  bool toTop = true;
};

struct ItemEdit {
  ItemPtr values;  // Its id names the item.
  PropertySet properties = 0;
  // What `values` was made from, if known. While the scene still holds that, nothing is copied.
  ItemPtr basis;
};
struct EditItems {
  std::vector<ItemEdit> edits;
};

struct AddLayer {
  Layer layer;
  Id parent;
  std::optional<std::size_t> index;
};
struct RemoveLayer {
  Id layer;
};
struct MoveLayer {
  Id layer, parent;
  std::size_t index = 0;
};
struct EditLayer {
  Layer values;  // Its id names the layer. It has no items or children.
  PropertySet properties = 0;
};

struct AddImages {
  Images images;
};
struct RemoveImages {
  std::vector<std::string> keys;
};
struct AddBookmark {
  Bookmark bookmark;
  std::optional<std::size_t> index;
};
struct RemoveBookmark {
  Id bookmark;
};
struct EditSettings {
  Settings values;
  PropertySet properties = 0;
};

using Change =
    std::variant<AddItems, RemoveItems, MoveItems, EditItems, AddLayer, RemoveLayer, MoveLayer,
                 EditLayer, AddImages, RemoveImages, AddBookmark, RemoveBookmark, EditSettings>;

struct Command {
  std::vector<Change> changes;  // Made in turn.
  std::string author;           // Empty for this program's user.
};

}  // namespace tellurion::scene
