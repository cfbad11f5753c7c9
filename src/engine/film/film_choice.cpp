#include "engine/film/film_choice.h"

#include "base/joined.h"
#include "engine/film/shots.h"
#include "scene/motion.h"

namespace tellurion {
namespace {

constexpr scene::Seconds kChaseLength{20};

Result<scene::ItemPtr> itemNamed(const scene::Scene& scene, const std::string& name) {
  constexpr std::size_t kMostListed = 5;
  std::vector<scene::ItemPtr> named, moving;
  std::vector<std::string> others;
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (item->name == name) {
        named.push_back(item);
        if (moves(scene, *item) && !item->shape) moving.push_back(item);
      } else if (others.size() < kMostListed && !item->name.empty() && moves(scene, *item)) {
        others.push_back('"' + item->name + '"');
      }
    }
  }
  if (!moving.empty()) named = moving;
  if (named.size() == 1) return named[0];
  if (!named.empty()) {
    return fail(ErrorKind::kInvalid, "{} items are named \"{}\". Rename the one to be chased.",
                named.size(), name);
  }
  return fail(ErrorKind::kInvalid, "No item is named \"{}\". {}", name,
              others.empty() ? "Give an input that has a track or a moving entity."
                             : "Among those that move are " + joined(others, ", ") + ".");
}

// Unless the clock is given, it shows a track from end to end.
Result<scene::Shot> chaseOf(const FilmSet& set, const CameraRequest& camera,
                            const FilmChoice& choice, scene::Time opening) {
  if (camera.at || camera.altitude || camera.lookAt) {
    return fail(ErrorKind::kUsage,
                "A chase places the camera itself, so no --at, --altitude or --look-at. Give "
                "--range, --heading and --pitch.");
  }
  const auto item = itemNamed(*set.scene, choice.chase);
  if (!item) return failure(item);
  const scene::Seconds length = choice.length.value_or(kChaseLength);
  double rate = choice.speed.value_or(1);
  if ((*item)->track && !choice.start) {
    scene::Layer alone;
    alone.items = std::make_shared<const std::vector<scene::ItemPtr>>(1, *item);
    if (const auto period = periodOf(scene::Scene{{alone}})) {
      opening = period->start;
      rate = choice.speed.value_or(std::max((period->end - period->start) / length, 1.0));
    }
  }
  scene::Shot shot = chaseShot(set, **item, opening, rate, length);
  shot.rangeMetres = camera.range.value_or(shot.rangeMetres);
  shot.heading = camera.heading.value_or(shot.heading);
  shot.pitch = camera.pitch.value_or(shot.pitch);
  shot.fov = camera.fov;
  if (camera.projection == Projection::kMap) {
    shot.kind = scene::Shot::Kind::kStill;
    shot.keys = {
        {{}, {{{}, EllipsoidHeight(shot.rangeMetres)}, {}, {}, {}, shot.fov, camera.projection}}};
  }
  return shot;
}

Result<scene::Shot> shotOf(const FilmSet& set, const CameraRequest& camera, const Camera& view,
                           const FilmChoice& choice) {
  if (choice.bookmarks) {
    if (set.scene->bookmarks.size() > 1) return tourShot(set.scene->bookmarks);
    return fail(ErrorKind::kInvalid,
                "A tour needs two bookmarks, and the inputs have {}. Add them in the viewer, and "
                "give the scene that it saves.",
                set.scene->bookmarks.size());
  }
  if (!choice.orbit) return camera.at || camera.lookAt ? stillShot(view) : driftShot(set, view);
  auto orbit = orbitShot(set, view);
  if (!orbit) {
    return fail(ErrorKind::kUsage,
                "An orbit goes round the ground in the middle of a 3D view, and this view has "
                "none. Give --look-at and --range, without --2d.");
  }
  orbit->sweep = *choice.orbit;
  // Whole turns keep an even pace, so that the film loops.
  orbit->eased = std::remainder(choice.orbit->degrees, 360) != 0;
  return *orbit;
}

scene::Film withClock(scene::Film film, scene::Time opening, const FilmChoice& choice) {
  const scene::Time own = film.shots[0].start.value_or(opening);
  film.shots[0].start = own;
  for (scene::Shot& shot : film.shots) {
    if (shot.start) shot.start = choice.start.value_or(own) + (*shot.start - own);
    shot.rate *= choice.speed.value_or(1);
  }
  return film;
}

}  // namespace

Result<scene::Film> chooseFilm(const World& world, const Picture& picture,
                               const CameraRequest& camera, const Camera& view,
                               const FilmChoice& choice) {
  const FilmSet set = filmSetOf(world, picture.scene, picture.exaggeration);
  const int moves =
      int{choice.orbit.has_value()} + int{!choice.chase.empty()} + int{choice.bookmarks};
  if (moves > 1)
    return fail(ErrorKind::kUsage, "Give only one of --orbit, --chase and --bookmarks.");
  const scene::Time opening = choice.start.value_or(filmOpening(*set.scene, picture.time));
  if (!choice.chase.empty()) {
    return chaseOf(set, camera, choice, opening).map([](const scene::Shot& shot) {
      return scene::Film{{shot}};
    });
  }
  const auto& own = set.scene->settings.film;
  if (moves == 0 && !camera.at && !camera.lookAt && own && !own->shots.empty())
    return withClock(*own, opening, choice);
  return shotOf(set, camera, view, choice).map([&](const scene::Shot& shot) {
    return withClock({{choice.length ? withLength(shot, *choice.length) : shot}}, opening, choice);
  });
}

}  // namespace tellurion
