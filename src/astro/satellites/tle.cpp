#include "astro/satellites/tle.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace tellurion::astro {
namespace {

namespace chrono = std::chrono;

constexpr std::size_t kColumns = 68;  // Before the checksum.
constexpr std::size_t kLongestName = 25;

struct Line {
  std::string_view text;
  int number;

  // As the format counts them: from 1, and with the last.
  std::string_view columns(std::size_t first, std::size_t last) const {
    return trimmed(text.substr(std::min(first - 1, text.size()), last + 1 - first));
  }
  // A name may start with a digit and a space too, but is shorter.
  bool is(char which) const {
    return text.size() > 2 && text[0] == which && text[1] == ' ' &&
           (text.size() > kLongestName ||
            (text.size() >= 7 && catalogueNumberIn(columns(3, 7)).has_value()));
  }
};

struct BadLine {
  int number;
  std::string reason;
};

std::vector<Line> linesOf(std::string_view text) {
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trimmed(text.substr(0, end));
    if (!line.empty() && line[0] != '#') lines.push_back({line, number});
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  }
  return lines;
}

void check(const Line& line) {
  if (line.text.size() < kColumns) {
    throw BadLine{
        line.number,
        fmt::format("the line has {} characters, where 69 belong. Copy it again, with all "
                    "its spaces",
                    line.text.size())};
  }
  int sum = 0;
  for (const char c : line.text.substr(0, kColumns))
    sum += c == '-' ? 1 : c >= '0' && c <= '9' ? c - '0' : 0;
  const std::string_view stated = line.columns(kColumns + 1, kColumns + 1);
  if (stated.empty() || stated[0] == '0' + sum % 10) return;
  throw BadLine{line.number,
                fmt::format("its checksum is {}, but its digits give {}, so the line is damaged. "
                            "Get the elements again",
                            stated[0] > ' ' ? stated : "?", sum % 10)};
}

template <class Value>
Value required(std::optional<Value> value, const Line& line, std::string_view what) {
  if (value) return *value;
  throw BadLine{
      line.number,
      fmt::format("its {} is not a number in the right columns. Copy the line again, with "
                  "all its spaces",
                  what)};
}

// Digits that follow a point which is left out, and whose first zeros may be spaces.
std::optional<double> fractionIn(std::string_view digits) {
  std::string number = "0." + std::string(digits);
  std::ranges::replace(number, ' ', '0');
  return numberIn(number);
}

// "-12345-4" is -0.12345e-4.
std::optional<double> dragIn(const Line& line) {
  const auto size = fractionIn(line.text.substr(54, 5));
  const std::string_view power = line.columns(60, 61);
  const auto exponent = power.empty() ? 0 : numberIn<int>(power);
  if (!size || !exponent) return std::nullopt;
  return numberIn(fmt::format("{}{:.5f}e{}", line.columns(54, 54), *size, *exponent));
}

int fullYear(int twoDigits) {
  return twoDigits + (twoDigits < 57 ? 2000 : 1900);
}

Utc epochOf(const Line& line) {
  const int year = fullYear(required(numberIn<int>(line.columns(19, 20)), line, "epoch's year"));
  const double day = required(numberIn(line.columns(21, 32)), line, "epoch's day");
  if (day < 0 || day >= 368) throw BadLine{line.number, "its epoch's day is not one of a year"};
  return chrono::sys_days(chrono::year(year) / 1 / 1) + (day - 1) * chrono::days(1);
}

std::string designatorOf(const Line& line) {
  const auto year = numberIn<int>(line.columns(10, 11));
  const auto launch = numberIn<int>(line.columns(12, 14));
  return year && launch ? fmt::format("{}-{:03}{}", fullYear(*year), *launch, line.columns(15, 17))
                        : "";
}

Elements elementsOf(const Line& first, const Line& second) {
  check(first);
  check(second);
  const std::uint32_t number = required(catalogueNumberIn(first.columns(3, 7)), first, "number");
  if (catalogueNumberIn(second.columns(3, 7)) != number) {
    throw BadLine{second.number,
                  fmt::format("its second line is that of satellite {}", second.columns(3, 7))};
  }
  if (first.columns(63, 63) == "4")
    throw BadLine{first.number, "its elements are for SGP4-XP. Get those for SGP4"};
  const auto angle = [&](std::size_t column, std::string_view what) {
    return Degrees(required(numberIn(second.columns(column, column + 7)), second, what));
  };
  const Elements elements{
      .number = number,
      .epoch = epochOf(first),
      .revolutionsPerDay = required(numberIn(second.columns(53, 63)), second, "mean motion"),
      .eccentricity = required(fractionIn(second.text.substr(26, 7)), second, "eccentricity"),
      .inclination = angle(9, "inclination"),
      .node = angle(18, "ascending node"),
      .perigee = angle(35, "argument of perigee"),
      .meanAnomaly = angle(44, "mean anomaly"),
      .drag = required(dragIn(first), first, "drag term")};
  if (const char* fault = faultOf(elements)) throw BadLine{second.number, fault};
  return elements;
}

}  // namespace

bool holdsTle(std::string_view text) {
  return std::ranges::any_of(linesOf(text), [](const Line& line) {
    return line.is('1') && line.text.size() >= 60 && line.text[23] == '.' &&
           std::string_view("UCS").find(line.text[7]) != std::string_view::npos &&
           catalogueNumberIn(line.columns(3, 7));
  });
}

std::vector<Satellite> satellitesInTle(std::string_view text, const BadElementsSink& bad) {
  std::vector<Satellite> satellites;
  const std::vector<Line> lines = linesOf(text);
  std::string_view name;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (!line->is('1') && !line->is('2')) {
      name = trimmed(line->text.substr(line->text.starts_with("0 ") ? 2 : 0));
      continue;
    }
    const Line& first = *line;
    const std::uint32_t number = catalogueNumberIn(first.columns(3, 7)).value_or(0);
    Satellite satellite{name.empty() ? std::to_string(number) : std::string(name),
                        designatorOf(first),
                        {.number = number}};
    name = {};
    try {
      if (first.is('2')) throw BadLine{first.number, "its first line is missing"};
      if (line + 1 == lines.end() || !line[1].is('2'))
        throw BadLine{first.number, "its second line is missing"};
      satellite.elements = elementsOf(first, *++line);
      satellites.push_back(std::move(satellite));
    } catch (const BadLine& fault) {
      bad(fault.number, fmt::format("{}: {}.", mention(satellite), fault.reason));
    }
  }
  return satellites;
}

}  // namespace tellurion::astro
