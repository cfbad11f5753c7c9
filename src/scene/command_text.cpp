#include "scene/command_text.h"

#include "scene/json/values.h"

namespace tellurion::scene {

// clang-format off
template <> inline constexpr std::tuple kProperties<AddItems>{
    Property<&AddItems::layer>{"layer"}, Property<&AddItems::items>{"items"},
    Property<&AddItems::indices>{"indices"}};
template <> inline constexpr std::tuple kProperties<RemoveItems>{
    Property<&RemoveItems::items>{"items"}};
template <> inline constexpr std::tuple kProperties<MoveItems>{
    Property<&MoveItems::layer>{"layer"}, Property<&MoveItems::items>{"items"},
    Property<&MoveItems::indices>{"indices"}, Property<&MoveItems::toTop>{"to_top"}};
template <> inline constexpr std::tuple kProperties<EditItems>{
    Property<&EditItems::edits>{"edits"}};
template <> inline constexpr std::tuple kProperties<AddLayer>{
    Property<&AddLayer::layer>{"layer"}, Property<&AddLayer::parent>{"parent"},
    Property<&AddLayer::index>{"index"}};
template <> inline constexpr std::tuple kProperties<RemoveLayer>{
    Property<&RemoveLayer::layer>{"layer"}};
template <> inline constexpr std::tuple kProperties<MoveLayer>{
    Property<&MoveLayer::layer>{"layer"}, Property<&MoveLayer::parent>{"parent"},
    Property<&MoveLayer::index>{"index"}};
template <> inline constexpr std::tuple kProperties<AddImages>{
    Property<&AddImages::images>{"images"}};
template <> inline constexpr std::tuple kProperties<RemoveImages>{
    Property<&RemoveImages::keys>{"keys"}};
template <> inline constexpr std::tuple kProperties<AddBookmark>{
    Property<&AddBookmark::bookmark>{"bookmark"}, Property<&AddBookmark::index>{"index"}};
template <> inline constexpr std::tuple kProperties<RemoveBookmark>{
    Property<&RemoveBookmark::bookmark>{"bookmark"}};
template <> inline constexpr std::tuple kProperties<Command>{
    Property<&Command::author>{"author"}, Property<&Command::changes>{"changes"}};
// clang-format on

namespace {

constexpr auto kChangeTags = std::to_array<std::string_view>(
    {"add_items", "remove_items", "move_items", "edit_items", "add_layer", "remove_layer",
     "move_layer", "edit_layer", "add_images", "remove_images", "add_bookmark", "remove_bookmark",
     "edit_settings"});
static_assert(kChangeTags.size() == std::variant_size_v<Change>);

template <class Owner>
void writeEdit(JsonWriter& out, Id id, const Owner& values, PropertySet properties) {
  out.open('{');
  if (id) writeMember(out, "id", id);
  writeProperties(out, values, properties);
  out.close('}');
}

}  // namespace

// The templates of values.h find these by their arguments' namespace.

static void write(JsonWriter& out, const ItemEdit& edit) {
  writeEdit(out, edit.values->id, *edit.values, edit.properties);
}
static void read(Reading& in, ItemEdit& edit) {
  Item values;
  edit.properties = readObject(in, values, Extra{"id", values.id});
  edit.values = std::make_shared<const Item>(std::move(values));
}

static void write(JsonWriter& out, const EditLayer& edit) {
  writeEdit(out, edit.values.id, edit.values, edit.properties);
}
static void read(Reading& in, EditLayer& edit) {
  edit.properties = readObject(in, edit.values, Extra{"id", edit.values.id});
}

static void write(JsonWriter& out, const EditSettings& edit) {
  writeEdit(out, {}, edit.values, edit.properties);
}
static void read(Reading& in, EditSettings& edit) {
  edit.properties = readObject(in, edit.values);
}

static void write(JsonWriter& out, const Change& change) {
  writeTagged(out, change, kChangeTags);
}
static void read(Reading& in, Change& change) {
  readTagged(in, change, kChangeTags);
}

std::string commandText(const Command& command) {
  JsonWriter out;
  write(out, command);
  return std::move(out).finish();
}

Result<Command> parseCommand(std::string_view text) try {
  Reading in;
  in.start(std::string(text));
  Command command;
  read(in, command);
  in.finish();
  // A scene's file may leave ids out, but then each copy of the scene would make up its own.
  if (in.madeIds) in.fail("what it adds has no id");
  return command;
} catch (const JsonFault& fault) {
  return fail(ErrorKind::kCorrupt, "The command cannot be read: {}.", fault.what());
}

}  // namespace tellurion::scene
