#include "net/url_template.h"

#include <algorithm>
#include <optional>

#include "net/url.h"

namespace tellurion {
namespace {

std::string quadkeyOf(const TileKey& key) {
  std::string digits;
  for (std::uint32_t level = 1; level <= key.level; ++level) {
    digits += std::to_string(key.ancestorAt(level).quadrant());
  }
  return digits;
}

std::optional<std::string> valueOf(std::string_view name, const TileKey& key) {
  if (name == "z" || name == "zoom") return std::to_string(key.level);
  if (name == "x") return std::to_string(key.x);
  if (name == "y") return std::to_string(key.y);
  if (name == "-y") return std::to_string((1U << key.level) - 1 - key.y);
  if (name == "q" || name == "quadkey") return quadkeyOf(key);
  if (name == "r") return "";
  const std::uint32_t turn = key.x + key.y;
  if (name == "s") name = "a-c";
  if (name.size() == 3 && name[1] == '-' && name[0] <= name[2]) {
    return std::string(1, static_cast<char>(name[0] + turn % (name[2] - name[0] + 1)));
  }
  if (!name.starts_with("switch:")) return std::nullopt;
  name.remove_prefix(name.find(':') + 1);
  for (auto skip = turn % (std::ranges::count(name, ',') + 1); skip > 0; --skip) {
    name.remove_prefix(name.find(',') + 1);
  }
  return std::string(name.substr(0, name.find(',')));
}

}  // namespace

bool isUrlTemplate(std::string_view url) {
  return url.find('{') != std::string_view::npos;
}

Result<std::string> urlOfTile(std::string_view pattern, const TileKey& key) {
  std::string url;
  std::string_view rest = pattern;
  for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    const std::size_t close = rest.find('}', open);
    const std::string_view name = rest.substr(open + 1, close - open - 1);
    const auto value = close == std::string_view::npos ? std::nullopt : valueOf(name, key);
    if (!value) {
      return fail(ErrorKind::kUsage,
                  "{}: it has a placeholder that is not known. Use {{z}}, {{x}}, {{y}}, {{-y}} and "
                  "{{s}}, and write out any others.",
                  withoutKeys(pattern));
    }
    url.append(rest.substr(0, open)).append(*value);
    rest.remove_prefix(close + 1);
  }
  return url.append(rest);
}

}  // namespace tellurion
