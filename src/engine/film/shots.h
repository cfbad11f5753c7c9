// Ready-made shots, from a view.
#pragma once

#include "engine/film/film_set.h"
#include "scene/film.h"

namespace tellurion {

inline constexpr scene::Seconds kBetweenKeys{4};

scene::Shot stillShot(const Camera& view);

// Through the bookmarks, in their order.
scene::Shot tourShot(const std::vector<scene::Bookmark>& bookmarks);

// Once round the ground in the middle of the view, starting from that view. Nothing if the view is
// 2D, or has the sky there.
std::optional<scene::Shot> orbitShot(const FilmSet& set, const Camera& view);

// Behind the item, at a distance that suits the speed at which the film shows it going.
scene::Shot chaseShot(const FilmSet& set, const scene::Item& item, scene::Time start, double rate,
                      scene::Seconds length);

// A slow move that starts from the view: an arc that closes in, or from space the globe turning.
scene::Shot driftShot(const FilmSet& set, const Camera& view);

// With its keys moved in proportion.
scene::Shot withLength(scene::Shot shot, scene::Seconds length);

}  // namespace tellurion
