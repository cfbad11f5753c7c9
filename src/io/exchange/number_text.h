// Numbers as every format writes them, whatever the locale.
#pragma once

#include <charconv>
#include <cmath>
#include <string>

namespace tellurion {

// Rounded to a whole number of parts, without an exponent or trailing zeros.
inline void appendNumber(std::string& text, double number, double partsInOne) {
  char digits[330];
  const double rounded =
      std::abs(number) < 1e15 ? std::round(number * partsInOne) / partsInOne : number;
  text.append(digits,
              std::to_chars(digits, std::end(digits), rounded + 0.0, std::chars_format::fixed).ptr);
}

inline constexpr double kPartsInDegree = 1e9;  // A tenth of a millimetre.
inline constexpr double kPartsInMetre = 1e3;

inline std::string numberText(double number, double partsInOne = 1e6) {
  std::string text;
  appendNumber(text, number, partsInOne);
  return text;
}

}  // namespace tellurion
