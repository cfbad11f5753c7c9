#include "scene/json/reader.h"

#include <simdjson.h>

#include <algorithm>

#include "base/text.h"

namespace tellurion::scene {

namespace json = simdjson::ondemand;
static_assert(JsonReader::kPadding >= simdjson::SIMDJSON_PADDING);

struct JsonReader::State {
  std::string text;
  json::parser parser;
  json::document document;
  json::value value;            // The one at hand.
  const char* place = nullptr;  // Where it starts.
  int depthLeft = 0;

  [[noreturn]] void fail(const std::string& cause) const {
    throw JsonFault(cause, place ? 1 + std::count(text.c_str(), place, '\n') : 0);
  }

  template <class T>
  T take(simdjson::simdjson_result<T>&& result, const char* expected = "JSON") const {
    T taken;
    const simdjson::error_code error = std::move(result).get(taken);
    if (error == simdjson::SUCCESS) return taken;
    if (error == simdjson::INCORRECT_TYPE || error == simdjson::NUMBER_ERROR)
      fail(std::string(expected) + " was expected");
    if (error == simdjson::UTF8_ERROR) fail("it is not UTF-8");
    if (error == simdjson::EMPTY) fail("it is empty");
    if (error == simdjson::MEMALLOC) fail("there is not enough memory to read it");
    fail("its JSON is damaged or cut short");
  }

  void moveTo(const simdjson::simdjson_result<json::value>& next) {
    value = take(simdjson::simdjson_result<json::value>(next));
    place = value.raw_json_token().data();
  }

  void descend() {
    if (--depthLeft < 0)
      fail("it is nested past the limit of " + std::to_string(kMaxDepth) + " deep");
  }
};

JsonReader::JsonReader() : state_(std::make_unique<State>()) {}
JsonReader::~JsonReader() = default;

void JsonReader::start(std::string text, int maxDepth) {
  State& state = *state_;
  state.text = std::move(text);
  state.text.reserve(state.text.size() + kPadding);
  state.place = nullptr;
  state.depthLeft = maxDepth;
  state.document =
      state.take(state.parser.iterate(std::string_view(state.text), state.text.capacity()));
  // The parser reads on safely only towards a closing bracket.
  const std::string_view all = trimmed(state.text);
  if (!all.starts_with('{') && !all.starts_with('[')) fail("it is not JSON");
  if (all.back() != (all.front() == '{' ? '}' : ']')) fail("its JSON is damaged or cut short");
  state.moveTo(state.document.get_value());
}

void JsonReader::finish() {
  if (state_->document.current_location().get(state_->place) == simdjson::SUCCESS)
    fail("more text follows its end");
}

std::optional<double> JsonReader::peekNumber(std::string_view key) {
  double number = 0;
  const bool found = state_->value.find_field(key).get(number) == simdjson::SUCCESS;
  if (!state_->document.is_alive()) fail("its JSON is damaged or cut short");
  state_->document.rewind();
  state_->moveTo(state_->document.get_value());
  return found ? std::optional(number) : std::nullopt;
}

bool JsonReader::atText() {
  return *state_->place == '"';
}

bool JsonReader::atBoolean() {
  return *state_->place == 't' || *state_->place == 'f';
}

bool JsonReader::atList() {
  return *state_->place == '[';
}

bool JsonReader::atObject() {
  return *state_->place == '{';
}

bool JsonReader::takeNull() {
  if (*state_->place != 'n') return false;
  if (!state_->take(simdjson::simdjson_result<bool>(state_->value.is_null()), "null"))
    fail("null was expected");
  return true;
}

bool JsonReader::boolean() {
  return state_->take(state_->value.get_bool(), "true or false");
}

double JsonReader::number() {
  return state_->take(state_->value.get_double(), "a number");
}

std::string_view JsonReader::text() {
  return state_->take(state_->value.get_string(), "text");
}

std::string_view JsonReader::raw() {
  const char* start = state_->place;
  if (atObject()) {
    forEachMember([this](std::string_view) { raw(); });
  } else if (atList()) {
    forEachElement([this] { raw(); });
  } else if (atText()) {
    text();
  } else if (atBoolean()) {
    boolean();
  } else if (!takeNull()) {
    number();
  }
  return trimmed({start, state_->take(state_->document.current_location())});
}

void JsonReader::forEachMember(const std::function<void(std::string_view)>& visit) {
  State& state = *state_;
  state.descend();
  for (auto member : state.take(state.value.get_object(), "an object")) {
    const std::string_view key = state.take(member.unescaped_key());
    state.moveTo(member.value());
    visit(key);
  }
  ++state.depthLeft;
}

void JsonReader::forEachElement(const std::function<void()>& visit) {
  if (takesEmptyObjectAsList && atObject())
    return forEachMember([this](std::string_view) { fail("a list was expected"); });
  State& state = *state_;
  state.descend();
  for (auto element : state.take(state.value.get_array(), "a list")) {
    state.moveTo(element);
    visit();
  }
  ++state.depthLeft;
}

void JsonReader::fail(const std::string& cause) const {
  state_->fail(cause);
}

}  // namespace tellurion::scene
