#include "astro/body_keys.h"

#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <stdexcept>
#include <vector>

#include "astro/bodies_file.h"
#include "astro/frames.h"
#include "astro/spellings.h"
#include "astro/spin.h"
#include "base/joined.h"
#include "base/text.h"

namespace tellurion::astro {
namespace {

using Kind = CelestialBody::Kind;
using Theory = CelestialBody::Theory;
constexpr double kHuge = 1e15;
constexpr double kGravitation = 6.6743e-11;

// The text after the `=`. What reads it throws an invalid_argument that says what it should be.
struct KeyValue {
  std::string_view text;

  [[noreturn]] static void refuse(const std::string& wanted) {
    throw std::invalid_argument(wanted);
  }

  std::vector<double> numbers(std::size_t least, std::size_t most,
                              const std::string& wanted) const {
    std::vector<double> all;
    for (std::string_view rest = text; !rest.empty();) {
      const std::size_t end = std::min(rest.find_first_of(" \t"), rest.size());
      std::string_view word = rest.substr(0, end);
      if (word.ends_with(',')) word.remove_suffix(1);
      const std::optional<double> number = numberIn(word);
      if (!number || std::abs(*number) > kHuge) refuse(wanted);
      all.push_back(*number);
      rest = trimmed(rest.substr(end));
    }
    if (all.size() < least || all.size() > most) refuse(wanted);
    return all;
  }
  double number(double least, double most) const {
    const std::optional<double> value = numberIn(text);
    if (!value || *value < least || *value > most) {
      refuse(fmt::format("a number from {:g} to {:g}", least, most));
    }
    return *value;
  }
  template <class Whole>
  Whole whole() const {
    const std::optional<Whole> value = numberIn<Whole>(text);
    if (!value) refuse("a whole number");
    return *value;
  }
  double rate() const { return number(-1e6, 1e6); }
  Degrees angle() const { return Degrees(number(-720, 720)); }
  double kilometres() const { return 1000 * number(1e-4, kHuge); }
  std::size_t choice(std::initializer_list<std::string_view> words) const {
    const auto* found = std::ranges::find(words, lowerCase(text));
    if (found == words.end()) refuse("one of " + joined(words, ", "));
    return static_cast<std::size_t>(found - words.begin());
  }
  bool yes() const { return choice({"yes", "no", "true", "false"}) % 2 == 0; }
  Pole pole(const std::string& wanted = "a right ascension and a declination, in degrees") const {
    const std::vector<double> n = numbers(2, 2, wanted);
    if (std::abs(n[1]) > 90) refuse(wanted);
    return {Degrees(n[0]), Degrees(n[1])};
  }
  // Written for a kilometre, and kept for a metre.
  glm::dvec3 coefficients() const {
    const std::string wanted = "three numbers from 0 up, for red, green and blue";
    const std::vector<double> n = numbers(3, 3, wanted);
    if (std::ranges::min(n) < 0) refuse(wanted);
    return glm::dvec3(n[0], n[1], n[2]) / 1000.0;
  }
  glm::dvec3 tint() const {
    const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
    unsigned rgb = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end || rgb == 0) {
      refuse("a colour other than black, such as #c1845a");
    }
    const glm::dvec3 linear =
        glm::convertSRGBToLinear(glm::dvec3(rgb >> 16U, rgb >> 8U & 255U, rgb & 255U) / 255.0);
    return linear / glm::dot(linear, glm::dvec3(0.2126, 0.7152, 0.0722));
  }
};

KeplerOrbit& orbitOf(BodyDraft& draft) {
  if (!draft.body.orbit) {
    draft.body.orbit.emplace().plane = kEclipticPole;
    draft.body.theory = Theory::kNone;
  }
  return *draft.body.orbit;
}

Atmosphere& airOf(BodyDraft& draft) {
  if (!draft.body.atmosphere) draft.body.atmosphere.emplace();
  return *draft.body.atmosphere;
}

void setPlane(BodyDraft& draft, KeyValue value) {
  const std::string word = lowerCase(value.text);
  draft.inParentsEquator = word == "equator";
  // With this right ascension the angles count from the equinox.
  constexpr Pole kIcrfPole{Degrees(270), Degrees(90)};
  orbitOf(draft).plane =
      word == "ecliptic" ? kEclipticPole
      : word == "icrf" || word == "equator"
          ? kIcrfPole
          : value.pole("ecliptic, equator, icrf, or its pole's right ascension and declination");
}

void addRing(BodyDraft& draft, KeyValue value) {
  const std::string wanted =
      "a radius in km beyond the last, an optical depth, and an albedo for red, green and blue";
  std::vector<RingRadius>& rings = draft.body.rings;
  if (!draft.stated.contains("ring")) rings.clear();
  const std::vector<double> n = value.numbers(2, 5, wanted);
  RingRadius ring{n[0] * 1000, n[1], rings.empty() ? glm::dvec3(0.5) : rings.back().albedo};
  if (n.size() == 3) ring.albedo = glm::dvec3(n[2]);
  if (n.size() == 5) ring.albedo = {n[2], n[3], n[4]};
  if (n.size() == 4 || std::ranges::min(n) < 0 ||
      ring.metres <= (rings.empty() ? 0 : rings.back().metres)) {
    KeyValue::refuse(wanted);
  }
  rings.push_back(ring);
}

void setRadius(BodyDraft& draft, KeyValue value) {
  const std::string wanted = "the equatorial radius, and then the polar one if that is smaller";
  const std::vector<double> n = value.numbers(1, 2, wanted);
  if (n.back() <= 0 || n.back() > n.front()) KeyValue::refuse(wanted);
  draft.body.ellipsoid = {n.front() * 1000, 1 - n.back() / n.front()};
}

struct BodyKey {
  std::string_view name;
  void (*apply)(BodyDraft&, KeyValue);
  bool repeats = false;
};

using D = BodyDraft&;
using V = KeyValue;

// clang-format off
constexpr BodyKey kKeys[] = {
  {"parent", [](D d, V v) { d.body.parent = v.text; }},
  {"kind", [](D d, V v) {
     d.body.kind = static_cast<Kind>(v.choice({nameOf(Kind::kStar), nameOf(Kind::kPlanet),
         nameOf(Kind::kDwarfPlanet), nameOf(Kind::kMoon), nameOf(Kind::kMinor)})); }},
  {"naif", [](D d, V v) { d.body.naifId = v.whole<int>(); }},
  {"radius_km", setRadius},
  {"gm_km3_s2", [](D d, V v) { d.body.gm = v.number(0, kHuge) * 1e9; }},
  {"mass_kg", [](D d, V v) { d.body.gm = v.number(0, 1e35) * kGravitation; }},
  {"solid", [](D d, V v) { d.body.solid = v.yes(); }},
  {"albedo", [](D d, V v) { d.body.geometricAlbedo = v.number(0, 2); }},
  {"colour", [](D d, V v) { d.body.tint = v.tint(); }},
  {"luminosity", [](D d, V v) { d.body.solarLuminosities = v.number(0, 1e7); }},
  {"map", [](D d, V v) { d.body.map = (d.folder / v.text).lexically_normal().string(); }},
  {"seed", [](D d, V v) { d.body.seed = v.whole<std::uint64_t>(); }},
  {"terrain", [](D d, V v) {
     v.choice({"temperate", "desert", "ice", "barren", "volcanic", "ocean", "gas"});
     d.body.terrain = lowerCase(v.text); }},
  {"sea", [](D d, V v) { d.body.seaCover = v.number(0, 1); }},

  {"theory", [](D d, V v) {
     d.body.theory = static_cast<Theory>(1 + v.choice({"plan94", "epv00", "moon98"}));
     if (d.body.theory == Theory::kMoon) d.body.spin = moonSpin();
     d.body.orbit.reset(); }},
  {"plane", setPlane},
  {"epoch_jd", [](D d, V v) { orbitOf(d).epoch = {v.number(1e6, 1e7) - kJ2000}; }},
  {"semi_major_km", [](D d, V v) { orbitOf(d).semiMajorMetres = v.kilometres(); }},
  {"semi_major_au", [](D d, V v) { orbitOf(d).semiMajorMetres = v.number(1e-9, 1e9) * kAuMetres; }},
  {"eccentricity", [](D d, V v) { orbitOf(d).eccentricity = v.number(0, 0.999999); }},
  {"inclination", [](D d, V v) { orbitOf(d).inclination = Degrees(v.number(0, 180)); }},
  {"node", [](D d, V v) { orbitOf(d).node = v.angle(); }},
  {"periapsis", [](D d, V v) { orbitOf(d).periapsis = v.angle(); }},
  {"mean_anomaly", [](D d, V v) { orbitOf(d).meanAnomaly = v.angle(); }},
  {"period_days", [](D d, V v) { orbitOf(d).periodDays = v.number(1e-6, kHuge); }},
  {"node_per_day", [](D d, V v) { orbitOf(d).nodeDegreesPerDay = v.rate(); }},
  {"periapsis_per_day", [](D d, V v) { orbitOf(d).periapsisDegreesPerDay = v.rate(); }},
  {"longitude_per_day2", [](D d, V v) { orbitOf(d).longitudeDegreesPerDaySquared = v.rate(); }},
  {"longitude_term", [](D d, V v) {
     const auto n = v.numbers(3, 3, "a phase, its degrees a day and an amplitude");
     if (!d.stated.contains("longitude_term")) orbitOf(d).terms.clear();
     orbitOf(d).terms.push_back({{Degrees(n[0]), n[1]}, Degrees(n[2])}); }, true},
  {"of_barycentre", [](D d, V v) { orbitOf(d).ofBarycentre = v.yes(); }},
  {"round_barycentre", [](D d, V v) { orbitOf(d).roundBarycentre = v.yes(); }},
  {"years", [](D d, V v) {
     const std::string wanted = "the first year and the last, such as 1900 2100";
     const auto n = v.numbers(2, 2, wanted);
     if (n[0] > n[1] || n[0] < -30000 || n[1] > 30000) V::refuse(wanted);
     orbitOf(d).years = {static_cast<int>(n[0]), static_cast<int>(n[1])}; }},

  {"pole", [](D d, V v) { d.body.spin.pole = v.pole(); }},
  {"pole_per_century", [](D d, V v) {
     const auto n = v.numbers(2, 2, "two numbers, for its right ascension and declination");
     d.body.spin.rightAscensionPerCentury = n[0];
     d.body.spin.declinationPerCentury = n[1]; }},
  {"meridian", [](D d, V v) { d.body.spin.meridian = v.angle(); }},
  {"meridian_per_day", [](D d, V v) { d.body.spin.degreesPerDay = v.rate(); }},
  {"meridian_per_day2", [](D d, V v) { d.body.spin.degreesPerDaySquared = v.rate(); }},
  {"rotation_hours", [](D d, V v) { d.body.spin.degreesPerDay = 360 * 24 / v.number(1e-3, 1e9); }},
  {"locked", [](D d, V v) { d.body.spin.locked = v.yes(); }},
  {"spin_term", [](D d, V v) {
     const auto n = v.numbers(5, 5, "a phase, its degrees a day and three amplitudes");
     if (!d.stated.contains("spin_term")) d.body.spin.terms.clear();
     d.body.spin.terms.push_back(
         {{Degrees(n[0]), n[1]}, Degrees(n[2]), Degrees(n[3]), Degrees(n[4])}); }, true},

  {"air", [](D d, V v) { if (v.yes()) airOf(d); else d.body.atmosphere.reset(); }},
  {"air_top_km", [](D d, V v) { airOf(d).topMetres = v.kilometres(); }},
  {"gas_per_km", [](D d, V v) { airOf(d).rayleigh = v.coefficients(); }},
  {"gas_scale_km", [](D d, V v) { airOf(d).rayleighScaleMetres = v.kilometres(); }},
  {"haze_per_km", [](D d, V v) { airOf(d).mie = v.coefficients(); }},
  {"haze_scale_km", [](D d, V v) { airOf(d).mieScaleMetres = v.kilometres(); }},
  {"haze_albedo", [](D d, V v) { airOf(d).mieAlbedo = v.number(0.01, 1); }},
  {"haze_asymmetry", [](D d, V v) { airOf(d).mieAsymmetry = v.number(-0.99, 0.99); }},
  {"absorber_per_km", [](D d, V v) { airOf(d).ozone = v.coefficients(); }},
  {"absorber_height_km", [](D d, V v) { airOf(d).ozoneMetres = 1000 * v.number(0, 1e6); }},
  {"absorber_half_width_km", [](D d, V v) { airOf(d).ozoneHalfWidthMetres = v.kilometres(); }},
  {"ground_albedo", [](D d, V v) { airOf(d).groundAlbedo = v.number(0, 1); }},
  {"ring", addRing, true},
};
// clang-format on

}  // namespace

Result<> applyKey(BodyDraft& draft, std::string_view key, std::string_view value) {
  const BodyKey* found = std::ranges::find(kKeys, key, &BodyKey::name);
  if (found == std::end(kKeys)) {
    std::vector<std::string_view> names;
    for (const BodyKey& known : kKeys) names.push_back(known.name);
    return fail(ErrorKind::kInvalid, "there is no key '{}'. The nearest are {}.", key,
                joined(nearestSpellings(key, names), ", "));
  }
  if (!found->repeats && draft.stated.contains(key)) {
    return fail(ErrorKind::kInvalid, "{} is given twice for {}. Remove one.", key, draft.body.name);
  }
  try {
    found->apply(draft, {value});
  } catch (const std::invalid_argument& wanted) {
    return fail(ErrorKind::kInvalid, "{} is '{}', and must be {}.", key, value, wanted.what());
  }
  draft.stated.insert(found->name);
  return {};
}

}  // namespace tellurion::astro
