#include "apps/viewer/space/change_of_home.h"

#include "engine/input_spec.h"
#include "engine/open_scene.h"
#include "scene/edits.h"
#include "scene/film.h"

namespace tellurion::viewer {
namespace {

// A map that does not say where it lies is on the plan's body. One that is not open is taken to be.
bool liesAtHome(const scene::FlatLayer& flat, const scene::Scene& scene, const World& opened) {
  const auto spec = parseInput(flat.layer->map);
  if (!spec || !spec->body.empty()) return false;
  if (!flat.visible) return true;
  const auto alone = worldOfScene({.layers = {*flat.layer}, .settings = scene.settings},
                                  {.builtInEarth = false}, {}, &opened);
  return !alone || !alone->inputs.empty() || !alone->unopened.empty();
}

}  // namespace

Result<scene::Command> changeOfHome(const scene::Scene& scene, const World& opened,
                                    const Body& body) {
  const std::string& old = scene.settings.home.name;
  std::vector<scene::Command> commands;
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    if (!flat.layer->items->empty()) {
      return fail(ErrorKind::kUsage,
                  "The plan has items on {}, so it cannot move to {}. Start a new plan first.", old,
                  body.name);
    }
    if (flat.layer->map.empty() || !liesAtHome(flat, scene, opened)) continue;
    commands.push_back(editLayer(scene, flat.layer->id, [&](scene::Layer& layer) {
      layer.map.insert(0, prefixOf("body", old));
    }));
  }
  for (std::size_t i = 0; i < scene.bookmarks.size(); ++i) {
    scene::Bookmark bookmark = scene.bookmarks[i];
    if (!bookmark.camera.body.empty()) continue;
    bookmark.camera.body = old;
    commands.push_back({{scene::RemoveBookmark{bookmark.id}, scene::AddBookmark{bookmark, i}}});
  }
  commands.push_back(editSettings(scene, [&](scene::Settings& settings) {
    settings.home = {body.name, body.ellipsoid};
    if (!settings.film) return;
    scene::Film film = *settings.film;
    for (scene::Shot& shot : film.shots) {
      for (scene::CameraKey& key : shot.keys) {
        if (key.camera.body.empty()) key.camera.body = old;
      }
    }
    settings.film = film;
  }));
  return joined(std::move(commands));
}

}  // namespace tellurion::viewer
