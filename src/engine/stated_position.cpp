#include "engine/stated_position.h"

#include <algorithm>

#include "base/text.h"
#include "engine/position_text.h"
#include "engine/world.h"
#include "geo/geodesic.h"
#include "geo/positions.h"

namespace tellurion {
namespace {

constexpr std::size_t kCandidates = 50, kNamedInMessages = 3;

// With nearness, this lifts a hamlet in the inputs over a capital elsewhere, but not a shop.
constexpr double kInsideInputs = 0.3;
// Scores closer than this are rivals: a town ten times the size is 0.15 ahead.
constexpr double kRivalry = 0.2;
constexpr double kSameSpotMetres = 300;  // A street and its bus stop are no rivals.

// World-wide inputs say nothing of where the user is.
std::vector<Bounds> regionalInputs(const World* world) {
  std::vector<Bounds> boxes;
  if (world == nullptr) return boxes;
  for (const InputSummary& input : world->inputs) {
    if (input.bounds.east - input.bounds.west < 180) boxes.push_back(input.bounds);
  }
  return boxes;
}

std::string listOf(std::span<const PlaceMatch> matches) {
  std::string text;
  for (const PlaceMatch& match : matches.first(std::min(matches.size(), kNamedInMessages))) {
    text += fmt::format("{}{} ({})", text.empty() ? "" : "; ", descriptionOf(match.place),
                        match.place.kind);
  }
  return text;
}

Error unknownName(const std::string& name, std::span<const PlaceMatch> guesses) {
  if (!guesses.empty()) {
    return {ErrorKind::kUsage,
            fmt::format("No place is called '{}'. Did you mean: {}?", name, listOf(guesses))};
  }
  if (name.find_first_of("0123456789") != std::string::npos) return parsePosition(name).error();
  return {ErrorKind::kUsage,
          fmt::format("'{}' is neither coordinates nor a known place. Look for it with tellurion "
                      "search, or write latitude and longitude (47.26,11.36).",
                      name)};
}

}  // namespace

Result<StatedPosition> parseStatedPosition(std::string_view text) {
  const Result<LatLon> position = parsePosition(text);
  if (position) return *position;
  if (trimmed(text).empty() || isShapedLikeCoordinates(text)) return failure(position);
  return std::string(trimmed(text));
}

Result<> PositionFinder::openPlaces() {
  if (places_) return {};
  return openGazetteers(/*builtIn=*/true, {}, world_, warn_).map([&](SharedGazetteer all) {
    places_ = std::move(all);
  });
}

// By their fit, then their score.
std::vector<PlaceMatch> PositionFinder::candidatesFor(std::string_view name) const {
  const std::vector<Bounds> inputs = regionalInputs(world_);
  PlaceQuery query{.text = name, .limit = kCandidates};
  if (!inputs.empty()) {
    Bounds all = inputs[0];
    for (const Bounds& box : inputs) all = united(all, box);
    query.near = all.centre();
  }
  std::vector<PlaceMatch> matches = places_->search(query);
  for (PlaceMatch& match : matches) {
    const auto holds = [&](const Bounds& box) { return box.contains(match.place.position); };
    if (std::ranges::any_of(inputs, holds)) match.score += kInsideInputs;
  }
  std::ranges::stable_sort(matches, std::greater(), [](const PlaceMatch& match) {
    return std::pair(match.fit, match.score);
  });
  return matches;
}

Result<FoundPlace> PositionFinder::find(const StatedPosition& position) {
  if (const auto* coordinates = std::get_if<LatLon>(&position)) return foundAt(*coordinates);
  if (const auto opened = openPlaces(); !opened) return failure(opened);
  const auto& name = std::get<std::string>(position);
  std::vector<PlaceMatch> matches = candidatesFor(name);
  if (matches.empty() || matches[0].fit < NameFit::kWords) {
    if (world_ != nullptr && !world_->body.isEarth()) {
      return fail(
          ErrorKind::kUsage,
          "No place on {} is known as '{}'. Write its latitude and longitude, such as -20,145.5.",
          world_->body.name, name);
    }
    return tl::unexpected(unknownName(name, matches));
  }

  const PlaceMatch best = matches[0];
  matches.erase(matches.begin());
  std::erase_if(matches, [&](const PlaceMatch& other) {
    return other.fit < NameFit::kWords || other.score < best.score - kRivalry ||
           courseBetween(best.place.position, other.place.position).metres < kSameSpotMetres;
  });
  if (warn_ && (!matches.empty() || best.fit != NameFit::kWhole)) {
    warn_(
        fmt::format("'{}' is taken to be {} at {}.{}", name, listOf({&best, 1}),
                    positionText(best.place.position, PositionForm::kDecimal).value_or(""),
                    matches.empty() ? "" : fmt::format(" It could also be: {}.", listOf(matches))));
  }
  return foundAs(best);
}

}  // namespace tellurion
