#include <sstream>

#include "apps/reference/reference.h"
#include "base/joined.h"
#include "base/text.h"

namespace tellurion::reference {
namespace {

bool takesPath(const Option& option) {
  return option.type.starts_with("FILE") || option.type == "FOLDER" || option.type == "FEED";
}

// The literal words of a type such as "optical|radio|NUMBER", with spaces between them.
std::string choicesOf(const Option& option) {
  if (option.type.find('|') == std::string::npos) return {};
  std::vector<std::string> words;
  std::istringstream parts(option.type);
  for (std::string word; std::getline(parts, word, '|');) {
    if (word == lowerCase(word)) words.push_back(word);
  }
  return joined(words, " ");
}

std::string singleQuoted(std::string_view text) {
  return fmt::format("'{}'", escaped(text, "'", "'\\", "'"));
}

}  // namespace

std::string bashCompletion(Commands commands) {
  std::string names, values, options;
  for (const CommandSyntax& command : commands) {
    names += command.name + " ";
    std::string all = "--help";
    for (const Option& option : command.options.declared) {
      for (const std::string& spelling : spellingsOf(option)) {
        all += " " + spelling;
        if (option.type.empty()) continue;
        values += fmt::format(
            "    '{} {}') {} ;;\n", command.name, spelling,
            takesPath(option) ? "compopt -o default" : "words=" + singleQuoted(choicesOf(option)));
      }
    }
    options += fmt::format("          {}) words='{}' ;;\n", command.name, all);
  }
  return fmt::format(R"(_tellurion() {{
  local words= command=${{COMP_WORDS[1]}}
  ((COMP_CWORD > 1)) || command=
  case "$command $3" in
    ' '*) words='{}--help --version' ;;
{}    *)
      if [[ $2 == -* ]]; then
        case $command in
{}        esac
      else
        compopt -o default
      fi ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -F _tellurion tellurion
)",
                     names, values, options);
}

std::string zshCompletion(Commands commands) {
  std::string names, cases;
  for (const CommandSyntax& command : commands) {
    names += "\n    " + singleQuoted(command.name + ":" + command.summary);
    cases +=
        fmt::format("  {}) _arguments '*:input:_files' '--help[Print the options]'", command.name);
    for (const Option& option : command.options.declared) {
      const std::string choices = choicesOf(option);
      const std::string value = fmt::format(":{}:{}", escaped(option.type, ":"),
                                            takesPath(option) ? "_files"
                                            : choices.empty() ? " "
                                                              : "(" + choices + ")");
      for (const std::string& spelling : spellingsOf(option)) {
        cases += " \\\n    " + singleQuoted(fmt::format("{}{}[{}]{}", option.repeats ? "*" : "",
                                                        spelling, escaped(option.help, "[]\\"),
                                                        option.type.empty() ? "" : value));
      }
    }
    cases += " ;;\n";
  }
  return fmt::format(R"(#compdef tellurion
if ((CURRENT == 2)); then
  local -a names=({})
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

std::string fishCompletion(Commands commands) {
  const auto quoted = [](std::string_view text) {
    return fmt::format("'{}'", escaped(text, "'\\"));
  };
  std::string text;
  for (const CommandSyntax& command : commands) {
    text += fmt::format("complete -c tellurion -n __fish_use_subcommand -f -a {} -d {}\n",
                        command.name, quoted(command.summary));
    for (const Option& option : command.options.declared) {
      std::string names;
      for (const std::string& spelling : spellingsOf(option))
        names += spelling[1] == '-' ? " -l " + spelling.substr(2) : " -s " + spelling.substr(1);
      if (names.empty()) continue;
      text += fmt::format("complete -c tellurion -n '__fish_seen_subcommand_from {}'{}{} -d {}\n",
                          command.name, names,
                          option.type.empty() ? ""
                          : takesPath(option) ? " -r"
                                              : " -x -a " + quoted(choicesOf(option)),
                          quoted(option.help));
    }
  }
  return text;
}

}  // namespace tellurion::reference
