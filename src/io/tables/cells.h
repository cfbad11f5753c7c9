// The titles and numbers of a table's cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tellurion {

// In lower case: "Latitude (deg)", "start_lat" and "gpsLat" have two words each.
std::vector<std::string> wordsOf(std::string_view title);

enum class DecimalMark { kUnknown, kPoint, kComma };

// What a number shows of its writer's habit: "1,234" and "1.234" show nothing.
DecimalMark markIn(std::string_view number);

// With either decimal mark, and thousands grouped in any way. Nothing for "1,234" where the mark is
// unknown.
std::optional<double> numberInCell(std::string_view cell, DecimalMark mark);

// Whether every program would read it as a number and show it as written: "007", "+49", "1E5" and
// twenty digits are not such.
bool isPlainNumber(std::string_view cell, char mark = '.');

}  // namespace tellurion
