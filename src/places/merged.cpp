#include "places/merged.h"

#include <algorithm>

#include "geo/geodesic.h"
#include "geo/tiling.h"
#include "places/kinds.h"

namespace tellurion {
namespace {

constexpr std::size_t kNamesakesToTry = 6;

// `place` stays under its name, but takes what a later list knows better.
void absorb(Place& place, const Place& later) {
  place.position = later.position;
  place.importance = std::max(place.importance, later.importance);
  if (later.sizeMetres > 0) place.sizeMetres = later.sizeMetres;
  if (place.region.empty()) place.region = later.region;
  const auto add = [&](const std::string& name) {
    if (name != place.name && std::ranges::count(place.otherNames, name) == 0) {
      place.otherNames.push_back(name);
    }
  };
  add(later.name);
  std::ranges::for_each(later.otherNames, add);
}

bool isSame(const Place& a, const Place& b) {
  return a.position == b.position && couldBeOnePlace(a, b) &&
         (a.name == b.name || std::ranges::count(a.otherNames, b.name) > 0);
}

class Merged : public Gazetteer {
 public:
  explicit Merged(std::vector<SharedGazetteer> parts) : parts_(std::move(parts)) {}

  std::vector<std::string> credits() const override {
    std::vector<std::string> all;
    for (const SharedGazetteer& part : parts_)
      std::ranges::move(part->credits(), std::back_inserter(all));
    return all;
  }

  std::vector<PlaceMatch> search(const PlaceQuery& query) const override {
    std::vector<PlaceMatch> all;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      const auto earlier = std::ssize(all);
      for (PlaceMatch& match : parts_[part]->search(query)) {
        settle(match.place, part);
        // One whole name also joins two that their lists give no name in common.
        const auto twin = std::find_if(all.begin(), all.begin() + earlier, [&](const auto& other) {
          return isSame(other.place, match.place) ||
                 (std::min(other.fit, match.fit) == NameFit::kWhole &&
                  couldBeOnePlace(other.place, match.place) && !twinOf(other.place, part));
        });
        if (twin == all.begin() + earlier) {
          all.push_back(std::move(match));
          continue;
        }
        if (match.fit > twin->fit || match.fit == NameFit::kWhole) {
          std::swap(twin->place.name, match.place.name);
          std::erase(twin->place.otherNames, twin->place.name);
        }
        absorb(twin->place, match.place);
        twin->fit = std::max(twin->fit, match.fit);
        twin->score = std::max(twin->score, match.score);
      }
    }
    if (std::ranges::count(all, NameFit::kWhole, &PlaceMatch::fit) > 0) {
      std::erase_if(all, [](const PlaceMatch& match) { return match.fit == NameFit::kGuess; });
    }
    std::ranges::stable_sort(all, std::greater(), &PlaceMatch::score);
    all.resize(std::min(all.size(), query.limit));
    return all;
  }

  std::vector<Place> prominentIn(const TileKey& tile, std::size_t limit) const override {
    std::vector<Place> all;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      const auto earlier = std::ssize(all);
      for (Place& place : parts_[part]->prominentIn(tile, limit)) {
        // What has moved into the next tile is labelled there.
        if (settle(place, part) && tileAt(place.position, tile.level) != tile) continue;
        const auto same = [&](const Place& other) { return isSame(other, place); };
        if (std::none_of(all.begin(), all.begin() + earlier, same)) all.push_back(std::move(place));
      }
    }
    std::ranges::stable_sort(all, std::greater(), &Place::importance);
    all.resize(std::min(all.size(), limit));
    return all;
  }

 private:
  std::optional<Place> twinOf(const Place& place, std::size_t part) const {
    std::optional<Place> nearest;
    const auto metresTo = [&](const Place& other) {
      return courseBetween(place.position, other.position).metres;
    };
    for (PlaceMatch& match :
         parts_[part]->search({place.name, place.position, kNamesakesToTry, true})) {
      if (couldBeOnePlace(place, match.place) &&
          (!nearest || metresTo(match.place) < metresTo(*nearest))) {
        nearest = std::move(match.place);
      }
    }
    return nearest;
  }

  // Moves a place of `part` to where later parts have it, and says whether one does.
  bool settle(Place& place, std::size_t part) const {
    bool found = false;
    for (std::size_t later = part + 1; later < parts_.size(); ++later) {
      if (const std::optional<Place> twin = twinOf(place, later)) {
        absorb(place, *twin);
        found = true;
      }
    }
    return found;
  }

  std::vector<SharedGazetteer> parts_;
};

}  // namespace

SharedGazetteer mergedGazetteer(std::vector<SharedGazetteer> parts) {
  std::erase(parts, nullptr);
  return parts.size() == 1 ? parts[0] : std::make_shared<Merged>(std::move(parts));
}

}  // namespace tellurion
