#include "astro/satellites/elements.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "astro/satellites/wgs72.h"
#include "base/text.h"

namespace tellurion::astro {
namespace {

constexpr std::size_t kMostListed = 5;

double semiMajorMetres(const Elements& elements) {
  return wgs72::kRadiusMetres * wgs72::semiMajorAxis(wgs72::perMinute(elements.revolutionsPerDay));
}

enum class Likeness : std::uint8_t { kNone, kPart, kShortName, kWhole, kNumber };

Likeness likenessOf(const Satellite& satellite, const std::string& wanted,
                    std::optional<std::uint32_t> number) {
  if (number == satellite.elements.number) return Likeness::kNumber;
  std::string name = lowerCase(satellite.name);
  // Elements that were copied from a web page have no-break spaces.
  for (std::size_t at = 0; (at = name.find("\u00A0", at)) != std::string::npos;)
    name.erase(at, 1)[at] = ' ';
  if (name == wanted || lowerCase(satellite.designator) == wanted) return Likeness::kWhole;
  if (name.starts_with(wanted + " (") || name.ends_with("(" + wanted + ")"))
    return Likeness::kShortName;
  // A number that is missing must not find STARLINK-1234 in its place.
  return !number && name.find(wanted) != std::string::npos ? Likeness::kPart : Likeness::kNone;
}

}  // namespace

double Elements::perigeeMetres() const {
  return semiMajorMetres(*this) * (1 - eccentricity) - wgs72::kRadiusMetres;
}

double Elements::apogeeMetres() const {
  return semiMajorMetres(*this) * (1 + eccentricity) - wgs72::kRadiusMetres;
}

const char* faultOf(const Elements& elements) {
  const auto within = [](double value, double least, double most) {
    return value >= least && value <= most;
  };
  if (elements.number > kLargestCatalogueNumber) return "its number has more than nine digits";
  if (!within(elements.epoch.time_since_epoch().count(), -1e11, 1e12))
    return "its epoch is out of range";
  if (!within(elements.revolutionsPerDay, 1e-8, 20))
    return "its mean motion is not between 0 and 20 revolutions a day";
  if (!within(elements.eccentricity, 0, 0.9999999))
    return "its eccentricity is not from 0 to under 1";
  if (!within(elements.inclination.degrees, 0, 180))
    return "its inclination is not between 0 and 180 degrees";
  for (const Degrees angle : {elements.node, elements.perigee, elements.meanAnomaly}) {
    if (!within(angle.degrees, -360, 360)) return "one of its angles is past 360 degrees";
  }
  return within(elements.drag, -1e3, 1e3) ? nullptr : "its drag term is out of range";
}

std::optional<std::uint32_t> catalogueNumberIn(std::string_view text) {
  constexpr std::string_view kLetters = "abcdefghjklmnpqrstuvwxyz";
  text = trimmed(text);
  std::size_t tenThousands = 0;
  if (const std::size_t letter = kLetters.find(lowerCase(text.substr(0, 1)));
      text.size() == 5 && letter != std::string_view::npos) {
    tenThousands = 10 + letter;
    text.remove_prefix(1);
  }
  if (text.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  const auto number = numberIn<std::uint32_t>(text);
  if (!number || *number > kLargestCatalogueNumber) return std::nullopt;
  return static_cast<std::uint32_t>(*number + 10'000 * tenThousands);
}

std::string mention(const Satellite& satellite) {
  if (satellite.elements.number == 0)
    return satellite.name.empty() ? "a satellite" : satellite.name;
  const std::string number = std::to_string(satellite.elements.number);
  return satellite.name.empty() || satellite.name == number
             ? "satellite " + number
             : fmt::format("{} ({})", satellite.name, number);
}

std::vector<std::size_t> satellitesCalled(std::span<const Satellite> satellites,
                                          std::string_view wanted) {
  const std::string lower = lowerCase(trimmed(wanted));
  const auto number = catalogueNumberIn(lower);
  std::vector<std::size_t> found;
  Likeness best = Likeness::kPart;
  for (std::size_t i = 0; i < satellites.size() && !lower.empty(); ++i) {
    const Likeness likeness = likenessOf(satellites[i], lower, number);
    if (likeness > best) found.clear();
    best = std::max(best, likeness);
    if (likeness == best) found.push_back(i);
  }
  // The modules of a station are all "ISS (...)", and the station goes by the first that flew.
  if (best == Likeness::kShortName) {
    const auto numberOf = [&](std::size_t i) { return satellites[i].elements.number; };
    const std::uint32_t first = numberOf(std::ranges::min(found, {}, numberOf));
    std::erase_if(found, [&](std::size_t i) { return numberOf(i) != first; });
  }
  return found;
}

Result<std::vector<std::size_t>> satellitesCalled(std::span<const Satellite> satellites,
                                                  std::span<const std::string> wanted) {
  std::set<std::size_t> all;
  for (const std::string& name : wanted) {
    const std::vector<std::size_t> found = satellitesCalled(satellites, name);
    if (found.empty()) {
      return fail(ErrorKind::kInvalid,
                  "There is no satellite \"{}\" among the inputs. Give a name, a part of one or a "
                  "catalogue number.",
                  name);
    }
    all.insert(found.begin(), found.end());
  }
  return std::vector(all.begin(), all.end());
}

std::size_t keepNearest(std::vector<Satellite>& satellites, Utc time) {
  // Satellites that are not yet catalogued share stand-in numbers, so the name counts too.
  std::map<std::pair<std::uint32_t, std::string>, std::size_t> places;
  std::vector<Satellite> kept;
  for (Satellite& satellite : satellites) {
    const auto [place, isNew] =
        places.try_emplace({satellite.elements.number, satellite.name}, kept.size());
    if (isNew) {
      kept.push_back(std::move(satellite));
      continue;
    }
    Satellite& earlier = kept[place->second];
    const auto apart = satellite.elements.epoch - earlier.elements.epoch;
    // Compared so, `time` may be as late as there is.
    if (apart.count() != 0 && (time > earlier.elements.epoch + apart / 2) == (apart.count() > 0))
      earlier = std::move(satellite);
  }
  const std::size_t count = satellites.size();
  satellites = std::move(kept);
  return count - satellites.size();
}

Result<Satellite> findSatellite(std::span<const Satellite> satellites, std::string_view wanted,
                                Utc time, std::string_view file) {
  const std::vector<std::size_t> found = satellitesCalled(satellites, wanted);
  if (found.empty()) {
    return fail(ErrorKind::kInvalid,
                "{}: it has no satellite \"{}\". Give a name or a catalogue number from it.", file,
                wanted);
  }
  std::set<std::uint32_t> numbers;
  std::string listed;
  for (const std::size_t i : found) {
    if (numbers.insert(satellites[i].elements.number).second && numbers.size() <= kMostListed)
      listed += (listed.empty() ? "" : ", ") + mention(satellites[i]);
  }
  if (numbers.size() > 1) {
    return fail(ErrorKind::kInvalid, "{}: \"{}\" fits {} satellites: {}{}. Give the number of one.",
                file, wanted, numbers.size(), listed,
                numbers.size() > kMostListed ? " and more" : "");
  }
  return satellites[std::ranges::min(found, {}, [&](std::size_t i) {
    return std::chrono::abs(satellites[i].elements.epoch - time);
  })];
}

}  // namespace tellurion::astro
