#include "astro/spellings.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "base/text.h"

namespace tellurion::astro {
namespace {

// Levenshtein's distance.
std::size_t editsBetween(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::vector<std::string_view> nearestSpellings(std::string_view word,
                                               std::span<const std::string_view> names) {
  const std::string wanted = lowerCase(word);
  std::vector<std::pair<std::size_t, std::size_t>> ranked;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string name = lowerCase(names[i]);
    ranked.emplace_back(name.starts_with(wanted) ? 1 : editsBetween(wanted, name), i);
  }
  std::ranges::sort(ranked);
  std::vector<std::string_view> nearest;
  for (const auto& [edits, index] : ranked) {
    if (nearest.size() == 3 || edits > ranked.front().first + 1) break;
    nearest.push_back(names[index]);
  }
  return nearest;
}

}  // namespace tellurion::astro
