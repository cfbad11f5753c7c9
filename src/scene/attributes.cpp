#include "scene/attributes.h"

#include <algorithm>
#include <cassert>

namespace tellurion::scene {
namespace {

// In the block, each value's text follows its length and kind, which take seven bits a byte.
constexpr unsigned kMore = 0x80;

void append(std::string& block, Attributes::Value value) {
  std::size_t header = value.text.size() * 2 + (value.kind == Attributes::Kind::kJson ? 1 : 0);
  for (; header >= kMore; header /= kMore) block += static_cast<char>(header % kMore + kMore);
  block += static_cast<char>(header);
  block += value.text;
}

Attributes::Value takeFirst(std::string_view& block) {
  std::size_t header = 0;
  for (std::size_t weight = 1;; weight *= kMore) {
    const auto byte = static_cast<unsigned char>(block.front());
    block.remove_prefix(1);
    header += byte % kMore * weight;
    if (byte < kMore) break;
  }
  const std::string_view text = block.substr(0, header / 2);
  block.remove_prefix(text.size());
  return {text, header % 2 == 1 ? Attributes::Kind::kJson : Attributes::Kind::kText};
}

// The number of keys, if it is not among them.
std::size_t indexOf(const Attributes::Keys& keys, std::string_view key) {
  return keys ? std::find(keys->begin(), keys->end(), key) - keys->begin() : 0;
}

}  // namespace

Attributes::Attributes(Keys keys, const std::vector<Value>& values) : keys_(std::move(keys)) {
  assert(values.size() == size());
  std::size_t bytes = 0;
  for (const Value& each : values) bytes += each.text.size() + 1;
  values_.reserve(bytes);
  for (const Value& each : values) append(values_, each);
}

Attributes::Value Attributes::value(std::size_t index) const {
  assert(index < size());
  std::string_view rest = values_;
  for (; index > 0; --index) takeFirst(rest);
  return takeFirst(rest);
}

std::vector<Attributes::Value> Attributes::values() const {
  std::vector<Value> all(size());
  std::string_view rest = values_;
  for (Value& each : all) each = takeFirst(rest);
  return all;
}

std::optional<Attributes::Value> Attributes::find(std::string_view key) const {
  const std::size_t index = indexOf(keys_, key);
  if (index == size()) return std::nullopt;
  return value(index);
}

void Attributes::set(std::string_view key, Value value) {
  std::vector<Value> all = values();
  Keys keys = keys_;
  if (const std::size_t index = indexOf(keys_, key); index < size()) {
    all[index] = value;
  } else {
    auto longer = keys_ ? *keys_ : std::vector<std::string>();
    longer.emplace_back(key);
    keys = std::make_shared<const std::vector<std::string>>(std::move(longer));
    all.push_back(value);
  }
  *this = Attributes(std::move(keys), all);
}

void Attributes::erase(std::string_view key) {
  const std::size_t index = indexOf(keys_, key);
  if (index == size()) return;
  std::vector<Value> all = values();
  std::vector<std::string> keys = *keys_;
  all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
  keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(index));
  *this = Attributes(std::make_shared<const std::vector<std::string>>(std::move(keys)), all);
}

bool Attributes::operator==(const Attributes& other) const {
  return values_ == other.values_ &&
         (values_.empty() || keys_ == other.keys_ || *keys_ == *other.keys_);
}

}  // namespace tellurion::scene
