#include "places/kinds.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "geo/geodesic.h"

namespace tellurion {
namespace {

// Lists disagree on the kind within a family: one's town is another's city.
enum class Family : std::uint8_t { kOther, kSettlement, kTerritory, kSummit, kWater };

struct Traits {
  double importance = 0.1, metres = 200;
  Family family = Family::kOther;
};

Traits traitsOf(std::string_view kind) {
  using enum Family;
  static const std::unordered_map<std::string_view, Traits> kByKind{
      {"continent", {1, 6e6}},
      {"ocean", {1, 8e6, kWater}},
      {"sea", {0.85, 8e5, kWater}},
      {"country", {1, 8e5, kTerritory}},
      {"state", {0.8, 2e5, kTerritory}},
      {"province", {0.8, 2e5, kTerritory}},
      {"region", {0.8, 2e5, kTerritory}},
      {"district", {0.1, 3e4, kTerritory}},
      {"city", {0.75, 0, kSettlement}},
      {"town", {0.6, 0, kSettlement}},
      {"village", {0.45, 0, kSettlement}},
      {"suburb", {0.4, 0, kSettlement}},
      {"place", {0.4, 0, kSettlement}},
      {"settlement", {0.3, 0, kSettlement}},
      {"hamlet", {0.3, 0, kSettlement}},
      {"quarter", {0.3, 0, kSettlement}},
      {"neighbourhood", {0.25, 0, kSettlement}},
      {"locality", {0.2, 0, kSettlement}},
      {"island", {0.5, 1e4}},
      {"national_park", {0.5, 2e4}},
      {"aerodrome", {0.45, 3000}},
      {"airport", {0.45, 3000}},
      {"lake", {0.35, 3000, kWater}},
      {"reservoir", {0.3, 3000, kWater}},
      {"water", {0.1, 1500, kWater}},
      {"bay", {0.3, 5000, kWater}},
      {"river", {0.35, 5000}},
      {"stream", {0.15, 1500}},
      {"glacier", {0.3, 3000}},
      {"valley", {0.3, 5000}},
      {"forest", {0.2, 2000}},
      {"volcano", {0.35, 4000, kSummit}},
      {"peak", {0.3, 2500, kSummit}},
      {"hill", {0.3, 1500, kSummit}},
      {"saddle", {0.25, 1500, kSummit}},
      {"pass", {0.25, 1500, kSummit}},
      {"station", {0.3, 400}},
      {"alpine_hut", {0.25, 600}},
      {"street", {0.15, 500}}};
  const auto found = kByKind.find(kind);
  return found == kByKind.end() ? Traits() : found->second;
}

}  // namespace

double importanceOf(std::string_view kind, double population, double metresHigh) {
  double importance = traitsOf(kind).importance;
  if (population > 1) importance += std::min(std::log10(population) / 50, 0.15);
  if (metresHigh > 0 && (kind == "peak" || kind == "volcano")) {
    importance += std::min(metresHigh / 30000, 0.3);
  }
  return std::min(importance, 1.0);
}

double importanceOfPopulation(double people) {
  const double digits = std::log10(std::max(people, 400.0));
  return digits < 5 ? 0.15 * digits : std::min(0.75 + 0.07 * (digits - 5), 0.92);
}

double populationOfImportance(double importance) {
  return std::pow(10, importance < 0.75 ? importance / 0.15 : 5 + (importance - 0.75) / 0.07);
}

bool isSettlement(std::string_view kind) {
  return traitsOf(kind).family == Family::kSettlement;
}

double sizeMetresOf(const Place& place) {
  if (place.sizeMetres > 0) return place.sizeMetres;
  if (!isSettlement(place.kind)) return traitsOf(place.kind).metres;
  // 1.5 km for a village, 4 km for a town and 30 km for a metropolis.
  return 1500 * std::exp(6.5 * (std::max(place.importance, 0.35) - 0.45));
}

bool couldBeOnePlace(const Place& a, const Place& b) {
  const Family family = traitsOf(a.kind).family;
  if (a.kind != b.kind && (family == Family::kOther || family != traitsOf(b.kind).family)) {
    return false;
  }
  const double reach = std::max(sizeMetresOf(a), sizeMetresOf(b));
  return courseBetween(a.position, b.position).metres <
         (family == Family::kSettlement ? std::max(reach, 2000.0) : reach / 2);
}

}  // namespace tellurion
