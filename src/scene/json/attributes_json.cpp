// The part of values.h that spells attributes: as an object, or, where JSON could not hold them
// exactly so, as a list of [key, text] and [key, text, true], the latter for Kind::kJson.
#include "scene/json/values.h"
#include "scene/utf8.h"

namespace tellurion::scene {
namespace {

// What the layers above an attribute leave of JsonReader::kMaxDepth.
constexpr int kMaxValueDepth = 16;

bool readsBackAsJson(std::string_view text) {
  thread_local JsonReader reader;
  bool same = false;
  try {
    reader.start(fmt::format("[{}]", text), kMaxValueDepth);
    reader.forEachElement([&] {
      const bool isText = reader.atText();
      same = reader.raw() == text && !isText;
    });
  } catch (const JsonFault&) {
    return false;
  }
  return same;
}

struct Listed {
  std::string key, text;
  bool isJson = false;
};
void read(Reading& in, Listed& listed) {
  readInTurn(in, 2, listed.key, listed.text, listed.isJson);
}

Attributes::Keys sharedKeys(Reading& in, const std::vector<std::string_view>& keys) {
  std::string signature;
  for (const std::string_view key : keys) ((signature += std::to_string(key.size())) += ':') += key;
  Attributes::Keys& shared = in.keyLists[signature];
  if (!shared) {
    std::vector<std::string_view> sorted = keys;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end())
      failAtRepeatedKey(in, *twice);
    shared = std::make_shared<const std::vector<std::string>>(keys.begin(), keys.end());
  }
  return shared;
}

}  // namespace

void write(JsonWriter& out, const Attributes& attributes) {
  const std::vector<Attributes::Value> values = attributes.values();
  const auto isJson = [&](std::size_t i) { return values[i].kind == Attributes::Kind::kJson; };
  bool plain = true;
  for (std::size_t i = 0; i < values.size(); ++i) {
    plain = plain && isUtf8(attributes.key(i)) &&
            (isJson(i) ? readsBackAsJson(values[i].text) : isUtf8(values[i].text));
  }
  out.open(plain ? '{' : '[');
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (plain) {
      out.key(attributes.key(i));
      isJson(i) ? out.raw(values[i].text) : out.text(values[i].text);
      continue;
    }
    out.open('[');
    write(out, attributes.key(i));
    write(out, std::string(values[i].text));
    if (isJson(i)) write(out, true);
    out.close(']');
  }
  out.close(plain ? '}' : ']');
}

void read(Reading& in, Attributes& attributes) {
  using Kind = Attributes::Kind;
  thread_local std::vector<std::string_view> keys;
  thread_local std::vector<Attributes::Value> values;
  keys.clear();
  values.clear();
  std::vector<Listed> list;
  if (in.atList()) {
    read(in, list);
    for (const Listed& listed : list) {
      keys.emplace_back(listed.key);
      values.push_back({listed.text, listed.isJson ? Kind::kJson : Kind::kText});
    }
  } else {
    in.forEachMember([&](std::string_view key) {
      keys.push_back(key);
      values.push_back(in.atText() ? Attributes::Value{in.text()}
                                   : Attributes::Value{in.raw(), Kind::kJson});
    });
  }
  attributes = Attributes(sharedKeys(in, keys), values);
}

}  // namespace tellurion::scene
