#include "net/url.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.h"

namespace tellurion {
namespace {

struct Parts {
  std::string_view scheme, hostAndPort, path;  // The scheme ends in "://".
};

Parts partsOf(std::string_view url) {
  const std::size_t mark = url.find("://");
  const std::size_t start = mark == std::string_view::npos ? 0 : mark + 3;
  const std::string_view rest = url.substr(start, url.find_first_of("?#", start) - start);
  const std::string_view authority = rest.substr(0, rest.find('/'));
  return {url.substr(0, start), authority.substr(authority.rfind('@') + 1),
          rest.substr(authority.size())};
}

// A UUID, or a long run of letters that has digits among them.
bool looksLikeKey(std::string_view segment) {
  if (segment.size() == 36 && std::ranges::count(segment, '-') == 4 && segment[8] == '-') {
    return true;
  }
  int letters = 0, digits = 0;
  for (const unsigned char c : segment) {
    letters = std::isalnum(c) == 0 ? 0 : letters + (std::isalpha(c) != 0 ? 1 : 0);
    digits = std::isalnum(c) == 0 ? 0 : digits + (std::isdigit(c) != 0 ? 1 : 0);
    if (letters > 0 && digits > 0 && letters + digits >= 16) return true;
  }
  return false;
}

}  // namespace

bool isUrl(std::string_view text) {
  const std::string scheme = lowerCase(partsOf(text).scheme);
  return scheme == "http://" || scheme == "https://";
}

std::string hostOf(std::string_view url) {
  const std::string_view host = partsOf(url).hostAndPort;
  // Colons in brackets belong to an IPv6 address, and in braces to a template.
  return lowerCase(host.substr(0, host.find(':', host.find_last_of("]}") + 1)));
}

std::string withoutKeys(std::string_view url) {
  auto [scheme, host, path] = partsOf(url);
  std::string shown = std::string(scheme).append(host);
  while (!path.empty()) {
    const std::string_view segment = path.substr(1, path.find('/', 1) - 1);
    shown.append("/").append(looksLikeKey(segment) ? "…" : segment);
    path.remove_prefix(segment.size() + 1);
  }
  return shown;
}

bool forbidsBulkUse(std::string_view url) {
  std::string host = fmt::format(".{}", hostOf(url));
  if (host.ends_with('.')) host.pop_back();
  return host.ends_with(".tile.openstreetmap.org") || host.ends_with(".tile.osm.org") ||
         host.ends_with(".maps.eox.at");
}

}  // namespace tellurion
