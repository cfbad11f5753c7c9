#include "scene/table/filter.h"

#include <algorithm>

#include "base/text.h"
#include "places/folding.h"

namespace tellurion::scene {
namespace {

using Kind = Column::Kind;

constexpr std::pair<std::string_view, Kind> kOwnColumns[] = {{"name", Kind::kName},
                                                             {"type", Kind::kType},
                                                             {"affiliation", Kind::kAffiliation},
                                                             {"layer", Kind::kLayer}};

// As typed, without its quotes.
struct Word {
  std::string left, sign, right;
};

std::vector<Word> wordsOf(std::string_view text) {
  std::vector<Word> words(1);
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    Word& word = words.back();
    const char c = text[i];
    const bool twoSigns = (c == '<' || c == '>' || c == '!') && text.substr(i + 1).starts_with('=');
    const bool isSign = twoSigns || c == ':' || c == '=' || c == '<' || c == '>';
    if (c == '"') {
      quoted = !quoted;
    } else if (!quoted && (c == ' ' || c == '\t')) {
      // A space may stand on either side of a sign, as in "speed > 12".
      const bool signFollows = text.find_first_of("=<>!", i) == i + 1 && word.sign.empty();
      const bool followsSign = !word.sign.empty() && word.right.empty() && text[i - 1] != '"';
      if (!signFollows && !followsSign) words.emplace_back();
    } else if (!quoted && isSign && word.sign.empty() && !word.left.empty()) {
      word.sign = text.substr(i, twoSigns ? 2 : 1);
      i += word.sign.size() - 1;
    } else {
      (word.sign.empty() ? word.left : word.right) += c;
    }
  }
  return words;
}

std::vector<Column> columnsNamed(const std::string& name, const std::vector<std::string>& keys) {
  std::vector<Column> columns;
  for (const auto& [own, kind] : kOwnColumns) {
    if (own == name) columns.push_back({kind});
  }
  for (const std::string& key : keys) {
    if (folded(key) == name) columns.push_back({Kind::kAttribute, key});
  }
  return columns;
}

bool containsFolded(std::string_view text, std::string_view word) {
  if (std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; })) {
    return folded(text).find(word) != std::string::npos;
  }
  const auto same = [](char c, char lower) {
    return (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) == lower;
  };
  return word.empty() ||
         std::search(text.begin(), text.end(), word.begin(), word.end(), same) != text.end();
}

}  // namespace

Filter::Filter(const Scene& scene, std::string_view text) {
  std::optional<std::vector<std::string>> keys;
  for (const Word& word : wordsOf(text)) {
    Term term;
    if (!word.sign.empty()) {
      if (!keys) keys = attributeKeysOf(scene);
      term.columns = columnsNamed(folded(word.left), *keys);
    }
    if (term.columns.empty()) {
      // Such as 12:30.
      term.word = folded(word.left + word.sign + word.right);
    } else {
      term.sign = word.sign;
      term.word = folded(word.right);
      term.isNumber = numberIn(word.right).has_value();
      appendSortKey(word.right, term.sortKey);
    }
    if (!term.word.empty() || term.sign.ends_with('=')) terms_.push_back(std::move(term));
  }
}

bool Filter::Term::passes(std::string_view cell) const {
  if (sign == ":") return containsFolded(cell, word);
  std::string key;
  appendSortKey(cell, key);
  const int order = key.compare(sortKey);
  if (sign == "=" || sign == "!=") return (order == 0) == (sign == "=");
  if (cell.empty() || numberIn(cell).has_value() != isNumber) return false;
  return order == 0 ? sign.ends_with('=') : sign.starts_with(order < 0 ? '<' : '>');
}

bool Filter::Term::passes(const Row& row, Cells& cells) const {
  const auto passesIn = [&](const Column& column) { return passes(cells.textOf(row, column)); };
  if (!columns.empty())
    return sign == "!=" ? std::ranges::all_of(columns, passesIn)
                        : std::ranges::any_of(columns, passesIn);
  return std::ranges::any_of(kOwnColumns,
                             [&](const auto& own) { return passesIn({own.second}); }) ||
         std::ranges::any_of(row.item->attributes.values(), [&](const Attributes::Value& value) {
           return containsFolded(value.text, word);
         });
}

bool Filter::passes(const Row& row, Cells& cells) const {
  return std::ranges::all_of(terms_, [&](const Term& term) { return term.passes(row, cells); });
}

}  // namespace tellurion::scene
