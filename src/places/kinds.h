// What follows from a place's kind, such as "town" or "peak".
#pragma once

#include <string_view>

#include "places/place.h"

namespace tellurion {

// Nothing is known where the population or the height is 0.
double importanceOf(std::string_view kind, double population = 0, double metresHigh = 0);

// Of a settlement with so many people: 0.45 for 1,000 and 0.75 for 100,000.
double importanceOfPopulation(double people);
double populationOfImportance(double importance);  // Its inverse.

// The least that a country's capital has, however small.
inline constexpr double kCapitalImportance = 0.8;

// "place" counts as one, since lists that give no kind mostly hold settlements.
bool isSettlement(std::string_view kind);

// Across it: as the data says, or else as is usual for its kind and importance.
double sizeMetresOf(const Place& place);

// Whether two lists could put one and the same place at these two positions, under these kinds.
bool couldBeOnePlace(const Place& a, const Place& b);

}  // namespace tellurion
