#include "places/name_search.h"

#include <cmath>

#include "places/fields.h"
#include "places/search_key.h"

namespace tellurion {
namespace {

// A score adds these to the importance, which is from 0 to 1. A hamlet's whole name ties with the
// start of a capital's, and a town at hand beats a capital of its name far away.
constexpr double kWholeName = 1, kWholeWords = 0.4, kStartOfWord = 0.35, kScatteredWords = 0.1;
constexpr double kOtherName = -0.2, kLaterWord = -0.15, kStartOfRegion = -0.3, kGuess = -3;
constexpr double kRegionWithoutComma = -0.25;
// Nearness adds up to this much at each of two scales, and half of it so many degrees away.
constexpr double kInRegion = 0.8, kRegionDegrees = 0.9, kOnSpot = 0.1, kSpotDegrees = 0.009;

constexpr std::size_t kMaxRegionWords = 4, kMaxParts = 10;

// One way to take the text: as a name, perhaps followed by the regions that it lies in.
struct Reading {
  std::vector<std::string> beginnings;
  std::vector<RegionFit> regions;  // Empty for any.
  double score = 0;
};

std::vector<std::string_view> partsOf(std::string_view text, char separator) {
  std::vector<std::string_view> parts = fieldsOf(text, separator);
  std::erase_if(parts, [](std::string_view part) { return keyOf(part).empty(); });
  return parts;
}

std::vector<Reading> narrowedReadings(std::string_view text, const RegionTable& regions) {
  std::vector<Reading> readings;
  const auto add = [&](std::span<const std::string_view> qualifiers, double score) {
    std::vector<RegionFit> fits = regions.fitting(qualifiers);
    if (fits.empty()) return;
    readings.push_back({beginningsOf({text.data(), qualifiers[0].data()}), std::move(fits), score});
  };
  // A name may have commas of its own.
  const std::vector<std::string_view> parts = partsOf(text, ',');
  if (parts.empty() || parts.size() > kMaxParts) return readings;
  for (std::size_t i = 1; i < parts.size(); ++i) add(std::span(parts).subspan(i), 0);

  const std::vector<std::string_view> words = partsOf(parts[0], ' ');
  for (std::size_t count = 1; count < words.size() && count <= kMaxRegionWords; ++count) {
    std::vector<std::string_view> qualifiers = parts;
    qualifiers[0] = {words[words.size() - count].data(), parts[0].data() + parts[0].size()};
    add(qualifiers, kRegionWithoutComma);
    if (count < 2) continue;
    // "Paris TX US"
    qualifiers.push_back(words.back());
    qualifiers[0] = {qualifiers[0].data(), words.back().data()};
    add(qualifiers, kRegionWithoutComma);
  }
  return readings;
}

// Gathers the best candidates, each place once.
class Ranking {
 public:
  Ranking(const PlaceQuery& query, const KeyTable& names, const PlaceTable& places)
      : query_(query), names_(names), places_(places) {
    if (query.near) lonScale_ = std::cos(query.near->lat.radians());
  }

  bool hasWholeName() const { return hasWholeName_; }
  bool wantsMore() const { return !hasWholeName_ && best_.size() < query_.limit; }

  void addBeginnings(const Reading& reading) {
    for (const std::string& beginning : reading.beginnings) add(beginning, reading, false);
  }

  // "frankfurt main"
  void addScatteredWords(const Reading& reading) {
    const std::string_view typed = reading.beginnings[0];
    if (typed.find(' ') == std::string_view::npos) return;
    names_.scan(typed.substr(0, typed.find(' ')), [&](std::string_view key, KeyTarget to) {
      if (startsWordsOf(typed, key)) offer(to, NameFit::kStart, kScatteredWords, reading);
      return true;
    });
  }

  void addTypos(const Reading& reading) {
    forEachTypo(
        reading.beginnings[0], [&](std::string_view start) { return names_.hasPrefix(start); },
        [&](std::string_view meant) { add(meant, reading, true); });
  }

  std::vector<PlaceMatch> matches() {
    std::vector<PlaceMatch> matches;
    for (const Candidate& one : leaders()) {
      matches.push_back({places_.place(one.id), one.fit, one.score});
    }
    return matches;
  }

 private:
  struct Candidate {
    double score;
    std::uint32_t id;
    NameFit fit;
  };

  void add(std::string_view beginning, const Reading& reading, bool guess) {
    const std::size_t length = beginning.size() - (beginning.ends_with(' ') ? 1 : 0);
    names_.scan(beginning, [&](std::string_view key, KeyTarget to) {
      const bool whole = key.size() == length + 1;
      if (query_.literal && (!whole || to.laterWord)) return whole;  // Whole keys sort first.
      NameFit fit = key[length] == ' ' ? NameFit::kWords : NameFit::kStart;
      if (whole && !to.laterWord) fit = NameFit::kWhole;
      const double score = fit == NameFit::kWhole   ? kWholeName
                           : fit == NameFit::kWords ? kWholeWords
                                                    : kStartOfWord;
      offer(to, guess ? NameFit::kGuess : fit, score + (guess ? kGuess : 0), reading);
      return true;
    });
  }

  double nearnessOf(const Spot& spot) const {
    const double north = spot.lat * kFinestStepDegrees - query_.near->lat.degrees;
    const double turn = std::abs(spot.lon * kFinestStepDegrees - query_.near->lon.degrees);
    const double east = std::min(turn, std::abs(360 - turn)) * lonScale_;
    const double away = std::sqrt(north * north + east * east);
    return kInRegion * kRegionDegrees / (kRegionDegrees + away) +
           kOnSpot * kSpotDegrees / (kSpotDegrees + away);
  }

  void offer(KeyTarget to, NameFit fit, double score, const Reading& reading) {
    if (to.id >= places_.size()) return;
    const Spot& spot = places_.spot(to.id);
    score += reading.score + spot.importance() + (to.otherName ? kOtherName : 0) +
             (to.laterWord ? kLaterWord : 0);
    if (!reading.regions.empty()) {
      const RegionFit region =
          spot.region < reading.regions.size() ? reading.regions[spot.region] : RegionFit::kNone;
      if (region == RegionFit::kNone) return;
      if (region == RegionFit::kStart) {
        score += kStartOfRegion;
        fit = std::min(fit, NameFit::kStart);
      }
    }
    if (query_.near) score += nearnessOf(spot);
    hasWholeName_ = hasWholeName_ || fit == NameFit::kWhole;
    if (score >= lowest_) keep({score, to.id, fit});
  }

  void keep(const Candidate& candidate) {
    Candidate& kept = best_.try_emplace(candidate.id, candidate).first->second;
    if (candidate.score > kept.score) kept = candidate;
    if (best_.size() / 4 <= query_.limit) return;
    const std::vector<Candidate> few = leaders();
    best_.clear();
    for (const Candidate& one : few) best_.emplace(one.id, one);
    lowest_ = few.back().score;
  }

  std::vector<Candidate> leaders() const {
    std::vector<Candidate> all;
    all.reserve(best_.size());
    for (const auto& [id, candidate] : best_) all.push_back(candidate);
    std::ranges::sort(all, [](const Candidate& a, const Candidate& b) {
      return std::tie(b.score, a.id) < std::tie(a.score, b.id);
    });
    all.resize(std::min(all.size(), query_.limit));
    return all;
  }

  const PlaceQuery& query_;
  const KeyTable& names_;
  const PlaceTable& places_;
  double lonScale_ = 1;
  std::unordered_map<std::uint32_t, Candidate> best_;
  double lowest_ = 2 * kGuess;
  bool hasWholeName_ = false;
};

// A town with a name in each of two languages is listed under the one that was asked for.
void putFirst(const std::string& key, Place& place) {
  if (place.otherNames.empty() || keyOf(place.name) == key) return;
  const auto asked = std::ranges::find(place.otherNames, key, keyOf);
  // But not under a code, or a transliteration in lower case.
  const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
  if (asked != place.otherNames.end() && asked->size() > 3 && !isLower(asked->front())) {
    std::swap(*asked, place.name);
  }
}

}  // namespace

std::vector<PlaceMatch> searchNames(const PlaceQuery& query, const KeyTable& names,
                                    const PlaceTable& places, const RegionTable& regions) {
  const std::string_view text = query.text.substr(0, 4 * kMaxKeyBytes);
  std::vector<Reading> readings{{beginningsOf(text)}};
  if (readings[0].beginnings.empty() || query.limit == 0) return {};
  Ranking ranking(query, names, places);
  ranking.addBeginnings(readings[0]);
  if (query.literal) return ranking.matches();

  if (!ranking.hasWholeName() || text.find(',') != std::string_view::npos) {
    for (Reading& reading : narrowedReadings(text, regions)) {
      ranking.addBeginnings(readings.emplace_back(std::move(reading)));
    }
  }
  if (ranking.wantsMore()) {
    for (const Reading& reading : readings) ranking.addScatteredWords(reading);
  }
  if (ranking.wantsMore()) {
    for (const Reading& reading : readings) ranking.addTypos(reading);
  }
  std::vector<PlaceMatch> matches = ranking.matches();
  for (PlaceMatch& match : matches) {
    if (match.fit != NameFit::kWhole) continue;
    for (const Reading& reading : readings) putFirst(reading.beginnings[0] + ' ', match.place);
  }
  return matches;
}

}  // namespace tellurion
