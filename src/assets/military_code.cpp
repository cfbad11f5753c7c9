#include "assets/military_code.h"

#include <algorithm>
#include <array>

namespace tellurion {
namespace {

constexpr auto kNowhere = std::string_view::npos;

struct IconRow {
  explicit IconRow(std::string_view row)
      : name(takeField(row)),
        group(takeField(row)),
        frame(takeField(row)),
        traits(takeField(row)),
        drawings(row) {}
  std::string_view name, group, frame, traits, drawings;
};

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

bool isIn(std::string_view set, char c) {
  return set.find(c) != kNowhere;
}

// Climbs the hierarchy by blanking `step` characters of the key at a time, down to the first
// `root`.
bool lookUp(std::string key, std::size_t root, std::size_t step, char blank, MilitaryCode& code) {
  bool found = false;
  for (std::size_t end = key.size(); end >= root && code.name.empty(); end -= step) {
    std::fill(key.begin() + static_cast<std::ptrdiff_t>(end), key.end(), blank);
    const std::string_view text = militaryTable().row(key);
    if (text.empty()) continue;
    const IconRow row(text);
    code.name = row.name;
    if (std::exchange(found, true)) continue;
    code.frame = row.frame;
    code.traits = row.traits;
    if (end == key.size() && row.drawings != "-") code.icon = row.drawings;
  }
  return found;
}

// Feint, headquarters and task force are the bits of the digit.
void addCommand(int digit, MilitaryCode& code) {
  if ((digit & 1) != 0) code.add(Trait::kFeint);
  if ((digit & 2) != 0) code.add(Trait::kHeadquarters);
  if ((digit & 4) != 0) code.add(Trait::kTaskForce);
}

// Pending, unknown, assumed friend, friend, neutral, suspect, hostile.
void setIdentity(int digit, bool isExercise, MilitaryCode& code) {
  using enum Affiliation;
  constexpr std::array kShown{kUnknown, kUnknown, kFriend, kFriend, kNeutral, kHostile, kHostile};
  code.affiliation = kShown.at(digit);
  if (isExercise) code.context = "XXXXXJK"[digit];
  if (digit == 0 || digit == 2 || digit == 5) code.add(Trait::kPending);
}

// Edition E may ask for the frame of another symbol set.
void setFrameShape(char shape, MilitaryCode& code) {
  constexpr std::array<std::string_view, 9> kSets{"05", "01", "10", "15", "20",
                                                  "27", "35", "40", "60"};
  if (shape == 'A') code.add(Trait::kUnframed);
  if (shape < '1' || shape > '9') return;
  const IconRow other(militaryTable().row(fmt::format("E{}000000", kSets.at(shape - '1'))));
  std::erase_if(code.traits, [](char trait) { return isIn("saciv", trait); });
  code.traits += other.traits;
  code.frame = other.frame;
}

std::optional<MilitaryCode> parseDigits(std::string_view text) {
  constexpr std::size_t kFrameShape = 22;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!isDigit(text[i]) && (i != kFrameShape || text[i] != 'A')) return std::nullopt;
  }
  const auto digit = [&](std::size_t i) { return i < text.size() ? text[i] : '0'; };
  const auto number = [&](std::size_t i) { return 10 * (text[i] - '0') + text[i + 1] - '0'; };
  const int version = number(0);
  if (version < 10 || version > 16 || text[2] > '2' || text[3] > '6' || text[6] > '5' ||
      text[7] > '7') {
    return std::nullopt;
  }
  const bool isEditionE = version >= 13;
  MilitaryCode code{.status = text[6] - '0',
                    .amplifier = number(8),
                    .symbolSet = {isEditionE ? 'E' : 'D', text[4], text[5]},
                    .sector1 = {digit(20), text[16], text[17]},
                    .sector2 = {digit(21), text[18], text[19]}};
  std::string key = code.symbolSet + std::string(text.substr(10, 6));
  if (number(14) >= 95) {
    code.specialSubtype = militaryTable().row(fmt::format("subtype {}", number(14)));
    if (militaryTable().row(key).empty()) key.replace(7, 2, "00");
  }
  if (!lookUp(key, 3, 2, '0', code)) return std::nullopt;
  if (isEditionE) setFrameShape(digit(kFrameShape), code);
  if (isEditionE && text[3] == '5') code.add(Trait::kSuspectColour);
  if (text[2] == '2') code.context = 'S';
  setIdentity(text[3] - '0', text[2] == '1', code);
  addCommand(text[7] - '0', code);
  return code;
}

// The two letters of the symbol modifier, as MIL-STD-2525C's table A-II has them.
void setSymbolModifier(char kind, char value, MilitaryCode& code) {
  const auto choose = [&](std::string_view letters, std::initializer_list<int> amplifiers) {
    if (isIn(letters, value)) code.amplifier = amplifiers.begin()[letters.find(value)];
  };
  if (kind == 'H') code.add(Trait::kInstallation);
  if (kind == 'H' && value == 'B') {
    code.add(Trait::kFeint);
  } else if (kind == 'M') {
    choose("OPQRSTUVWXY", {31, 32, 33, 34, 35, 36, 41, 42, 37, 51, 52});
  } else if (kind == 'N') {
    choose("SL", {61, 62});
  } else {
    choose("ABCDEFGHIJKLMN", {11, 12, 13, 14, 15, 16, 17, 18, 21, 22, 23, 24, 25, 26});
  }
  constexpr std::string_view kCommands = "-FACEGBD";
  if (isIn(kCommands, kind)) addCommand(static_cast<int>(kCommands.find(kind)), code);
}

// In the order of the digits.
constexpr std::string_view kIdentities = "PUAFNSH", kExerciseIdentities = "GWMDLJK";

char capital(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

std::optional<MilitaryCode> parseLetters(std::string_view written) {
  std::array<char, 15> text{};
  text.fill('-');
  bool hasSmallLetters = false;
  for (std::size_t i = 0; i < written.size(); ++i) {
    const char c = text[i] = written[i] == '*' ? '-' : capital(written[i]);
    if (c != '-' && !isDigit(c) && (c < 'A' || c > 'Z')) return std::nullopt;
    hasSmallLetters |= capital(written[i]) != written[i];
  }
  MilitaryCode code;
  const std::string key = std::string{text[0], '-', text[2], '-'}.append(&text[4], 6);
  if (!isIn("SGWIOE", text[0]) || !lookUp(key, 4, 1, '-', code)) return std::nullopt;
  // Or else a mistaken name of an icon, such as "gas-station", would pass for a code.
  if (hasSmallLetters && militaryTable().row(key).empty()) return std::nullopt;
  // Weather has other fields in the places of the identity and the status.
  if (text[0] == 'W') {
    code.affiliation = Affiliation::kNone;
    return code;
  }

  const bool isExercise = isIn(kExerciseIdentities, text[1]);
  const std::size_t identity =
      (isExercise ? kExerciseIdentities : kIdentities).find(isIn("-O", text[1]) ? 'U' : text[1]);
  const std::size_t status = std::string_view("PACDXF").find(isIn("-KS", text[3]) ? 'P' : text[3]);
  if (identity == kNowhere || status == kNowhere) return std::nullopt;
  setIdentity(static_cast<int>(identity), isExercise, code);
  if (code.context == 'J') code.remove(Trait::kPending);
  code.status = static_cast<int>(status);
  setSymbolModifier(text[10], text[11], code);
  return code;
}

}  // namespace

const SymbolTable& militaryTable() {
  static const SymbolTable kTable("military.tsv.gz");
  return kTable;
}

std::optional<MilitaryCode> parseMilitaryCode(std::string_view code) {
  if (code.size() == 20 || code.size() == 30) return parseDigits(code);
  if (code.size() >= 10 && code.size() <= 15) return parseLetters(code);
  return std::nullopt;
}

std::string withStandardIdentity(std::string_view code, Affiliation affiliation) {
  constexpr std::array kDigits{1, 1, 3, 4, 6};
  const int digit = kDigits.at(static_cast<std::size_t>(affiliation));
  std::string changed(code);
  if (isDigit(code[0])) {
    changed[3] = static_cast<char>('0' + digit);
  } else {
    const bool isExercise = isIn(kExerciseIdentities, capital(code[1]));
    changed[1] = (isExercise ? kExerciseIdentities : kIdentities)[digit];
  }
  return changed;
}

void addMilitaryIcons(std::vector<PaletteEntry>& palette) {
  for (const std::string_view key : militaryTable().keys()) {
    const IconRow row(militaryTable().row(key));
    if (row.group.empty()) continue;
    palette.push_back({std::string(row.group), std::string(row.name),
                       isDigit(key[1])
                           ? fmt::format("{}03{}0000{}0000", key[0] == 'D' ? 10 : 13,
                                         key.substr(1, 2), key.substr(3))
                           : fmt::format("{}F{}P{}-----", key[0], key[2], key.substr(4))});
  }
}

}  // namespace tellurion
