#include "apps/cli/command.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "base/text.h"
#include "engine/position_text.h"
#include "engine/stated_position.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

Result<std::size_t> parseLimit(const std::string& text) {
  if (const auto limit = numberIn<std::size_t>(text); limit > 0U) return *limit;
  return fail(ErrorKind::kUsage, "'{}' is not a whole number above 0.", text);
}

class Search : public Command {
 public:
  void declare(Options& options) override {
    options.positional("TEXT", words_, "A name, its start, or coordinates").required = true;
    options.repeated("--places", "FILE", files_, parseText,
                     "GeoNames, OS Open Names, CSV, a vector map or a pack (repeats)");
    options.value("--near", "POS", near_, parseStatedPosition, "Prefer places near here");
    options.value("--limit", "N", limit_, parseLimit, "The most results (default 10)");
    options.flag("--no-base", builtIn_, false, "Leave out the built-in places");
    options.value("--crs", "CRS", crs_, parseText, "Of a table's eastings and northings");
    options.note("A region narrows the search: \"Newport, Wales\" or \"Paris TX\".");
    notePositions(options);
  }

  Result<Printout> run() override {
    const auto places = openGazetteers(builtIn_, files_, nullptr, reportWarning, crs_);
    if (!places) return failure(places);
    std::string text;
    for (const std::string& word : words_) (text += text.empty() ? "" : " ") += word;
    query_ = {.text = text, .limit = limit_};
    if (near_) {
      const auto near = PositionFinder(*places, reportWarning).find(*near_);
      if (!near) return failure(near);
      query_.near = near->place.position;
    }
    const auto found = findPlaces(**places, query_);
    if (!found) return failure(found);

    std::string lines;
    for (const FoundPlace& one : *found) lines += lineOf(one);
    if (found->empty()) reportWarning(fmt::format("No place matches '{}'.", text));
    const auto json = [&](const FoundPlace& one) { return jsonOf(one); };
    return Printout{lines, Json::object({{"results", Json::arrayOf(*found, json)}})};
  }

 private:
  double metresTo(const Place& place) const {
    return courseBetween(query_.near.value_or(place.position), place.position).metres;
  }

  std::string lineOf(const FoundPlace& found) const {
    const Place& place = found.place;
    const std::string position = positionText(place.position, PositionForm::kDecimal).value_or("");
    if (place.kind == "position") return position + '\n';
    return printable(fmt::format(
               "{:<21}  {} ({}{}{})", position, descriptionOf(place), place.kind,
               query_.near ? fmt::format(", {:.1f} km away", metresTo(place) / 1000) : "",
               found.guess ? ", a guess" : "")) +
           '\n';
  }

  Json jsonOf(const FoundPlace& found) const {
    const Place& place = found.place;
    Json json(place.position);
    json.add("name", place.name);
    json.add("other_names", Json::arrayOf(place.otherNames, [](const auto& n) { return Json(n); }));
    json.add("kind", place.kind);
    json.add("region", place.region.empty() ? Json() : Json(place.region));
    json.add("guess", found.guess);
    json.add("range_m", std::round(found.rangeMetres));
    json.add("distance_m", query_.near ? Json(metresTo(place)) : Json());
    return json;
  }

  std::vector<std::string> words_, files_;
  std::optional<StatedPosition> near_;
  std::size_t limit_ = 10;
  bool builtIn_ = true;
  std::string crs_;
  PlaceQuery query_;
};

}  // namespace

std::unique_ptr<Command> searchCommand() {
  return std::make_unique<Search>();
}

}  // namespace tellurion
