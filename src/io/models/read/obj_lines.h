#pragma once

#include <algorithm>

#include "base/text.h"
#include "io/models/read/map_maker.h"

namespace tellurion::models {

// The words of an OBJ or MTL file, a statement at a time.
class ObjLines {
 public:
  explicit ObjLines(ByteSpan file)
      : text_(reinterpret_cast<const char*>(file.data()), file.size()) {
    if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
  }

  // False at the end.
  bool next() {
    if (text_.empty()) return false;
    line_ = takeLine();
    // A backslash continues a statement.
    for (joined_.clear(); line_.ends_with('\\') && !line_.starts_with('#');) {
      (joined_ += line_.substr(0, line_.size() - 1)) += ' ';
      line_ = takeLine();
    }
    if (!joined_.empty()) line_ = trimmed(joined_ += line_);
    return true;
  }

  // Empty at the statement's end, or at a comment.
  std::string_view peek() const {
    const auto* const end =
        std::ranges::find_if(line_, [](char c) { return c == ' ' || c == '\t'; });
    return line_.starts_with('#') ? std::string_view() : line_.substr(0, end - line_.begin());
  }
  std::string_view word() {
    const std::string_view taken = peek();
    line_.remove_prefix(taken.size());
    while (line_.starts_with(' ') || line_.starts_with('\t')) line_.remove_prefix(1);
    return taken;
  }
  // Some exporters write the decimal comma of their language.
  static std::optional<double> numberOf(std::string_view word) {
    if (const auto value = numberIn(word)) return value;
    std::string text(word);
    std::ranges::replace(text, ',', '.');
    return numberIn(text);
  }
  // It is left if it is no number.
  std::optional<double> number() {
    const auto value = numberOf(peek());
    if (value) word();
    return value;
  }
  std::string_view rest() const { return line_; }
  int lineNumber() const { return number_; }

 private:
  std::string_view takeLine() {
    const auto* const end =
        std::ranges::find_if(text_, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line = text_.substr(0, end - text_.begin());
    text_.remove_prefix(line.size());
    text_.remove_prefix(text_.starts_with("\r\n") ? 2 : std::min<std::size_t>(text_.size(), 1));
    ++number_;
    return trimmed(line);
  }

  std::string_view text_, line_;
  std::string joined_;
  int number_ = 0;
};

struct ObjMaterial {
  assets::Material material;
  glm::vec2 scale{1}, offset{0};  // Of its maps.
};

// Adds those of an MTL file, by name.
void readMtl(const std::filesystem::path& file, ByteSpan bytes, MapMaker& maps,
             std::map<std::string, ObjMaterial>& materials);

}  // namespace tellurion::models
