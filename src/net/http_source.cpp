#include "net/http_source.h"

#include "base/text.h"
#include "net/url.h"
#include "net/web_cache.h"

namespace tellurion {
namespace {

// Holds the header and root of a PMTiles archive, or the directories of most GeoTIFFs.
constexpr std::uint64_t kHeadBytes = 16384;
// A server that ignores ranges is found out within this much.
constexpr std::uint64_t kSlackBytes = 1 << 20;

// The size of the whole file, from "bytes 0-99/1234".
std::optional<std::uint64_t> sizeIn(const HttpResponse& response) {
  const std::string range = response.header("content-range");
  return numberIn<std::uint64_t>(range.substr(range.find('/') + 1));
}

std::string versionOf(const HttpResponse& response) {
  const std::string etag = response.header("etag");
  return fmt::format("{} {}", sizeIn(response).value_or(0),
                     etag.empty() ? response.header("last-modified") : etag);
}

class HttpSource final : public ByteSource {
 public:
  HttpSource(std::string url, std::shared_ptr<const HttpClient> client,
             std::shared_ptr<const WebCache> cache, std::stop_token stop)
      : url_(std::move(url)),
        client_(std::move(client)),
        cache_(std::move(cache)),
        stop_(std::move(stop)) {}

  Result<> open() {
    auto head = get({0, kHeadBytes}, WebCache::Use::kIfOffline);
    if (!head) return failure(head);
    // A small file may come whole.
    const auto size = head->status == 200 ? head->body.size() : sizeIn(*head);
    if (!size) return ignoresRanges();
    size_ = *size;
    version_ = versionOf(*head);
    head_ = std::move(head->body);
    return {};
  }

  const std::string& name() const override { return name_; }
  std::uint64_t size() const override { return size_; }

 private:
  tl::unexpected<Error> ignoresRanges() const {
    return fail(ErrorKind::kInvalid,
                "{}: the server does not send parts of files. Download it, and give the file.",
                name_);
  }

  Result<HttpResponse> get(ByteRange range, WebCache::Use use) const {
    const HttpRequest request{.url = url_, .range = range, .maxBytes = range.length + kSlackBytes};
    auto response = cache_ ? cache_->get(*client_, request, stop_, use, version_)
                           : client_->get(request, stop_);
    if (!response && response.error().kind == ErrorKind::kCorrupt) return ignoresRanges();
    if (response && response->status != 200 && response->status != 206) {
      return tl::unexpected(errorOfStatus(url_, response->status));
    }
    return response;
  }

  Result<Bytes> readInside(ByteRange range) const override {
    if (range.offset + range.length <= head_.size()) {
      const auto part = ByteSpan(head_).subspan(range.offset, range.length);
      return Bytes(part.begin(), part.end());
    }
    auto response = get(range, WebCache::Use::kWhileFresh);
    if (!response) return failure(response);
    if (response->status == 206 && versionOf(*response) != version_) {
      return fail(ErrorKind::kInvalid, "{}: the file has changed on the server. Open it again.",
                  name_);
    }
    if (response->body.size() != range.length ||
        !response->header("content-range").starts_with(fmt::format("bytes {}-", range.offset))) {
      return ignoresRanges();
    }
    return std::move(response->body);
  }

  std::string url_;
  std::string name_ = withoutKeys(url_);
  std::shared_ptr<const HttpClient> client_;
  std::shared_ptr<const WebCache> cache_;
  std::stop_token stop_;
  std::uint64_t size_ = 0;
  std::string version_;
  Bytes head_;
};

}  // namespace

Result<std::shared_ptr<const ByteSource>> openHttpSource(const std::string& url,
                                                         std::shared_ptr<const HttpClient> client,
                                                         std::shared_ptr<const WebCache> cache,
                                                         std::stop_token stop) {
  auto source =
      std::make_shared<HttpSource>(url, std::move(client), std::move(cache), std::move(stop));
  if (const auto opened = source->open(); !opened) return failure(opened);
  return source;
}

}  // namespace tellurion
