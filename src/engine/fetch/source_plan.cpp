#include "engine/fetch/source_plan.h"

#include "net/http_source.h"
#include "net/url.h"

namespace tellurion {

std::uint64_t SourcePlan::bytes() const {
  std::uint64_t sum = 0;
  for (const Download& download : downloads) sum += download.bytes;
  return sum;
}

bool Planner::wants(const std::string& piece) {
  if (held.contains(piece)) {
    ++plan.held;
    return false;
  }
  plan.pieces.push_back(piece);
  const bool settled = spool.settled(piece);
  plan.resumed += settled ? 1 : 0;
  return !settled;
}

Result<Bytes> Planner::get(const std::string& url) const {
  auto response = client->get({url}, stop);
  if (!response) return failure(response);
  if (response->status != 200) return tl::unexpected(errorOfStatus(url, response->status));
  return std::move(response->body);
}

Result<std::shared_ptr<const ByteSource>> Planner::open(const std::string& url) const {
  return openHttpSource(url, client, {}, stop);
}

std::string filledIn(std::string text, std::string_view mark, std::string_view value) {
  for (auto at = text.find(mark); at != std::string::npos;
       at = text.find(mark, at + value.size())) {
    text.replace(at, mark.size(), value);
  }
  return text;
}

std::string stemOf(const std::string& url) {
  return std::filesystem::path(url.substr(0, url.find('?'))).stem().string();
}

tl::unexpected<Error> badDownload(const std::string& url, const std::string& cause) {
  return fail(ErrorKind::kCorrupt,
              "{}: the server sent something else than was asked for ({}). If this network wants "
              "you to log in, do that first; otherwise try later, or another source.",
              withoutKeys(url), cause.ends_with('.') ? cause.substr(0, cause.size() - 1) : cause);
}

}  // namespace tellurion
