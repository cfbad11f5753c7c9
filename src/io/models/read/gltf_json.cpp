#include "io/models/read/gltf_json.h"

namespace tellurion::models {

template <class Type>
Type Member::as(std::string_view kind) const {
  Type value{};
  if (!value_) refuse("it lacks a \"{}\" that glTF requires", name_);
  if (value_->get(value) != simdjson::SUCCESS) refuse("a \"{}\" in it is not {}", name_, kind);
  return value;
}

Member Member::operator[](std::string_view key) const {
  Member member;
  member.name_ = key;
  simdjson::dom::element found;
  if (value_ && as<simdjson::dom::object>("an object")[key].get(found) == simdjson::SUCCESS &&
      !found.is_null()) {
    member.value_ = found;
  }
  return member;
}

std::vector<Member> Member::list() const {
  std::vector<Member> members;
  if (!value_) return members;
  for (const auto element : as<simdjson::dom::array>("a list")) {
    members.emplace_back(element, name_);
  }
  return members;
}

float Member::number(float otherwise) const {
  if (!value_) return otherwise;
  const auto value = as<double>("a number");
  if (std::abs(value) > std::numeric_limits<float>::max()) {
    refuse("a \"{}\" in it is too large", name_);
  }
  return static_cast<float>(value);
}

std::size_t Member::whole(std::optional<std::size_t> otherwise) const {
  if (!value_ && otherwise) return *otherwise;
  const auto value = as<double>("a number");
  if (value < 0 || value > std::numeric_limits<std::uint32_t>::max() ||
      value != std::floor(value)) {
    refuse("a \"{}\" in it is {}, which is no count or index", name_, value);
  }
  return static_cast<std::size_t>(value);
}

std::uint32_t Member::indexBelow(std::size_t count) const {
  const std::size_t index = whole();
  if (index >= count) refuse("a \"{}\" in it is number {}, of only {}", name_, index, count);
  return static_cast<std::uint32_t>(index);
}

std::string_view Member::text() const {
  return value_ ? as<std::string_view>("text") : "";
}

bool Member::flag() const {
  return value_ && as<bool>("true or false");
}

void Member::fill(std::span<float> numbers) const {
  if (!value_) return;
  const std::vector<Member> members = list();
  if (members.size() != numbers.size()) {
    refuse("a \"{}\" in it has {} numbers, and not {}", name_, members.size(), numbers.size());
  }
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = members[i].number(0);
}

}  // namespace tellurion::models
