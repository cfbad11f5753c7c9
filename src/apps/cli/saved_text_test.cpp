// The files in samples/, as people and their programs really save them. Each gives the same result,
// or a message that names the cause.
#include <iconv.h>

#include <regex>

#include "apps/cli/test_program.h"
#include "base/text.h"
#include "io/models/model_file.h"
#include "io/test_rasters.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Words = std::vector<std::string>;
using Form = std::function<std::string(const std::string&)>;

Form replacing(const std::string& pattern, const std::string& by) {
  return [=](const std::string& text) { return std::regex_replace(text, std::regex(pattern), by); };
}

Form encodedAs(const char* encoding) {
  return [=](std::string text) {
    std::string encoded(4 * text.size(), '\0');
    char *from = text.data(), *to = encoded.data();
    std::size_t left = text.size(), room = encoded.size();
    const iconv_t converter = iconv_open(encoding, "UTF-8");
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    return encoded.substr(0, encoded.size() - room);
  };
}

Form after(const Form& first, const Form& second) {
  return [=](const std::string& text) { return second(first(text)); };
}

Form formNamed(const std::string& name) {
  const Form commas = replacing(R"((\d)\.(\d))", "$1,$2");
  const std::string date = R"((\d{4})-(\d\d)-(\d\d)T)";
  const std::map<std::string, Form> forms{
      {"bom", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
      {"utf-16", encodedAs("UTF-16")},
      {"latin", encodedAs("WINDOWS-1252")},
      {"crlf", replacing("\n", "\r\n")},
      {"cr", replacing("\n", "\r")},
      {"unended", replacing("\n$", "")},
      {"title", [](const std::string& text) { return "Exported by the field office\n\n" + text; }},
      {"capitals",
       [](std::string text) {
         for (std::size_t i = 0; text[i] != '\n'; ++i)
           text[i] = static_cast<char>(std::toupper(text[i]));
         return text;
       }},
      {"tabs", replacing(",(?! )", "\t")},
      {"semicolons", after(replacing(",(?! )", ";"), commas)},
      {"commas", commas},
      {"height-comma", replacing("650\\.5", "650,5")},
      {"line-commas", replacing(R"(11\.(\d+),48\.(\d+),0)", "11,$1,48,$2,0")},
      {"date-space", replacing(date, "$1-$2-$3 ")},
      {"date-dots", replacing(date, "$3.$2.$1 ")}};
  return forms.at(name);
}

struct Sample {
  std::string file;
  std::string known;  // Part of the result.
  std::string alike;  // The forms that give the same result, besides other line ends.
  std::map<std::string, std::string> told;  // Part of the message for each of the others.
  Words command{};                          // By default it is converted to a scene.
};

void PrintTo(const Sample& sample, std::ostream* out) {
  *out << sample.file;
}

class SavedText : public ProgramTest, public testing::WithParamInterface<Sample> {
 protected:
  SavedText() { fs::copy(TELLURION_SAMPLES, folder.path()); }

  Outcome resultOf(const std::string& text) const {
    const Sample& sample = GetParam();
    writeText(folder / sample.file, text);
    if (!sample.command.empty()) return run(sample.command);
    Outcome outcome = run({"convert", sample.file, "out.tellurion"});
    // Ids follow from the bytes, and attributes keep the spelling of their titles.
    outcome.out = replacing(R"("id":"\w+")", "")(lowerCase(readText(folder / "out.tellurion")));
    fs::remove(folder / "out.tellurion");
    return outcome;
  }
};

TEST_P(SavedText, GivesTheSameResultOrNamesTheCause) {
  const Sample& sample = GetParam();
  const std::string original = readText(folder / sample.file);
  const Outcome expected = resultOf(original);
  ASSERT_THAT(expected.out, HasSubstr(sample.known)) << expected.err;
  std::istringstream alike("crlf cr unended " + sample.alike);
  for (std::string form; alike >> form;) {
    const Outcome outcome = resultOf(formNamed(form)(original));
    EXPECT_EQ(outcome.out, expected.out) << form << ": " << outcome.err;
  }
  for (const auto& [form, cause] : sample.told)
    EXPECT_THAT(resultOf(formNamed(form)(original)).err, HasSubstr(cause)) << form;
}

std::vector<Sample> samples() {
  const std::string table = "bom utf-16 title capitals tabs semicolons", marks = "bom utf-16 ";
  const std::string hut = "[48.175,11.025,650.5,", orbit = R"("revolutions_per_day":15.5)";
  const std::pair<std::string, std::string> latin{"latin", "UTF-8"}, wide{"utf-16", "UTF-16"},
      dots{"date-dots", "2025-06-01T09:30:00Z"}, mark{"bom", "byte order mark"};
  const auto heightIn = [](const char* grid) {
    return Words{"height", grid, "--crs", "EPSG:4326", "--at", "48.175,11.045"};
  };
  return {
      {"points.csv", R"("outer_m":1250.5)", table, {latin, {"commas", "8 fields, not 5"}}},
      {"places.csv",
       "48.17500, 11.02500",
       table,
       {latin},
       {"search", "hutte", "--no-base", "--places", "places.csv"}},
      {"sites.csv",
       "12.5",
       table,
       {latin},
       {"viewshed", "--use-base", "--sites", "sites.csv", "-o", "out.geojson", "--json"}},
      {"plan.geojson", R"("outer_m":1250.5)", marks, {latin, {"commas", "line 2"}}},
      {"plan.kml", hut, marks + "title date-space", {latin, dots, {"line-commas", "'Way'"}}},
      {"track.gpx",
       hut,
       marks + "title date-space height-comma",
       {latin, dots, {"commas", "48,175"}}},
      {"plan.czml", hut, marks + "date-space", {latin, dots}},
      {"plan.tellurion", hut, "bom date-space", {latin, dots, wide}},
      {"events.cot", hut, marks + "title date-space", {latin, {"date-dots", "line 6"}}},
      {"things.jsonl", "[48.185,11.035,650.5,", marks + "title date-space", {{"latin", "line 1"}}},
      {"boats.nmea", R"("mmsi":"211000001")", marks + "title", {{"commas", "line 1"}}},
      {"aircraft.sbs", "[48.175,11.025,3200.4,", marks + "title", {}},
      {"relay.tle", orbit, marks + "title", {{"commas", "line 2"}}},
      {"relay.csv", orbit, table + " date-space", {{"date-dots", "EPOCH"}}},
      {"relay.json", orbit, marks + "date-space", {{"date-dots", "EPOCH"}}},
      {"eros.bodies",
       "Eros",
       "bom",
       {{"utf-16", "UTF-8"}, {"commas", "'8,4'"}},
       {"ephemeris", "Eros", "eros.bodies", "--time", "2026-06-13"}},
      {"deck.obj", "[8.5,0.0,6.25]", "bom title commas", {wide}, {"info", "deck.obj", "--json"}},
      {"deck.mtl", R"(["paint"])", "bom title", {wide}, {"info", "deck.obj", "--json"}},
      {"hello.lua", "Hütte\t4.5", "bom", {wide}, {"script", "hello.lua"}},
      {"grid.asc",
       "1630.50 m",
       "capitals commas",
       {mark, {"title", "ncols"}},
       heightIn("grid.asc")},
      {"grid.xyz", "1630.50 m", "commas", {mark}, heightIn("grid.xyz")},
      {"grid.prj", "1630.50 m", "", {mark}, {"height", "grid.asc", "--at", "48.175,11.045"}}};
}

INSTANTIATE_TEST_SUITE_P(Each, SavedText, testing::ValuesIn(samples()),
                         [](const auto& each) { return replacing("\\.", "_")(each.param.file); });

TEST(SavedMaterials, KeepTheirColoursWithDecimalCommas) {
  const TemporaryFolder folder;
  fs::copy(TELLURION_SAMPLES, folder.path());
  writeText(folder / "deck.mtl", formNamed("commas")(readText(folder / "deck.mtl")));
  EXPECT_EQ(valueOf(readModel(folder / "deck.obj", {})).model.materials.at(0).colour,
            glm::vec4(0.75, 0.5, 0.25, 1));
}

}  // namespace
}  // namespace tellurion
