#include "io/exchange/html.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace tellurion {
namespace {

constexpr auto kNone = std::string_view::npos;
constexpr std::size_t kLongestEntity = 10;

bool isLetter(char c) {
  return (c | 32) >= 'a' && (c | 32) <= 'z';
}

bool startsTag(std::string_view text) {
  return text.size() > 1 && text[0] == '<' &&
         (isLetter(text[1]) || text[1] == '/' || text[1] == '!' || text[1] == '?');
}

bool startsEntity(std::string_view text) {
  return text.size() > 2 && text[0] == '&' && (isLetter(text[1]) || text[1] == '#') &&
         text.substr(0, kLongestEntity).find(';') != kNone;
}

bool anyPlace(std::string_view text, bool (*starts)(std::string_view)) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if ((text[at] == '<' || text[at] == '&') && starts(text.substr(at))) return true;
  }
  return false;
}

std::string_view linkIn(std::string_view tag) {
  const std::size_t at = lowerCase(tag).find("href=");
  if (at == kNone || at + 6 >= tag.size()) return {};
  const std::string_view link = tag.substr(at + 6);
  return link.substr(0, link.find(tag[at + 5]));
}

}  // namespace

std::string htmlOf(std::string_view text) {
  if (!anyPlace(text, startsTag) && !anyPlace(text, startsEntity)) return std::string(text);
  std::string html;
  for (const char& c : text) {
    html += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string_view(&c, 1);
  }
  return html;
}

std::string withoutEntities(std::string_view html) {
  constexpr std::pair<std::string_view, std::string_view> kEntities[] = {
      {"&lt;", "<"},   {"&gt;", ">"},   {"&amp;", "&"},  {"&quot;", "\""}, {"&#39;", "'"},
      {"&apos;", "'"}, {"&nbsp;", " "}, {"&#160;", " "}, {"&deg;", "°"},   {"&bull;", "•"}};
  std::string text;
  for (std::size_t at = html.find('&'); at != kNone; at = html.find('&')) {
    text += html.substr(0, at);
    html.remove_prefix(at);
    const auto* entity = std::ranges::find_if(
        kEntities, [&](const auto& one) { return html.starts_with(one.first); });
    const bool known = entity != std::end(kEntities);
    text += known ? entity->second : "&";
    html.remove_prefix(known ? entity->first.size() : 1);
  }
  return text += html;
}

std::string textOfHtml(std::string_view html) {
  if (!anyPlace(html, startsTag)) return withoutEntities(html);
  constexpr std::array<std::string_view, 9> kBreaks{"br", "p",  "div", "tr", "li",
                                                    "h",  "hr", "dt",  "dd"};
  std::string text;
  const auto separate = [&](char gap) {
    if (gap == '\n' && text.ends_with(' ')) text.pop_back();
    if (!text.empty() && !text.ends_with('\n') && !text.ends_with(gap)) text += gap;
  };
  std::string_view link;
  bool hidden = false;
  while (!html.empty()) {
    if (!startsTag(html)) {
      if (static_cast<unsigned char>(html[0]) <= ' ') {
        separate(' ');
      } else if (!hidden) {
        text += html[0];
      }
      html.remove_prefix(1);
      continue;
    }
    const std::string_view tag = html.substr(1, html.find('>') - 1);
    html.remove_prefix(std::min(tag.size() + 2, html.size()));
    const bool closes = tag[0] == '/';
    const std::string_view opening = tag.substr(closes ? 1 : 0);
    const std::string name =
        lowerCase({opening.begin(), std::ranges::find_if_not(opening, isLetter)});
    if (name == "script" || name == "style") hidden = !closes;
    if (name == "td" || name == "th") separate(' ');
    if (std::ranges::count(kBreaks, name) > 0) separate('\n');
    if (name != "a") continue;
    if (closes && link.starts_with("http") && !text.ends_with(link))
      text += " (" + std::string(link) + ")";
    link = linkIn(tag);
  }
  return withoutEntities(trimmed(text));
}

}  // namespace tellurion
