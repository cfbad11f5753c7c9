#include "astro/bodies_file.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "astro/body_keys.h"
#include "base/document_limit.h"
#include "base/files.h"
#include "base/text.h"

namespace tellurion::astro {
namespace {

using Kind = CelestialBody::Kind;

const CelestialBody* named(std::span<const CelestialBody> bodies, std::string_view name) {
  const std::string wanted = lowerCase(name);
  const auto found = std::ranges::find_if(bodies, [&](const CelestialBody& body) {
    return body.name.size() == wanted.size() && lowerCase(body.name) == wanted;
  });
  return found == bodies.end() ? nullptr : &*found;
}

// A `#` within a word belongs to it, as in a colour.
std::string_view withoutComment(std::string_view line) {
  line = trimmed(line);
  if (line.starts_with('#') || line.starts_with(';')) return {};
  return trimmed(line.substr(0, std::min(line.find(" # "), line.find("\t# "))));
}

std::string_view unquoted(std::string_view value) {
  const bool quoted = value.size() > 1 && value.starts_with('"') && value.ends_with('"');
  return quoted ? value.substr(1, value.size() - 2) : value;
}

// Takes a line off the text, and returns what it states.
std::string_view takeLine(std::string_view& text) {
  const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
  const std::string_view line = withoutComment(text.substr(0, end));
  text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  return line;
}

// Of a line that has an equals sign.
std::pair<std::string, std::string_view> keyAndValueOf(std::string_view line) {
  const std::size_t equals = line.find('=');
  return {lowerCase(trimmed(line.substr(0, equals))), unquoted(trimmed(line.substr(equals + 1)))};
}

struct BodySection {
  BodyDraft draft;
  std::size_t line = 0;
  const CelestialBody* earlier = nullptr;
};

// Fills in what depends on several keys, or on the parent.
Result<> complete(BodySection& section, const CelestialBody* parent) {
  CelestialBody& body = section.draft.body;
  const auto stated = [&](std::string_view key) { return section.draft.stated.contains(key); };
  if (section.earlier == nullptr) {
    if (!stated("radius_km")) return fail(ErrorKind::kInvalid, "has no size. Add radius_km.");
    if (!stated("kind") && parent != nullptr && parent->kind != Kind::kStar) {
      body.kind = Kind::kMoon;
    }
    if (body.kind == Kind::kStar && !stated("solid")) body.solid = false;
    if (body.kind == Kind::kStar && !stated("luminosity")) body.solarLuminosities = 1;
  } else if (section.earlier->orbit && body.orbit && !stated("period_days") &&
             (stated("semi_major_km") || stated("semi_major_au") || stated("parent"))) {
    body.orbit->periodDays.reset();  // It belonged to the earlier orbit.
  }
  if (body.orbit && body.orbit->semiMajorMetres == 0) {
    return fail(ErrorKind::kInvalid,
                "has an orbit of no size. Add semi_major_km or semi_major_au.");
  }
  if (body.orbit && section.draft.inParentsEquator) {
    if (parent == nullptr) {
      return fail(ErrorKind::kInvalid,
                  "goes round the equator of '{}', which is neither built in nor in this file. "
                  "Give the plane by its pole.",
                  body.parent);
    }
    body.orbit->plane = parent->spin.pole;
  }
  return {};
}

}  // namespace

std::string_view nameOf(Kind kind) {
  constexpr std::array<std::string_view, 5> kNames{"star", "planet", "dwarf planet", "moon",
                                                   "minor"};
  return kNames[static_cast<std::size_t>(kind)];
}

Result<std::vector<CelestialBody>> parseBodies(std::string_view text,
                                               const std::filesystem::path& path,
                                               std::span<const CelestialBody> known) {
  const auto refuse = [&](std::size_t line, const std::string& cause) {
    return fail(ErrorKind::kInvalid, "{}, line {}: {}", path.string(), line, cause);
  };
  if (text.find('\0') != std::string_view::npos) {
    return fail(ErrorKind::kInvalid, "{}: it is not UTF-8 text. Save it as UTF-8.", path.string());
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);

  std::vector<BodySection> sections;
  std::set<std::string> names;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = takeLine(text);
    if (line.empty()) continue;

    if (line.starts_with('[') && line.ends_with(']')) {
      const std::string_view name = trimmed(line.substr(1, line.size() - 2));
      if (name.empty()) return refuse(number, "the body has no name. Write it in the brackets.");
      if (!names.insert(lowerCase(name)).second) {
        return refuse(number, fmt::format("{} is described twice. Merge the two.", name));
      }
      BodySection& section = sections.emplace_back();
      section.line = number;
      section.earlier = named(known, name);
      section.draft.folder = path.parent_path();
      section.draft.body.name = name;
      if (!known.empty()) section.draft.body.parent = known.front().name;
      if (section.earlier != nullptr) section.draft.body = *section.earlier;
      continue;
    }
    if (sections.empty() || line.find('=') == std::string_view::npos) {
      return refuse(number, fmt::format("'{}' is not understood. Start each body with [Name], and "
                                        "follow it with lines such as radius_km = 470.",
                                        line.substr(0, 60)));
    }
    const auto [key, value] = keyAndValueOf(line);
    const Result<> applied = applyKey(sections.back().draft, key, value);
    if (!applied) return refuse(number, applied.error().message);
  }
  if (sections.empty()) {
    return fail(ErrorKind::kInvalid, "{}: it describes no body. Start each with a line [Name].",
                path.string());
  }

  std::vector<CelestialBody> bodies;
  bodies.reserve(sections.size());
  for (const BodySection& section : sections) bodies.push_back(section.draft.body);
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const CelestialBody* parent = named(bodies, bodies[i].parent);
    if (parent == nullptr) parent = named(known, bodies[i].parent);
    if (const Result<> done = complete(sections[i], parent); !done) {
      return refuse(sections[i].line, bodies[i].name + " " + done.error().message);
    }
    bodies[i] = std::move(sections[i].draft.body);
  }
  return bodies;
}

std::string withMapsRenamed(std::string_view text,
                            const std::function<std::string(std::string_view)>& rename) {
  std::string renamed;
  while (!text.empty()) {
    const std::string_view before = text, line = takeLine(text);
    const bool isMap =
        line.find('=') != std::string_view::npos && keyAndValueOf(line).first == "map";
    if (isMap) {
      renamed += fmt::format("map = {}\n", rename(keyAndValueOf(line).second));
    } else {
      renamed += before.substr(0, before.size() - text.size());
    }
  }
  return renamed;
}

Result<std::vector<CelestialBody>> readBodies(const std::filesystem::path& path,
                                              std::span<const CelestialBody> known) {
  const Result<Bytes> bytes = refuseOversized(path).and_then([&] { return readFile(path); });
  if (!bytes) return failure(bytes);
  return parseBodies(std::string(bytes->begin(), bytes->end()), path, known);
}

}  // namespace tellurion::astro
