// A command's options, as plain data. Only command_line.cpp knows the parser.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/result.h"

namespace tellurion {

struct Option {
  std::string name;  // "-o,--output", or "INPUT" for the positional words.
  std::string type;  // Stands for the value in the help. A flag has none.
  std::string help, heading;
  std::function<Result<>(const std::string&)> take;
  bool repeats = false, required = false;
};

class Options {
 public:
  // Of the options declared from here on.
  void heading(std::string text) { heading_ = std::move(text); }

  // `parse` turns text into a Result, whose value goes to `target`. The reference returned lasts
  // until the next declaration.
  template <class Target, class Parse>
  Option& value(const char* name, const char* type, Target& target, Parse parse, const char* help) {
    return add(name, type, help, [&target, parse](const std::string& text) {
      return parse(text).map([&](const auto& parsed) { target = parsed; });
    });
  }

  template <class Item, class Parse>
  Option& repeated(const char* name, const char* type, std::vector<Item>& items, Parse parse,
                   const char* help) {
    Option& option =
        add(name, type, help, [&items, parse = std::move(parse)](const std::string& text) {
          return parse(text).map([&](const auto& item) { items.push_back(item); });
        });
    option.repeats = true;
    return option;
  }

  template <class Target>
  void flag(const char* name, Target& target, Target chosen, const char* help) {
    add(name, "", help, [&target, chosen](const std::string&) -> Result<> {
      target = chosen;
      return {};
    });
  }

  Option& positional(const char* name, std::vector<std::string>& words, const char* help) {
    return repeated(
        name, "", words, [](const std::string& word) -> Result<std::string> { return word; }, help);
  }

  // A paragraph at the end of the help.
  void note(const std::string& text) { footer += (footer.empty() ? "" : "\n") + text; }

  // For one that does more than set a target.
  Option& add(const char* name, const char* type, const char* help,
              std::function<Result<>(const std::string&)> take) {
    return declared.emplace_back(Option{name, type, help, heading_, std::move(take)});
  }

  std::vector<Option> declared;
  std::string footer;

 private:
  std::string heading_ = "Options";
};

}  // namespace tellurion
