#include "io/exchange/json.h"

#include <algorithm>

#include "io/exchange/json_values.h"
#include "io/tables/text_file.h"
#include "scene/utf8.h"

namespace tellurion {
namespace {

namespace lazy = simdjson::ondemand;

bool isPastAscii(char c) {
  return (c & 0x80) != 0;
}

bool walk(simdjson::simdjson_result<lazy::value> value, int depth) {
  lazy::json_type type = lazy::json_type::null;
  if (depth > kMaxNesting || value.type().get(type) != simdjson::SUCCESS) return false;
  if (type == lazy::json_type::array) {
    for (auto element : value.get_array()) {
      if (!walk(element, depth + 1)) return false;
    }
  } else if (type == lazy::json_type::object) {
    for (auto field : value.get_object()) {
      if (!walk(field.value(), depth + 1)) return false;
    }
  } else if (type == lazy::json_type::number) {
    return value.get_number().error() == simdjson::SUCCESS;
  }
  return true;
}

// The quick parser does not say where it failed, so the lazy one goes over the text again.
std::optional<std::size_t> faultIn(std::string_view text) {
  const simdjson::padded_string padded(text);
  lazy::parser parser;
  lazy::document document;
  const char* at = nullptr;
  if (parser.allocate(text.size(), std::size_t{2} * kMaxNesting) != simdjson::SUCCESS ||
      parser.iterate(padded).get(document) != simdjson::SUCCESS || walk(document.get_value(), 0) ||
      document.current_location().get(at) != simdjson::SUCCESS) {
    return std::nullopt;
  }
  return at - padded.data();
}

}  // namespace

bool isJsonValue(std::string_view text) {
  thread_local simdjson::dom::parser parser;
  return parser.parse(text.data(), text.size()).error() == simdjson::SUCCESS;
}

void appendJsonString(std::string& json, std::string_view text) {
  json += '"';
  const auto isPlain = [](char c) { return !isPastAscii(c) && c >= ' ' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, isPlain)) {
    json.append(text) += '"';
    return;
  }
  for (const char c : asUtf8(text)) {
    if (c == '"' || c == '\\') json += '\\';
    if (static_cast<unsigned char>(c) >= ' ') {
      json += c;
    } else {
      json += c == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<int>(c));
    }
  }
  json += '"';
}

Result<JsonValue> parseJson(simdjson::dom::parser& parser, std::string_view text,
                            const std::string& file) {
  JsonValue root = parser.max_depth() == kMaxNesting + 1
                       ? simdjson::SUCCESS
                       : parser.allocate(text.size(), kMaxNesting + 1);
  if (root.error() == simdjson::SUCCESS)
    root = parser.parse(text.empty() ? "" : text.data(), text.size());
  if (root.error() == simdjson::SUCCESS) return Result<JsonValue>(tl::in_place, root);
  if (root.error() == simdjson::DEPTH_ERROR) return nestedTooDeep(file);
  const auto at = faultIn(text);
  return fail(ErrorKind::kCorrupt,
              "{}{}: it is not whole and valid JSON{}. Mend it, or export it again.", file,
              at ? fmt::format(", line {}", lineAt(text, *at)) : "",
              root.error() == simdjson::NUMBER_ERROR ? ": a number is malformed or too long" : "");
}

std::vector<std::size_t> offsetsOfElements(std::string_view text, std::string_view pointer) {
  const simdjson::padded_string padded(text);
  lazy::parser parser;
  auto document = parser.iterate(padded);
  std::vector<std::size_t> offsets;
  for (auto element :
       pointer.empty() ? document.get_array() : document.at_pointer(pointer).get_array()) {
    std::string_view token;
    if (element.raw_json_token().get(token) != simdjson::SUCCESS) break;
    offsets.push_back(token.data() - padded.data());
  }
  return offsets;
}

}  // namespace tellurion
