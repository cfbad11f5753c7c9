#pragma once

#include <simdjson.h>

#include "io/models/read/model_source.h"

namespace tellurion::models {

// A member of a glTF document, which may be absent. One of the wrong type refuses the model.
class Member {
 public:
  Member() = default;
  Member(simdjson::dom::element value, std::string_view name) : value_(value), name_(name) {}

  explicit operator bool() const { return value_.has_value(); }
  Member operator[](std::string_view key) const;
  Member extension(std::string_view name) const { return (*this)["extensions"][name]; }
  std::vector<Member> list() const;

  float number(float otherwise) const;
  std::size_t whole(std::optional<std::size_t> otherwise = std::nullopt) const;
  std::uint32_t indexBelow(std::size_t count) const;
  std::string_view text() const;
  bool flag() const;

  template <int kLength>
  glm::vec<kLength, float> vector(glm::vec<kLength, float> otherwise) const {
    fill({&otherwise.x, kLength});
    return otherwise;
  }
  // Leaves them as they are if it is absent.
  void fill(std::span<float> numbers) const;

  const Member& among(const std::vector<Member>& members) const {
    return members[indexBelow(members.size())];
  }

 private:
  template <class Type>
  Type as(std::string_view kind) const;

  std::optional<simdjson::dom::element> value_;
  std::string_view name_;
};

}  // namespace tellurion::models
