#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tellurion::scene {

// An item's free attributes, in order. A million rows of a table share one list of keys, and each
// keeps its values in one block.
class Attributes {
 public:
  // kJson is a number, a boolean, null, a list or an object, as JSON spells it.
  enum class Kind : std::uint8_t { kText, kJson };
  struct Value {
    std::string_view text;
    Kind kind = Kind::kText;
    bool operator==(const Value&) const = default;
  };
  using Keys = std::shared_ptr<const std::vector<std::string>>;

  Attributes() = default;
  // One value for each key. The keys differ.
  Attributes(Keys keys, const std::vector<Value>& values);

  std::size_t size() const { return keys_ ? keys_->size() : 0; }
  const std::string& key(std::size_t index) const { return (*keys_)[index]; }
  Value value(std::size_t index) const;
  std::vector<Value> values() const;  // Quicker than asking for each.
  std::optional<Value> find(std::string_view key) const;

  void set(std::string_view key, Value value);
  void erase(std::string_view key);

  bool operator==(const Attributes& other) const;

 private:
  Keys keys_;
  std::string values_;
};

}  // namespace tellurion::scene
