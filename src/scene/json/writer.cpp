#include "scene/json/writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace tellurion::scene {
namespace {

constexpr std::size_t kPieceBytes = 1 << 20;

template <class Number>
void append(std::string& text, Number value) {
  std::array<char, 32> digits;
  // Left to itself, it would write 100000 as 1e+05.
  const bool whole = value == std::trunc(value) && std::abs(value) < 1e15;
  const auto written =
      whole ? std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed)
            : std::to_chars(digits.begin(), digits.end(), value);
  text.append(digits.begin(), written.ptr);
}

}  // namespace

void JsonWriter::newLine() {
  if (sink_ && text_.size() > kPieceBytes) {
    sink_(text_);
    text_.clear();
  }
  text_ += '\n';
  text_.append(std::ranges::count(broken_, 'y'), ' ');
}

void JsonWriter::separate() {
  if (!first_) text_ += ',';
  first_ = false;
  if (!breaking_) return;
  breaking_ = false;
  broken_.back() = 'y';
  newLine();
}

void JsonWriter::open(char bracket) {
  separate();
  text_ += bracket;
  broken_ += 'n';
  first_ = true;
}

void JsonWriter::close(char bracket) {
  const bool broken = broken_.back() == 'y';
  broken_.pop_back();
  if (broken) newLine();
  text_ += bracket;
  first_ = false;
}

void JsonWriter::key(std::string_view name) {
  text(name);
  text_ += ':';
  first_ = true;
}

void JsonWriter::text(std::string_view utf8) {
  separate();
  text_ += '"';
  const auto isSpecial = [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; };
  while (true) {
    const auto* special = std::ranges::find_if(utf8, isSpecial);
    text_.append(utf8.begin(), special);
    if (special == utf8.end()) break;
    const char c = *special;
    text_ += c == '\n' ? "\\n" : c < ' ' ? fmt::format("\\u{:04x}", int{c}) : std::string{'\\', c};
    utf8 = {special + 1, utf8.end()};
  }
  text_ += '"';
}

void JsonWriter::number(double value) {
  separate();
  append(text_, value);
}

void JsonWriter::number(float value) {
  separate();
  append(text_, value);
}

void JsonWriter::raw(std::string_view json) {
  separate();
  text_ += json;
}

std::string JsonWriter::finish() && {
  text_ += '\n';
  return std::move(text_);
}

}  // namespace tellurion::scene
