#pragma once

#include <map>
#include <set>
#include <span>

#include "base/text.h"
#include "io/exchange/feature.h"

namespace tellurion {

// The columns of a table, in the order in which features first bring their keys. Titles differ in
// more than case, as databases demand.
class Columns {
 public:
  // `reserved` are titles that the format uses itself, in lower case.
  explicit Columns(std::set<std::string> reserved) : taken_(std::move(reserved)) {}

  // The column of each of the feature's values, until the next call.
  std::span<const std::size_t> of(const Feature& feature) {
    found_.resize(feature.keys.size());
    for (std::size_t i = 0; i < found_.size(); ++i) {
      // Most features have the keys of the one before.
      if (found_[i] >= keys_.size() || keys_[found_[i]] != feature.keys[i])
        found_[i] = find(feature.keys[i]);
    }
    return found_;
  }

  const std::vector<std::string>& titles() const { return titles_; }

 private:
  std::size_t find(std::string_view key) {
    if (const auto known = byKey_.find(key); known != byKey_.end()) return known->second;
    titles_.push_back(freeKey(keys_.emplace_back(key), [&](const std::string& title) {
      return title.empty() || !taken_.insert(lowerCase(title)).second;
    }));
    return byKey_[keys_.back()] = keys_.size() - 1;
  }

  std::set<std::string> taken_;
  std::map<std::string, std::size_t, std::less<>> byKey_;
  std::vector<std::string> keys_, titles_;
  std::vector<std::size_t> found_;
};

}  // namespace tellurion
