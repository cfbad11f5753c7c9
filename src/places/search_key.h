// Names as they are compared. A key is folded words, each followed by one space, so that a key that
// starts with another holds its whole words.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tellurion {

inline constexpr std::size_t kMaxKeyBytes = 160;

// "St. John's-on-Sea" gives "saint johns on sea ". Empty if the name has no word.
std::string keyOf(std::string_view name);

// What the keys that a half-typed name may mean start with. The first leaves its last word as it
// is, and open: "high st" gives "high st", "high saint " and "high street ".
std::vector<std::string> beginningsOf(std::string_view typed);

// Visits what is one letter away from `text`: one left out, added, changed, or swapped with the
// next. `begins` says whether any key starts so, which saves trying typos past that point.
void forEachTypo(std::string_view text, const std::function<bool(std::string_view)>& begins,
                 const std::function<void(std::string_view)>& visit);

// Whether each word of `typed` starts a word of `key`, in order.
bool startsWordsOf(std::string_view typed, std::string_view key);

}  // namespace tellurion
