#include "astro/satellites/catalogue.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>

#include "astro/satellites/propagation.h"
#include "astro/satellites/teme.h"
#include "base/vectorised.h"
#include "geo/ellipsoid.h"

namespace tellurion::astro {
namespace {

// A pack's steps each wait for the last. Taking one step for several packs in turn gives the
// processor other work meanwhile.
constexpr std::size_t kPacksAtOnce = 8;

// A struct of Lanes is the same struct of doubles, with each repeated.
template <template <class> class Of>
void setLane(Of<Lanes>& pack, std::size_t lane, const Of<double>& one) {
  static_assert(sizeof pack == kLanes * sizeof one);
  for (std::size_t at = 0; at < sizeof one; at += sizeof(double)) {
    std::memcpy(reinterpret_cast<char*>(&pack) + at * kLanes + lane * sizeof(double),
                reinterpret_cast<const char*>(&one) + at, sizeof(double));
  }
}

// Spare lanes repeat the last satellite.
struct alignas(sizeof(Lanes)) NearPack {
  NearEarthTerms<Lanes> near;
  std::array<std::uint32_t, kLanes> indices;

  TELLURION_INLINE OrbitNow<Lanes> orbitAt(Utc time) const { return nearEarthOrbit(near, time); }
};

struct DeepPack : NearPack {
  DeepSpaceTerms<Lanes> deep;
  std::array<std::optional<Resonance>, kLanes> resonances;
  std::array<Resonance::Step, kLanes> steps;

  TELLURION_INLINE OrbitNow<Lanes> orbitAt(Utc time) {
    return deepSpaceOrbit(near, deep, time, [this](OrbitNow<Lanes>& orbits) { resonate(orbits); });
  }

  void resonate(OrbitNow<Lanes>& orbits) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      if (!resonances[lane]) continue;
      OrbitNow<double> one{.minutes = orbits.minutes[lane],
                           .elements = {.node = orbits.elements.node[lane],
                                        .perigee = orbits.elements.perigee[lane]}};
      addResonance(one, *resonances[lane], steps[lane]);
      orbits.elements.anomaly[lane] = one.elements.anomaly;
      orbits.semiMajorAxis[lane] = one.semiMajorAxis;
      orbits.fault[lane] = one.fault;
    }
  }
};

struct StateSink {
  Propagated* out;

  TELLURION_INLINE void take(const NearPack& pack, const StateNow<Lanes>& now) const {
    for (std::size_t i = 0; i < kLanes; ++i) {
      out[pack.indices[i]] = {
          {{{now.x[i], now.y[i], now.z[i]}}, {{now.vx[i], now.vy[i], now.vz[i]}}},
          static_cast<OrbitFault>(now.fault[i])};
    }
  }
};

struct PlaceSink {
  Overhead* out;
  SinCos<double> sidereal;

  // One step of Bowring's method finds the normal.
  TELLURION_INLINE void take(const NearPack& pack, const StateNow<Lanes>& now) const {
    constexpr double kA = kWgs84.equatorialRadius, kB = kWgs84.polarRadius();
    constexpr double kE2 = 1 - kB * kB / (kA * kA);
    const Lanes across2 = now.x * now.x + now.y * now.y, z2 = now.z * now.z;
    const Lanes length2 = (1 - kE2) * across2 + z2;
    const Lanes cubed = kE2 * kA * kA / kB / (length2 * rootOf(length2));
    const Lanes flat = 1 - cubed * (1 - kE2) * (1 - kE2) * across2,
                steep = now.z * (1 + cubed * z2);
    const Lanes scale = 1 / rootOf<Lanes>(flat * flat * across2 + steep * steep);
    const Lanes x = flat * scale * (sidereal.cos * now.x + sidereal.sin * now.y);
    const Lanes y = flat * scale * (sidereal.cos * now.y - sidereal.sin * now.x);
    const Lanes z = steep * scale;
    const Lanes height = flat * scale * across2 + z * now.z - kA * rootOf<Lanes>(1 - kE2 * z * z);
    const Lanes metres =
        now.fault == 0 ? height : filled<Lanes>(std::numeric_limits<double>::quiet_NaN());
    for (std::size_t i = 0; i < kLanes; ++i) out[pack.indices[i]] = {{x[i], y[i], z[i]}, metres[i]};
  }
};

template <class Pack, class Sink>
TELLURION_INLINE void propagate(std::vector<Pack>& packs, Utc time, const Sink& sink) {
  std::array<OrbitNow<Lanes>, kPacksAtOnce> orbits;
  std::array<StateNow<Lanes>, kPacksAtOnce> states;
  for (std::size_t first = 0; first < packs.size(); first += kPacksAtOnce) {
    const std::size_t count = std::min(kPacksAtOnce, packs.size() - first);
    for (std::size_t i = 0; i < count; ++i) orbits[i] = packs[first + i].orbitAt(time);
    for (std::size_t i = 0; i < count; ++i) states[i] = stateOf(orbits[i]);
    for (std::size_t i = 0; i < count; ++i) sink.take(packs[first + i], states[i]);
  }
}

}  // namespace

struct Catalogue::Packs {
  std::size_t count = 0;
  std::vector<NearPack> near;
  std::vector<DeepPack> deep;
  std::vector<Propagated> states;
  std::vector<Overhead> places;
};

namespace {

TELLURION_VECTORISED void propagateStates(Catalogue::Packs& packs, Utc time) {
  const StateSink sink{packs.states.data()};
  propagate(packs.near, time, sink);
  propagate(packs.deep, time, sink);
}

TELLURION_VECTORISED void propagatePlaces(Catalogue::Packs& packs, Utc time) {
  const PlaceSink sink{packs.places.data(), sinCos(meanSiderealRadians(time))};
  propagate(packs.near, time, sink);
  propagate(packs.deep, time, sink);
}

template <class Pack>
std::vector<Pack> packed(std::span<const std::uint32_t> indices,
                         std::span<const NearEarthTerms<double>> terms) {
  std::vector<Pack> packs((indices.size() + kLanes - 1) / kLanes);
  for (std::size_t i = 0; i < packs.size() * kLanes; ++i) {
    Pack& pack = packs[i / kLanes];
    const std::size_t lane = i % kLanes;
    const std::uint32_t index = pack.indices[lane] = indices[std::min(i, indices.size() - 1)];
    setLane(pack.near, lane, terms[index]);
    if constexpr (std::same_as<Pack, DeepPack>) {
      DeepSpace deep = deepSpaceOf(terms[index]);
      setLane(pack.deep, lane, deep.terms);
      pack.resonances[lane] = std::move(deep.resonance);
    }
  }
  return packs;
}

}  // namespace

Catalogue::Catalogue() : Catalogue(std::span<const Elements>()) {}

Catalogue::Catalogue(std::span<const Elements> satellites) : packs_(std::make_unique<Packs>()) {
  std::vector<NearEarthTerms<double>> terms(satellites.size());
  std::ranges::transform(satellites, terms.begin(), nearEarthTermsOf);
  // A pack takes as many rounds of Kepler's equation as its most eccentric orbit needs.
  const auto kindOf = [&](std::uint32_t i) {
    const double eccentricity = terms[i].start.eccentricity;
    return std::tuple(isDeepSpace(terms[i]), eccentricity > 0.1, eccentricity > 0.004, i);
  };
  std::vector<std::uint32_t> order(terms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, kindOf);
  const auto firstDeep =
      std::ranges::partition_point(order, [&](std::uint32_t i) { return !isDeepSpace(terms[i]); });
  packs_->count = terms.size();
  packs_->near = packed<NearPack>({order.begin(), firstDeep}, terms);
  packs_->deep = packed<DeepPack>({firstDeep, order.end()}, terms);
}

Catalogue::Catalogue(Catalogue&&) noexcept = default;
Catalogue& Catalogue::operator=(Catalogue&&) noexcept = default;
Catalogue::~Catalogue() = default;

std::span<const Propagated> Catalogue::statesAt(Utc time) {
  packs_->states.resize(packs_->count);
  propagateStates(*packs_, time);
  return packs_->states;
}

std::span<const Overhead> Catalogue::placesAt(Utc time) {
  packs_->places.resize(packs_->count);
  propagatePlaces(*packs_, time);
  return packs_->places;
}

}  // namespace tellurion::astro
