// The part of values.h that spells items, layers, bookmarks and images.
#include "scene/json/values.h"
#include "scene/validity.h"

namespace tellurion::scene {
namespace {

// Leaves the object open.
template <class Thing>
void writeWithId(JsonWriter& out, const Thing& thing) {
  out.open('{');
  writeMember(out, "id", thing.id);
  writeProperties(out, thing);
}

template <class Thing, class... Extras>
void readWithId(Reading& in, Thing& thing, Extras... extras) {
  readObject(in, thing, Extra{"id", thing.id}, extras...);
  if (thing.id) return;
  thing.id = newId();
  in.madeIds = true;
}

template <class T>
void writeLines(JsonWriter& out, std::string_view key, const std::vector<T>& list) {
  if (list.empty()) return;
  out.key(key);
  writeList(out, list, /*oneALine=*/true);
}

}  // namespace

void write(JsonWriter& out, const Shape& shape) {
  writeTagged(out, shape, kShapeTags);
}
void read(Reading& in, Shape& shape) {
  readTagged(in, shape, kShapeTags);
}

void write(JsonWriter& out, const ItemPtr& item) {
  writeWithId(out, *item);
  out.close('}');
}
void read(Reading& in, ItemPtr& item) {
  if (++in.itemCount > kMaxItems) in.fail(fmt::format("a scene is limited to {} items", kMaxItems));
  auto made = std::make_shared<Item>();
  readWithId(in, *made);
  if (const auto fault = faultOf(*made))
    in.fail(fmt::format("{} is not valid: {}", mention("item", made->name), *fault));
  item = std::move(made);
}

void write(JsonWriter& out, const Layer& layer) {
  writeWithId(out, layer);
  writeLines(out, "items", *layer.items);
  writeLines(out, "layers", layer.children);
  out.close('}');
}
void read(Reading& in, Layer& layer) {
  std::vector<ItemPtr> items;
  readWithId(in, layer, Extra{"items", items}, Extra{"layers", layer.children});
  layer.items = std::make_shared<const std::vector<ItemPtr>>(std::move(items));
}

void write(JsonWriter& out, const Bookmark& bookmark) {
  writeWithId(out, bookmark);
  out.close('}');
}
void read(Reading& in, Bookmark& bookmark) {
  readWithId(in, bookmark);
}

void write(JsonWriter& out, const Images& images) {
  out.open('{');
  for (const auto& [key, bytes] : images) {
    out.breakLine();
    writeMember(out, key, bytes);
  }
  out.close('}');
}
void read(Reading& in, Images& images) {
  in.forEachMember([&](std::string_view key) {
    const auto [entry, added] = images.try_emplace(std::string(key));
    if (!added) failAtRepeatedKey(in, key);
    read(in, entry->second);
  });
}

}  // namespace tellurion::scene
