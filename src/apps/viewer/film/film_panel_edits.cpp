// The part of FilmPanel that changes the film.
#include <QTreeWidgetItem>
#include "apps/viewer/film/film_panel.h"
#include "apps/viewer/film/key_edits.h"
#include "engine/film/shots.h"
#include "scene/edits.h"

namespace tellurion::viewer {

std::optional<scene::Shot> FilmPanel::orbitOfView() const {
  // The drawn ground is at hand, where reading the inputs would hold up the window.
  const Navigator& navigator = desk_.map.navigator();
  const Stage& stage = navigator.stage();
  return orbitShot(
      {.body = stage.body, .groundAt = [&](LatLon place) { return stage.groundAt(place); }},
      navigator.camera());
}

void FilmPanel::addKey(const Camera& camera, const std::string& name) {
  const auto entry = current();
  if (!entry || !film_.shots[entry->shot].hasKeys()) return addShot({.keys = {{{}, camera, name}}});
  const std::size_t index = entry->key ? *entry->key + 1 : film_.shots[entry->shot].keys.size();
  change("Add Key", {entry->shot, index}, [&](scene::Film& film) {
    insertKey(film.shots[entry->shot], index, {{}, camera, name});
  });
}

void FilmPanel::addShot(scene::Shot shot) {
  const auto entry = current();
  const std::size_t index = entry ? entry->shot + 1 : film_.shots.size();
  if (index == 0) shot.start = desk_.plan.time();
  change("Add Shot", {index}, [&](scene::Film& film) {
    film.shots.insert(film.shots.begin() + static_cast<std::ptrdiff_t>(index), std::move(shot));
  });
}

void FilmPanel::move(int steps) {
  const Entry from = current().value();
  Entry to = from;
  (to.key ? *to.key : to.shot) += static_cast<std::size_t>(steps);
  change(to.key ? "Move Key" : "Move Shot", to, [&](scene::Film& film) {
    to.key ? swapKeys(film.shots[to.shot], *from.key, *to.key)
           : std::swap(film.shots[from.shot], film.shots[to.shot]);
  });
}

void FilmPanel::setToView() {
  const Entry entry = current().value();
  change("Replace with This View", entry, [&](scene::Film& film) {
    scene::Shot& shot = film.shots[entry.shot];
    if (shot.hasKeys()) {
      shot.keys[entry.key.value_or(0)].camera = desk_.map.navigator().camera();
    } else if (const auto view = orbitOfView()) {
      if (!shot.item) shot.place = view->place;
      if (shot.kind == scene::Shot::Kind::kOrbit) shot.heading = view->heading;
      shot.rangeMetres = view->rangeMetres;
      shot.pitch = view->pitch;
      shot.fov = view->fov;
    }
  });
}

void FilmPanel::remove() {
  const auto entry = current();
  if (!entry) return;
  const bool keyAlone = entry->key && film_.shots[entry->shot].keys.size() > 1;
  change(keyAlone ? "Delete Key" : "Delete Shot", keyAlone ? *entry : Entry{entry->shot},
         [&](scene::Film& film) {
           if (keyAlone) return removeKey(film.shots[entry->shot], *entry->key);
           film.shots.erase(film.shots.begin() + static_cast<std::ptrdiff_t>(entry->shot));
         });
}

void FilmPanel::rename(const QTreeWidgetItem& row) {
  const Entry entry = entryOf(row);
  change(entry.key ? "Rename Key" : "Rename Shot", entry, [&](scene::Film& film) {
    scene::Shot& shot = film.shots[entry.shot];
    (entry.key ? shot.keys[*entry.key].name : shot.name) = row.text(0).toStdString();
  });
}

void FilmPanel::goToCurrent() {
  const Entry entry = current().value();
  const scene::Shot& shot = film_.shots[entry.shot];
  scene::Seconds since = entry.key ? shot.keys[*entry.key].at : scene::Seconds(0);
  // A shot's very end belongs to the next.
  if (entry.shot + 1 < film_.shots.size())
    since = std::min(since, lengthOf(shot) - scene::Seconds(1e-6));
  player_->setPlaying(false);
  player_->goTo(startOf(film_, entry.shot) + since);
}

void FilmPanel::change(const QString& title, Entry then,
                       const std::function<void(scene::Film&)>& edit) {
  scene::Film film = film_;
  edit(film);
  // Whichever shot comes first, the film opens at the same time.
  if (!film.shots.empty() && !film.shots[0].start && !film_.shots.empty())
    film.shots[0].start = film_.shots[0].start;
  if (film != film_) {
    desk_.plan.apply(scene::editSettings(*desk_.plan.scene(),
                                         [&](scene::Settings& settings) {
                                           settings.film = {};
                                           if (!film.shots.empty()) settings.film = film;
                                         }),
                     title);
  }
  refresh(then);
}

}  // namespace tellurion::viewer
