#include "apps/reference/reference.h"
#include "base/installation.h"
#include "base/joined.h"

namespace tellurion::reference {
namespace {

// A line that began with a dot or a quote would be a request.
std::string roff(std::string_view text) {
  std::string safe = "\\&";
  for (const char c : text) {
    safe += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\n' ? "\n\\&" : std::string(1, c);
  }
  return safe;
}

std::string entryOf(const Option& option) {
  std::vector<std::string> names = spellingsOf(option);
  for (std::string& name : names) name = "\\fB" + roff(name) + "\\fR";
  const std::string value = names.empty() ? option.name + "..." : option.type;
  return fmt::format(".TP\n{}{}\\fI{}\\fR\n{}\n", joined(names, ", "), names.empty() ? "" : " ",
                     roff(value), roff(option.help));
}

// Many commands take the same camera or picture, which the page tells only once.
class Sections {
 public:
  std::string of(const CommandSyntax& command) {
    std::string text =
        fmt::format(".SH \"tellurion {}\"\n{}.\n", command.name, roff(command.summary));
    std::vector<std::pair<std::string, std::string>> groups;
    for (const Option& option : command.options.declared) {
      auto group = std::ranges::find(groups, option.heading, &decltype(groups)::value_type::first);
      if (group == groups.end()) group = groups.insert(group, {option.heading, ""});
      group->second += entryOf(option);
    }
    for (const auto& [heading, entries] : groups) {
      const auto [earlier, fresh] = firstWith_.try_emplace(entries, command.name);
      text += fmt::format(".SS \"{}\"\n{}", roff(heading),
                          fresh || heading == "Options"
                              ? entries
                              : fmt::format("As for \\fBtellurion {}\\fR.\n", earlier->second));
    }
    if (!command.options.footer.empty())
      text += fmt::format(".PP\n.nf\n{}\n.fi\n", roff(command.options.footer));
    return text;
  }

 private:
  std::map<std::string, std::string> firstWith_;
};

}  // namespace

std::string manPage(Commands commands) {
  std::string page = fmt::format(R"(.\" -*- coding: UTF-8 -*-
.TH TELLURION 1 "" "Tellurion {}"
.nh
.ad l
.SH NAME
tellurion \- an offline globe for terrain, plans and visibility
.SH SYNOPSIS
\fBtellurion\fR \fICOMMAND\fR [\fIINPUT\fR...] [\fIOPTION\fR...]
.SH DESCRIPTION
With no command it opens the viewer on an example.
Inputs are rasters, tiles, packs, vector files and scenes.
A position is written latitude first, as 47.26,11.36, or as a grid reference or a name.
Lengths are metres, or end in km, ft, mi or nm, and angles are degrees.
.SH COMMANDS
)",
                                 version());
  for (const CommandSyntax& command : commands)
    page += fmt::format(".TP 14\n.B {}\n{}\n", command.name, roff(command.summary));
  Sections sections;
  for (const CommandSyntax& command : commands) page += sections.of(command);
  return page + R"(.SH "EXIT STATUS"
0 when done, 1 for bad input or a failure, and 2 for bad usage.
.SH ENVIRONMENT
.TP
.B TELLURION_DATA
The folder of the built-in data, if it has moved.
.SH "SEE ALSO"
The manual, in \fIshare/doc/tellurion\fR.
)";
}

}  // namespace tellurion::reference
