#include "feeds/lines/line.h"

#include <algorithm>
#include <charconv>

namespace tellurion::feeds {

using Kind = scene::Attributes::Kind;

Fields::Fields(std::string_view line) {
  std::size_t start = 0;
  for (std::size_t i = 0; i < line.size() && size_ + 1 < fields_.size(); ++i) {
    if (line[i] != ',') continue;
    fields_[size_++] = line.substr(start, i - start);
    start = i + 1;
  }
  fields_[size_++] = line.substr(start);
}

std::optional<double> Fields::number(std::size_t index, double least, double most) {
  if (fields_[index].empty()) return std::nullopt;
  const auto value = numberIn(fields_[index]);
  if (value && *value >= least && *value <= most) return value;
  faulty |= !trimmed(fields_[index]).empty();
  return std::nullopt;
}

void AttributeMaker::add(const char* key, std::string_view value, Kind kind) {
  keys_.push_back(key);
  texts_ += value;
  ends_.push_back(texts_.size());
  values_.push_back({{}, kind});
}

void AttributeMaker::text(const char* key, std::string_view value) {
  if (!value.empty()) add(key, value, Kind::kText);
}

void AttributeMaker::number(const char* key, std::optional<double> value) {
  if (!value) return add(key, "null", Kind::kJson);
  std::array<char, 32> digits;
  const bool whole = *value == std::trunc(*value) && std::abs(*value) < 1e15;
  const auto written =
      whole ? std::to_chars(digits.begin(), digits.end(), static_cast<std::int64_t>(*value))
            : std::to_chars(digits.begin(), digits.end(), *value);
  add(key, {digits.begin(), written.ptr}, Kind::kJson);
}

void AttributeMaker::flag(const char* key, bool value) {
  add(key, value ? "true" : "null", Kind::kJson);
}

scene::Attributes AttributeMaker::take() {
  auto list = std::ranges::find_if(lists_, [&](const auto& each) { return each.first == keys_; });
  if (list == lists_.end()) {
    list = lists_.emplace(
        list, keys_, std::make_shared<const std::vector<std::string>>(keys_.begin(), keys_.end()));
  }
  for (std::size_t i = 0, start = 0; i < values_.size(); start = ends_[i++])
    values_[i].text = std::string_view(texts_).substr(start, ends_[i] - start);
  scene::Attributes attributes(list->second, values_);
  keys_.clear();
  texts_.clear();
  ends_.clear();
  values_.clear();
  return attributes;
}

}  // namespace tellurion::feeds
