#include "places/search_key.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "places/folding.h"

namespace tellurion {
namespace {

constexpr std::size_t kFewestLettersForTypos = 4;

struct Abbreviation {
  std::string_view written, meant;
  bool atEnd;  // It means that only as the last of several words.
};
constexpr auto kAbbreviations = std::to_array<Abbreviation>({{"st", "street", true},
                                                             {"rd", "road", true},
                                                             {"ave", "avenue", true},
                                                             {"st", "saint", false},
                                                             {"ste", "saint", false},
                                                             {"sainte", "saint", false},
                                                             {"sankt", "saint", false},
                                                             {"sint", "saint", false},
                                                             {"mt", "mount", false},
                                                             {"ft", "fort", false}});

const utf8proc_uint8_t* bytesOf(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Takes the first character off. A byte that starts none gives a negative code.
utf8proc_int32_t takeCode(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(bytesOf(text), std::ssize(text), &code);
  text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  return code;
}

bool isInWord(utf8proc_int32_t code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

std::vector<std::string> wordsOf(std::string_view name) {
  const std::string plain = folded(name.substr(0, 4 * kMaxKeyBytes));
  std::vector<std::string> words(1);
  for (std::string_view rest = plain; !rest.empty();) {
    const char* start = rest.data();
    const utf8proc_int32_t code = takeCode(rest);
    if (isInWord(code)) {
      words.back().append(start, rest.data());
    } else if (code != '\'' && code != '`' && !words.back().empty()) {
      words.emplace_back();
    }
    if (code == '&') words.insert(words.end() - 1, "and");
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string_view spelledOut(std::string_view word, bool atEnd) {
  const auto* found = std::ranges::find_if(kAbbreviations, [&](const Abbreviation& one) {
    return one.written == word && (atEnd || !one.atEnd);
  });
  return found == kAbbreviations.end() ? word : found->meant;
}

std::string cutShort(std::string key) {
  if (key.size() <= kMaxKeyBytes) return key;
  key.resize(kMaxKeyBytes);
  if (key[kMaxKeyBytes - 2] == ' ') key.pop_back();
  key.back() = ' ';
  return key;
}

// The letters that might be typed by mistake in a text that has this one.
std::vector<std::string> alphabetOf(utf8proc_int32_t letter) {
  constexpr utf8proc_int32_t kBlock = 0x80, kFirstIdeograph = 0x2E80;
  std::vector<std::string> letters{" "};
  if (letter >= kFirstIdeograph || letter < 0) return letters;
  const utf8proc_int32_t first = letter / kBlock * kBlock;
  for (utf8proc_int32_t code = first; code < first + kBlock; ++code) {
    const utf8proc_category_t category = utf8proc_category(code);
    if (category != UTF8PROC_CATEGORY_LL && category != UTF8PROC_CATEGORY_LO) continue;
    std::array<utf8proc_uint8_t, 4> bytes;
    letters.emplace_back(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
  }
  return letters;
}

}  // namespace

std::string keyOf(std::string_view name) {
  const std::vector<std::string> words = wordsOf(name);
  std::string key;
  for (const std::string& word : words) {
    key += spelledOut(word, !key.empty() && &word == &words.back());
    key += ' ';
  }
  return cutShort(std::move(key));
}

std::vector<std::string> beginningsOf(std::string_view typed) {
  std::vector<std::string> words = wordsOf(typed);
  if (words.empty()) return {};
  const std::string last = std::move(words.back());
  words.pop_back();
  std::string start;
  for (const std::string& word : words) (start += spelledOut(word, false)) += ' ';

  std::vector beginnings{cutShort(start + last + ' ')};
  beginnings[0].pop_back();
  for (const auto& [written, meant, atEnd] : kAbbreviations) {
    const bool begun = last.size() > 3 && written.starts_with(last);
    // "ste" alone is more likely the start of Stevenage than of a saint.
    if ((written == last || begun) && (!words.empty() || (!atEnd && last != "ste"))) {
      beginnings.push_back(start + std::string(meant) + ' ');
    }
  }
  return beginnings;
}

void forEachTypo(std::string_view text, const std::function<bool(std::string_view)>& begins,
                 const std::function<void(std::string_view)>& visit) {
  std::vector<std::size_t> starts{0};
  utf8proc_int32_t highest = 0;
  for (std::string_view rest = text; !rest.empty(); starts.push_back(text.size() - rest.size())) {
    highest = std::max(highest, takeCode(rest));
  }
  const std::size_t count = starts.size() - 1;
  if (count < kFewestLettersForTypos) return;
  const std::vector<std::string> alphabet = alphabetOf(highest);
  const auto from = [&](std::size_t i) { return text.substr(starts[i]); };
  const auto letter = [&](std::size_t i) { return from(i).substr(0, starts[i + 1] - starts[i]); };

  std::string typo;
  for (std::size_t i = 0; i < count && begins(text.substr(0, starts[i])); ++i) {
    const auto offer = [&](auto... parts) {
      typo = text.substr(0, starts[i]);
      (typo.append(parts), ...);
      if (typo != text) visit(typo);
    };
    offer(from(i + 1));
    if (i + 1 < count) offer(letter(i + 1), letter(i), from(i + 2));
    for (const std::string_view other : alphabet) {
      offer(other, from(i));
      offer(other, from(i + 1));
    }
  }
}

bool startsWordsOf(std::string_view typed, std::string_view key) {
  for (; !typed.empty() && !key.empty(); key.remove_prefix(key.find(' ') + 1)) {
    const std::string_view word = typed.substr(0, typed.find(' '));
    if (key.starts_with(word)) typed.remove_prefix(std::min(word.size() + 1, typed.size()));
  }
  return typed.empty();
}

}  // namespace tellurion
