#include "render/shading/compiler/user_source.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tellurion {
namespace {

constexpr std::string_view kStart = "#line 1 \"user\"\n";

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

bool isInWord(char c) {
  return c == '_' || isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool isName(std::string_view text) {
  return isInWord(text[0]) && !isDigit(text[0]);
}

bool isQualifier(std::string_view text) {
  constexpr std::array<std::string_view, 10> kWords{
      "const", "uniform", "in", "out", "flat", "shared", "precise", "highp", "mediump", "lowp"};
  return std::ranges::count(kWords, text) > 0;
}

// The comment that the text starts with, if any.
std::size_t lengthOfComment(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  if (!rest.starts_with("/*")) return 0;
  const std::size_t end = rest.find("*/", 2);
  return end == std::string_view::npos ? 0 : end + 2;
}

std::string_view refusalOf(std::string_view word, bool afterHash) {
  if (afterHash && word == "include") return "Join the texts before you give them";
  if (afterHash && (word == "extension" || word == "pragma" || word == "line"))
    return "A shader is plain GLSL 4.50";
  if (word == "layout" || word == "buffer")
    return "Declare each parameter or picture as a plain uniform";
  if (word == "main") return "Name the function shade";
  if (word.starts_with("gl_")) return "Use the members of shade's arguments";
  return {};
}

std::string loading(const ShaderParameter& parameter) {
  std::string numbers;
  for (std::uint32_t i = 0; i < parameter.count; ++i) {
    numbers += fmt::format("{}userNumbers.own[{}]", i == 0 ? "" : ", ", parameter.first + i);
  }
  // As an initialiser, so that those of the user's that follow it see the value.
  return fmt::format(" {0} userLoaded{1} = ({2}{3} = {0}({4}));", parameter.type, parameter.first,
                     UserSource::kPrefix, parameter.name, numbers);
}

}  // namespace

Result<UserSource> UserSource::read(const ShaderText& text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string_view glsl = text.glsl;
  if (glsl.starts_with(kByteOrderMark)) glsl.remove_prefix(kByteOrderMark.size());
  if (glsl.find('\0') != std::string_view::npos) {
    return fail(ErrorKind::kInvalid, "{}: it is not UTF-8 text. Save it as that.", text.file);
  }
  UserSource source;
  source.cut(glsl);
  std::vector<Token>& tokens = source.tokens_;
  // Editors want a version line, and the product's code has given one already.
  if (tokens.size() > 1 && tokens[0].text == "#" && tokens[1].text == "version") {
    const int line = tokens[0].line;
    for (Token& token : tokens) {
      if (token.line == line) token.text.assign(1, ' ');
    }
  }
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool afterHash = i > 0 && tokens[i - 1].text == "#";
    if (const auto remedy = refusalOf(tokens[i].text, afterHash); !remedy.empty()) {
      return fail(ErrorKind::kInvalid, "{}:{}: {}{} cannot be used here. {}.", text.file,
                  tokens[i].line, afterHash ? "#" : "", tokens[i].text, remedy);
    }
  }
  const auto hidden = std::ranges::find_if(
      tokens, [](const Token& token) { return token.inDirective && token.text == "uniform"; });
  if (hidden != tokens.end()) {
    return fail(ErrorKind::kInvalid, "{}:{}: a macro cannot declare a uniform. Write it out.",
                text.file, hidden->line);
  }
  source.findDeclarations();
  return source;
}

std::string UserSource::withoutPrefix(std::string text) {
  for (auto at = text.find(kPrefix); at != std::string::npos; at = text.find(kPrefix, at)) {
    text.erase(at, kPrefix.size());
  }
  return text;
}

void UserSource::cut(std::string_view glsl) {
  Token next{.line = 1, .inDirective = false};
  while (!glsl.empty()) {
    std::size_t length = 1;
    if (const std::size_t comment = lengthOfComment(glsl)) {
      length = comment;
      const auto breaks = std::ranges::count(glsl.substr(0, length), '\n');
      next.space += ' ';
      for (auto i = breaks; i > 0; --i) next.space += next.inDirective ? "\\\n" : "\n";
      next.line += static_cast<int>(breaks);
    } else if (glsl.starts_with("\\\n") || glsl.starts_with("\\\r\n")) {
      length = glsl.find('\n') + 1;
      next.space += "\\\n";
      ++next.line;
    } else if (glsl.starts_with("\xC2\xA0")) {  // A no-break space, as web pages indent with.
      length = 2;
      next.space += ' ';
    } else if (glsl[0] == '\n') {
      next.space += '\n';
      next.inDirective = false;
      ++next.line;
    } else if (glsl[0] == ' ' || glsl[0] == '\t' || glsl[0] == '\r') {
      next.space += ' ';
    } else {
      const auto goesOn = [&](char c) { return isInWord(c) || (c == '.' && isDigit(glsl[0])); };
      while (isInWord(glsl[0]) && length < glsl.size() && goesOn(glsl[length])) ++length;
      next.text = glsl.substr(0, length);
      next.inDirective = next.inDirective || next.text == "#";
      next.member = !tokens_.empty() && tokens_.back().text == ".";
      tokens_.push_back(next);
      next.space.clear();
    }
    glsl.remove_prefix(length);
  }
}

// A declared name follows a type or a comma, outside all brackets.
void UserSource::findDeclarations() {
  int braces = 0, brackets = 0;
  bool inStruct = false;
  std::string_view before = ";";
  for (Token& token : tokens_) {
    if (token.inDirective) continue;
    const std::string& text = token.text;
    braces += static_cast<int>(text == "{") - static_cast<int>(text == "}");
    brackets +=
        static_cast<int>(text == "(" || text == "[") - static_cast<int>(text == ")" || text == "]");
    inStruct = text == "struct" || (inStruct && text != "}");
    const bool afterType = (isName(before) && !isQualifier(before)) || before == "]";
    if (isName(text) && !isQualifier(text) && brackets == 0 && (afterType || before == ",")) {
      token.declares = braces == 0;
      token.member = token.member || (inStruct && braces > 0 && before != "struct");
      if (token.declares) globals_.emplace(text, token.line);
    }
    before = text;
  }
}

std::string UserSource::spelt(const Token& token) const {
  const bool own = !token.member && globals_.contains(token.text);
  return token.space + std::string(own ? kPrefix : "") + token.text;
}

std::string UserSource::forProbe() const {
  std::string text(kStart);
  for (const Token& token : tokens_) text += spelt(token);
  return text;
}

std::string UserSource::forDevice(std::span<const ShaderParameter> parameters, int set) const {
  std::string text, after;
  bool inUniform = false, inPicture = false;
  for (const Token& token : tokens_) {
    if (token.text == "uniform") {
      inUniform = true;
      text += token.space;
      continue;
    }
    inPicture = inPicture || (inUniform && token.text == "sampler2D");
    const bool dropped = inPicture || (inUniform && isQualifier(token.text));
    text += dropped ? token.space : spelt(token);
    if (!inUniform) continue;

    const auto found = std::ranges::find(parameters, token.text, &ShaderParameter::name);
    if (token.declares && found != parameters.end()) {
      after += inPicture ? fmt::format(" layout(set = {}, binding = {}) uniform sampler2D {}{};",
                                       set, found->first + 1, kPrefix, found->name)
                         : loading(*found);
    }
    if (token.text == ";") {
      text += std::exchange(after, {});
      inUniform = inPicture = false;
    }
  }
  std::string names;
  for (const ShaderParameter& parameter : parameters) {
    if (parameter.kind != ShaderParameter::Kind::kPicture) continue;
    names += fmt::format("#define {}{} {}\n", kPrefix, parameter.name,
                         ShaderProgram::resourceOfPicture(parameter.first));
  }
  return names + std::string(kStart) + text;
}

bool UserSource::mayEmit() const {
  const auto emits = [](const Token& a, const Token& b) {
    return a.text == "emission" || (a.text == "Material" && b.text == "(") ||
           (a.text == "=" && b.text == "{");
  };
  return std::ranges::adjacent_find(tokens_, emits) != tokens_.end();
}

int UserSource::lineOf(const std::string& name) const {
  if (const auto found = globals_.find(name); found != globals_.end()) return found->second;
  const auto first = std::ranges::find(tokens_, name, &Token::text);
  return first == tokens_.end() ? 1 : first->line;
}

}  // namespace tellurion
