#include "apps/cli/addition_printout.h"

#include <algorithm>
#include <map>

#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "astro/bodies_file.h"
#include "astro/spk_kernel.h"
#include "astro/theories.h"

namespace tellurion {
namespace {

std::string nameOfNumber(int number, const astro::SolarSystem& system) {
  if (number == 0) return "Solar system barycentre";
  const bool barycentre = number > 0 && number < 10;
  const auto body = system.find(std::to_string(barycentre ? number * 100 + 99 : number));
  if (!body) return fmt::format("NAIF {}", number);
  return (*body)->name + (barycentre ? " barycentre" : "");
}

// A body's segments from one centre are shown as one, if they leave no gap.
std::vector<astro::SpkSegment> spansOf(const astro::SpkKernel& kernel) {
  std::multimap<std::tuple<int, int, double>, double> sorted;
  for (const astro::SpkSegment& one : kernel.segments())
    sorted.insert({{one.target, one.centre, one.firstSecond}, one.lastSecond});
  std::vector<astro::SpkSegment> spans;
  for (const auto& [key, last] : sorted) {
    const auto [target, centre, first] = key;
    if (spans.empty() || spans.back().target != target || spans.back().centre != centre ||
        spans.back().lastSecond < first) {
      spans.push_back(
          {.target = target, .centre = centre, .firstSecond = first, .lastSecond = last});
    }
    spans.back().lastSecond = std::max(spans.back().lastSecond, last);
  }
  return spans;
}

Printout kernelPrintout(const astro::SpkKernel& kernel, const astro::SolarSystem& system) {
  std::string text;
  Json list = Json::array();
  for (const astro::SpkSegment& span : spansOf(kernel)) {
    const std::string target = nameOfNumber(span.target, system);
    const std::string centre = nameOfNumber(span.centre, system);
    const std::string first = astro::dateOf({span.firstSecond / astro::kDaySeconds});
    const std::string last = astro::dateOf({span.lastSecond / astro::kDaySeconds});
    text += fmt::format("  {:>8}  {:19} from {:24} {} to {}\n", span.target, printable(target),
                        printable(centre), first, last);
    list.append(Json::object({{"naif", span.target},
                              {"body", target},
                              {"center", centre},
                              {"first", first},
                              {"last", last}}));
  }
  return {text, Json::object({{"kind", "kernel"}, {"bounds", Json()}, {"segments", list}})};
}

}  // namespace

Printout bodiesPrintout(std::span<const astro::CelestialBody> bodies,
                        const astro::SolarSystem& system) {
  std::string text = fmt::format("  {:16} {:13} {:12} {:>10} {:>13}\n", "Name", "Kind", "Parent",
                                 "Radius, km", "Period, days");
  Json list = Json::array();
  for (const astro::CelestialBody& body : bodies) {
    const astro::CelestialBody* parent = system.parentOf(body);
    const double radius = body.ellipsoid.equatorialRadius / 1000;
    const double period = system.periodDaysOf(body);
    text += fmt::format("  {:16} {:13} {:12} {:10.1f} {:>13}\n", printable(body.name),
                        astro::nameOf(body.kind), parent ? printable(parent->name) : "", radius,
                        period > 0 ? fmt::format("{:.3f}", period) : "");
    list.append(Json::object({{"name", body.name},
                              {"kind", astro::nameOf(body.kind)},
                              {"parent", parent ? Json(parent->name) : Json()},
                              {"radius_km", radius},
                              {"period_days", period > 0 ? Json::precise(period) : Json()}}));
  }
  return {text, Json::object({{"kind", "bodies"}, {"bounds", Json()}, {"bodies", list}})};
}

Printout additionPrintout(const astro::Addition& addition, const astro::SolarSystem& system) {
  Printout printout = addition.kernel ? kernelPrintout(*addition.kernel, system)
                                      : bodiesPrintout(addition.bodies, system);
  printout.text = printable(addition.source) + "\n" +
                  labelledLine("Kind", addition.kernel ? "SPK kernel" : "bodies") + printout.text;
  return printout;
}

}  // namespace tellurion
