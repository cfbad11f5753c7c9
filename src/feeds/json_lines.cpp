#include "feeds/json_lines.h"

#include <algorithm>
#include <utility>

#include "feeds/lines/line.h"
#include "feeds/thing.h"
#include "feeds/tracker.h"
#include "scene/json/values.h"
#include "scene/utf8.h"
#include "scene/validity.h"

namespace tellurion::feeds {
namespace {

using scene::Attributes;

// In the order of Datum.
constexpr auto kHeightKeys = std::to_array<std::string_view>({"msl_m", "hae_m", "agl_m"});
constexpr std::size_t kMostKeyLists = 1000;
constexpr int kMostDepth = 16;

class LineReader {
 public:
  // Throws a JsonFault.
  LineReader(scene::Reading& in, scene::Time received) : in_(in), report_{.time = received} {
    in.forEachMember([this](std::string_view key) {
      if (take(lowerCase(key))) return;
      if (keys_.size() == Thing::kMostAttributes || std::ranges::count(keys_, key) > 0) return;
      keys_.emplace_back(key);
      values_.push_back(in_.atText() ? Attributes::Value{in_.text()}
                                     : Attributes::Value{in_.raw(), Attributes::Kind::kJson});
    });
    in.finish();
  }

  std::optional<Report> finish() && {
    if (report_.uid.empty()) report_.uid = id_.empty() ? report_.name.value_or("") : id_;
    if (report_.uid.empty() || lat_.has_value() != lon_.has_value()) return std::nullopt;
    if (lat_ && lon_) {
      report_.position = {latLon(*lat_, *lon_), height_.value_or(scene::Position().height)};
      if (!isValid(*report_.position)) return std::nullopt;
    }
    report_.aloft = aloft_.value_or(height_.has_value());
    if (life_) report_.stale = report_.time + scene::Seconds(*life_);
    if (radius_)
      report_.shape = scene::Shape(scene::Ring{.outerMetres = *radius_, .follows = follows_});
    if ((report_.shape || report_.style) &&
        scene::faultOf(scene::Item{
            .id = {1}, .style = report_.style.value_or(scene::Style()), .shape = report_.shape}))
      return std::nullopt;
    addAttributes();
    return std::move(report_);
  }

 private:
  void addAttributes() {
    if (keys_.empty()) return;
    if (report_.attributes.size() > 0) {
      for (std::size_t i = 0; i < keys_.size(); ++i) report_.attributes.set(keys_[i], values_[i]);
      return;
    }
    // One line after another mostly has the same keys.
    thread_local Attributes::Keys last;
    if (!last || *last != keys_) last = std::make_shared<const std::vector<std::string>>(keys_);
    report_.attributes = Attributes(last, values_);
  }

  // Programs that print JSON by hand often quote their numbers.
  std::optional<double> number() {
    if (in_.takeNull()) return std::nullopt;
    const auto value = in_.atText() ? numberIn(in_.text()) : in_.number();
    if (!value) in_.fail("a number was expected");
    return value;
  }

  std::optional<scene::Time> time() {
    if (in_.takeNull()) return std::nullopt;
    if (!in_.atText()) return unixTime(in_.number());
    scene::Time stated;
    scene::read(in_, stated);
    return stated;
  }

  std::optional<std::string> text() {
    if (in_.takeNull()) return std::nullopt;
    std::string value;
    in_.atText() || in_.atObject() ? scene::read(in_, value) : void(value = in_.raw());
    return value;
  }

  void takeStyle() {
    using scene::Extra;
    scene::Style& style = report_.style.emplace();
    scene::readObject(in_, style, Extra{"stroke", style.stroke}, Extra{"fill", style.fill},
                      Extra{"width", style.width}, Extra{"symbol_scale", style.symbolScale},
                      Extra{"dash", style.dash}, Extra{"labelled", style.labelled},
                      Extra{"priority", style.priority});
  }

  void takeColour() {
    scene::Style style = report_.style.value_or(scene::Style());
    scene::read(in_, style.stroke);
    style.fill = {style.stroke.r, style.stroke.g, style.stroke.b, style.fill.a};
    report_.style = style;
  }

  bool takeMovement(std::string_view key) {
    const auto* height = std::ranges::find(kHeightKeys, key == "alt_m" ? kHeightKeys[0] : key);
    if (key == "lat" || key == "latitude") {
      lat_ = number();
    } else if (key == "lon" || key == "lng" || key == "longitude") {
      lon_ = number();
    } else if (height != kHeightKeys.end()) {
      if (const auto metres = number())
        height_ = {*metres, static_cast<Datum>(height - kHeightKeys.begin())};
    } else if (key == "aloft") {
      aloft_ = in_.boolean();
    } else if (key == "speed_mps") {
      report_.metresPerSecond = number();
    } else if (key == "climb_mps") {
      report_.climbMetresPerSecond = number();
    } else if (key == "course_deg") {
      if (const auto degrees = number()) report_.course = Degrees(*degrees);
    } else {
      return false;
    }
    return true;
  }

  bool takeLife(std::string_view key) {
    if (key == "time") {
      report_.time = time().value_or(report_.time);
      if (!std::isfinite(report_.time.time_since_epoch().count())) in_.fail("a time was expected");
    } else if (key == "start") {
      report_.start = time();
    } else if (key == "stale") {
      report_.stale = time();
    } else if (key == "stale_s") {
      life_ = number();
    } else if (key == "delete" || key == "expire") {
      if (in_.boolean())
        report_.kind = key == "delete" ? Report::Kind::kDelete : Report::Kind::kExpire;
    } else {
      return false;
    }
    return true;
  }

  // False if the key is an attribute's.
  bool take(std::string_view key) {
    if (key == "uid" || key == "id") {
      (key == "id" ? id_ : report_.uid) = text().value_or("");
    } else if (key == "name" || key == "symbol") {
      (key == "name" ? report_.name : report_.symbol) = text();
    } else if (key == "colour" || key == "color") {
      takeColour();
    } else if (key == "radius_m") {
      radius_ = number();
    } else if (key == "follows") {
      if (const auto uid = text()) follows_ = idOf(*uid);
    } else if (key == "style" && in_.atObject()) {
      takeStyle();
    } else if (key == "shape" && in_.atObject()) {
      scene::read(in_, report_.shape);
    } else if (key == "attributes" && (in_.atObject() || in_.atList())) {
      scene::read(in_, report_.attributes);
    } else if (key == "cot_xml") {
      if (auto xml = text()) report_.event = std::make_shared<const std::string>(std::move(*xml));
    } else {
      return takeMovement(key) || takeLife(key);
    }
    return true;
  }

  scene::Reading& in_;
  Report report_;
  std::string id_;
  std::optional<double> lat_, lon_, life_, radius_;
  std::optional<StatedHeight> height_;
  std::optional<bool> aloft_;
  scene::Id follows_;
  std::vector<std::string> keys_;
  std::vector<Attributes::Value> values_;
};

// Reports come in bursts with one time, and spelling it is slow.
void writeTime(scene::JsonWriter& out, scene::Time time) {
  thread_local std::optional<scene::Time> last;
  thread_local std::string text;
  if (std::exchange(last, time) != time) {
    scene::JsonWriter alone;
    scene::write(alone, time);
    text = trimmed(std::move(alone).finish());
  }
  out.key("time");
  out.raw(text);
}

bool isPlainJson(std::string_view text) {
  if (text == "null" || text == "true" || text == "false") return true;
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  const std::size_t point = digits.find('.');
  const std::string_view whole = digits.substr(0, point);
  const auto areDigits = [](std::string_view part) {
    return !part.empty() && part.size() < 18 &&
           std::ranges::all_of(part, [](char c) { return c >= '0' && c <= '9'; });
  };
  return areDigits(whole) && (whole.size() == 1 || whole[0] != '0') &&
         (point == std::string_view::npos || areDigits(digits.substr(point + 1)));
}

// A scene's writer parses each number to check it, which would take most of the time.
void writeAttributes(scene::JsonWriter& out, const Attributes& attributes) {
  const std::vector<Attributes::Value> values = attributes.values();
  const auto isText = [&](std::size_t i) { return values[i].kind == Attributes::Kind::kText; };
  out.key("attributes");
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!isUtf8(attributes.key(i)) ||
        !(isText(i) ? isUtf8(values[i].text) : isPlainJson(values[i].text)))
      return scene::write(out, attributes);
  }
  out.open('{');
  for (std::size_t i = 0; i < values.size(); ++i) {
    out.key(attributes.key(i));
    isText(i) ? out.text(values[i].text) : out.raw(values[i].text);
  }
  out.close('}');
}

}  // namespace

std::optional<Report> reportInJson(std::string_view line, scene::Time received) {
  thread_local scene::Reading in;
  if (in.keyLists.size() > kMostKeyLists) in.keyLists.clear();
  try {
    std::string text;
    text.reserve(line.size() + scene::JsonReader::kPadding);
    text = line;
    in.start(std::move(text), 2 * kMostDepth);
    return LineReader(in, received).finish();
  } catch (const scene::JsonFault&) {
    return std::nullopt;
  }
}

std::string jsonLineOf(const Report& report) {
  scene::JsonWriter out;
  const auto put = [&](std::string_view key, const auto& value) {
    scene::writeMember(out, key, value);
  };
  const auto putAny = [&](std::string_view key, const auto& maybe) {
    if (maybe) put(key, *maybe);
  };
  out.open('{');
  put("uid", report.uid);
  writeTime(out, report.time);
  if (report.kind != Report::Kind::kUpdate)
    put(report.kind == Report::Kind::kDelete ? "delete" : "expire", true);
  putAny("start", report.start);
  putAny("stale", report.stale);
  const bool hasHeight = report.position && report.position->height != scene::Position().height;
  if (report.position) {
    const auto& [place, height] = *report.position;
    put("lat", place.lat.degrees);
    put("lon", place.lon.degrees);
    if (hasHeight) put(kHeightKeys[static_cast<std::size_t>(height.datum)], height.metres);
  }
  if (report.aloft != hasHeight) put("aloft", report.aloft);
  putAny("speed_mps", report.metresPerSecond);
  putAny("course_deg", report.course);
  putAny("climb_mps", report.climbMetresPerSecond);
  putAny("name", report.name);
  putAny("symbol", report.symbol);
  if (const auto& style = report.style) {
    out.key("style");
    out.open('{');
    put("stroke", style->stroke);
    put("fill", style->fill);
    put("width", style->width);
    put("symbol_scale", style->symbolScale);
    put("dash", style->dash);
    put("labelled", style->labelled);
    put("priority", style->priority);
    out.close('}');
  }
  putAny("shape", report.shape);
  if (report.attributes.size() > 0) writeAttributes(out, report.attributes);
  putAny("cot_xml", report.event);
  out.close('}');
  std::string line = std::move(out).finish();
  // Outside strings, where they are escaped, these are only spaces.
  for (const char c : {'\n', '\r'}) {
    for (std::size_t at = line.find(c); at < line.size() - 1; at = line.find(c, at)) line[at] = ' ';
  }
  return line;
}

}  // namespace tellurion::feeds
