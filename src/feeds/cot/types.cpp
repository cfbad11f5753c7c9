#include "feeds/cot/types.h"

#include <algorithm>

#include "assets/symbols.h"
#include "assets/table.h"
#include "base/text.h"

namespace tellurion::feeds::cot {
namespace {

struct Pair {
  std::string_view type, symbol;
};
// The first whose type begins an event's.
constexpr Pair kIcons[] = {{"b-m-p-w", "waypoint"},   {"b-m-p-c-cp", "rendezvous"},
                           {"b-m-p-c-ip", "staging"}, {"b-m-p-s-p-op", "lookout"},
                           {kSensorType, "camera"},   {"b-m-p-s-p-i", "cross"},
                           {"b-i-x-i", "camera"},     {"b-r-f-h-c", "medical"},
                           {"b-a-g", "caution"},      {"b-a", "danger"}};
constexpr Pair kCivilTypes[] = {{"b-m-p-w", "waypoint"},      {"b-m-p-s-p-op", "lookout"},
                                {"a-n-A-C", "aircraft"},      {"a-n-A-C-H", "helicopter"},
                                {"a-u-A-M-F-Q", "drone"},     {"a-n-S-X", "boat"},
                                {"a-n-S-X-M-P", "ferry"},     {"a-f-G-E-V-C", "vehicle"},
                                {"a-f-G-E-V-m", "ambulance"}, {"a-f-G-U", kMemberSymbol}};

constexpr std::string_view kAffiliations = "puafnshjk", kIdentities = "PUAFNSHJK";
constexpr std::string_view kDimensions = "PAGSUFXZ";
constexpr std::size_t kFunction = 4, kModifier = 10;  // Places in a code of letters.
constexpr auto kNowhere = std::string_view::npos;

// By the symbol set of a code in digits.
std::string_view dimensionOfSet(std::string_view set) {
  if (set == "01" || set == "02") return "A";
  if (set == "05" || set == "06") return "P";
  if (set == "30") return "S";
  if (set == "35" || set == "36") return "U";
  return set == "10" ? "G-U" : set == "15" ? "G-E" : set == "20" ? "G-I" : "G";
}

}  // namespace

std::string symbolOfType(std::string_view type) {
  if (!type.starts_with("a-")) {
    const auto* icon =
        std::ranges::find_if(kIcons, [&](Pair each) { return type.starts_with(each.type); });
    return std::string(icon == std::end(kIcons) ? "" : icon->symbol);
  }
  type.remove_prefix(2);
  std::string code = "SUZP-----------";
  const std::string_view affiliation = takeField(type, '-'), dimension = takeField(type, '-');
  if (affiliation.size() == 1 && kAffiliations.find(affiliation) != kNowhere)
    code[1] = kIdentities[kAffiliations.find(affiliation)];
  if (dimension.size() != 1 || kDimensions.find(dimension) == kNowhere) return code;
  code[2] = dimension[0];
  // Small letters are CoT's own additions to the standard's hierarchy.
  for (std::size_t at = kFunction; at < kModifier; ++at) {
    const std::string_view part = takeField(type, '-');
    if (part.size() != 1 || part[0] < 'A' || part[0] > 'Z') break;
    code[at] = part[0];
  }
  if (code[2] == 'G' && code[kFunction] == 'I') code[kModifier] = 'H';
  return code;
}

std::string typeOfSymbol(std::string_view symbol) {
  if (const auto* civil = std::ranges::find(kCivilTypes, symbol, &Pair::symbol);
      civil != std::end(kCivilTypes))
    return std::string(civil->type);
  const auto meaning = symbol.size() < kModifier ? std::nullopt : meaningOf(symbol);
  if (!meaning || meaning->affiliation == Affiliation::kNone) return {};
  std::string type = std::string("a-") + "uufnh"[static_cast<int>(meaning->affiliation)] + '-';
  if (symbol[0] <= '9') return type.append(dimensionOfSet(symbol.substr(4, 2)));

  std::string code(symbol);
  for (char& c : code) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  if (kIdentities.find(code[1]) != kNowhere) type[2] = kAffiliations[kIdentities.find(code[1])];
  if (code[0] != 'S') return type + 'G';
  type += code[2];
  for (std::size_t at = kFunction; at < kModifier && code[at] >= 'A'; ++at)
    (type += '-') += code[at];
  return type;
}

bool flies(std::string_view type) {
  return type.starts_with("a-") && type.size() > 4 && (type[4] == 'A' || type[4] == 'P');
}

std::optional<Rgba> colourOfTeam(std::string_view team) {
  constexpr std::pair<std::string_view, Rgba> kTeams[] = {
      {"white", {255, 255, 255, 255}},  {"yellow", {255, 255, 0, 255}},
      {"orange", {255, 119, 0, 255}},   {"magenta", {255, 0, 255, 255}},
      {"red", {255, 0, 0, 255}},        {"maroon", {127, 0, 0, 255}},
      {"purple", {127, 0, 127, 255}},   {"dark blue", {0, 0, 127, 255}},
      {"blue", {0, 0, 255, 255}},       {"cyan", {0, 255, 255, 255}},
      {"teal", {0, 127, 127, 255}},     {"green", {0, 255, 0, 255}},
      {"dark green", {0, 127, 0, 255}}, {"brown", {160, 113, 79, 255}}};
  const std::string name = lowerCase(team);
  for (const auto& [each, colour] : kTeams) {
    if (each == name) return colour;
  }
  return std::nullopt;
}

}  // namespace tellurion::feeds::cot
