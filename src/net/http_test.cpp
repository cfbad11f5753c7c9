#include "net/http.h"

#include <gmock/gmock.h>

#include <atomic>
#include <numeric>
#include <thread>

#include "net/http_source.h"
#include "net/test_server.h"
#include "net/url.h"
#include "net/web_cache.h"
#include "testing/support.h"

namespace tellurion {
namespace {

using testing::HasSubstr;
using testing::Not;
using Reply = TestServer::Reply;

Bytes counting(std::size_t size) {
  Bytes bytes(size);
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<std::uint8_t>(i % 251);
  return bytes;
}

class Http : public testing::Test {
 protected:
  Http() { server.serve("/file", file); }

  // The first requests get these replies.
  void script(std::vector<Reply> replies) {
    server.intercept([replies = std::move(replies), next = std::make_shared<std::atomic<size_t>>()](
                         const auto&, Reply& reply) {
      if (const std::size_t i = (*next)++; i < replies.size()) reply = replies[i];
    });
  }

  TestServer server;
  const Bytes file = counting(100'000);
  const HttpRequest request{server.url("/file?key=SECRET")};
  const std::shared_ptr<HttpClient> client =
      std::make_shared<HttpClient>(HttpPolicy{.firstBackOff = Milliseconds(1)});
  TemporaryFolder folder;
};

TEST_F(Http, GivesStatusHeadersAndBodyUnderItsOwnName) {
  const HttpResponse response = valueOf(client->get(request));
  EXPECT_EQ(response.status, 200);
  EXPECT_EQ(response.body, file);
  EXPECT_EQ(response.header("content-length"), "100000");
  EXPECT_THAT(server.requests()[0].headers.at("user-agent"), testing::StartsWith("Tellurion/"));
  EXPECT_EQ(valueOf(client->get({server.url("/other")})).status, 404);
  EXPECT_EQ(server.requests().size(), 2);
  EXPECT_EQ(errorOf(client->get({.url = request.url, .maxBytes = 999})).kind, ErrorKind::kCorrupt);
}

TEST_F(Http, RetriesWhatMayPassUnlessForbidden) {
  script({{.dropped = true}, {.status = 503}, {.body = file, .truncated = true}});
  EXPECT_EQ(valueOf(client->get(request)).body, file);
  EXPECT_EQ(server.requests().size(), 4);

  script({{.status = 503}, {.body = file, .truncated = true}});
  const HttpClient once({.attempts = 1});
  EXPECT_EQ(valueOf(once.get(request)).status, 503);
  const Error error = errorOf(HttpClient({.attempts = 1}).get(request));
  EXPECT_EQ(error.kind, ErrorKind::kUnavailable);
  EXPECT_THAT(error.message, testing::AllOf(HasSubstr("/file"), Not(HasSubstr("SECRET"))));
  EXPECT_EQ(server.requests().size(), 6);
}

TEST_F(Http, AServerThatIsDownMayBeLeftAlone) {
  script(std::vector<Reply>(99, {.dropped = true}));
  const HttpClient viewing({.attempts = 1, .restAfterOutage = std::chrono::hours(1)});
  for (int i = 0; i < 20; ++i)
    EXPECT_EQ(errorOf(viewing.get(request)).kind, ErrorKind::kUnavailable);
  EXPECT_EQ(server.requests().size(), 6);
}

TEST_F(Http, RespectsRetryAfter) {
  script({TestServer::throttled(1)});
  const Instant start = steadyNow();
  EXPECT_EQ(valueOf(client->get(request)).status, 200);
  EXPECT_GE(steadyNow() - start, std::chrono::seconds(1));

  script({TestServer::throttled(3600, 503)});
  EXPECT_EQ(valueOf(client->get(request)).status, 503);
  EXPECT_EQ(errorOf(client->get(request)).kind, ErrorKind::kUnavailable);
  EXPECT_EQ(server.requests().size(), 3);
}

TEST_F(Http, AStalledTransferTimesOutOrIsStopped) {
  script({{.body = file, .stalled = true}});
  EXPECT_EQ(errorOf(HttpClient({.attempts = 1, .timeOut = Milliseconds(50)}).get(request)).kind,
            ErrorKind::kUnavailable);
  std::stop_source stop;
  server.intercept([&](const auto&, Reply& reply) {
    reply.stalled = true;
    stop.request_stop();
  });
  EXPECT_EQ(errorOf(client->get(request, stop.get_token())).kind, ErrorKind::kCancelled);
}

TEST_F(Http, FollowsRedirectsOnlyToTheWeb) {
  script({{.status = 302, .headers = {{"Location", "/file"}}}});
  EXPECT_EQ(valueOf(client->get({server.url("/moved")})).body, file);
  ASSERT_OK(writeFileAtomically(folder / "private", file));
  const std::string local = "file://" + (folder / "private").string();
  script({{.status = 302, .headers = {{"Location", local}}}});
  EXPECT_EQ(errorOf(client->get(request)).kind, ErrorKind::kInvalid);
  EXPECT_EQ(errorOf(client->get({local})).kind, ErrorKind::kInvalid);
}

TEST_F(Http, ASourceReadsRangesAndNoticesAChangedFile) {
  const auto source = valueOf(openHttpSource(request.url, client));
  EXPECT_EQ(source->size(), file.size());
  for (const std::size_t first : {5, 16'380, 99'990}) {
    EXPECT_EQ(valueOf(source->read({first, 10})), Bytes(&file[first], &file[first] + 10));
  }
  EXPECT_EQ(errorOf(source->read({99'991, 10})).kind, ErrorKind::kCorrupt);
  server.serve("/file", counting(100'001));
  EXPECT_THAT(errorOf(source->read({50'000, 10})).message, HasSubstr("changed"));

  script({{.body = counting(2'000'000), .ignoresRanges = true}});
  EXPECT_THAT(errorOf(openHttpSource(request.url, client)).message, HasSubstr("parts of files"));
}

TEST_F(Http, TheCacheAnswersWhileFreshAndWhenOffline) {
  const auto get = [&] { return valueOf(WebCache(folder.path()).get(*client, request, {})); };
  script({{.body = file, .headers = {{"Cache-Control", "max-age=0"}, {"ETag", "\"one\""}}}});
  EXPECT_EQ(get().body, file);
  script(std::vector<Reply>(4, {.status = 503}));
  EXPECT_EQ(get().body, file);
  script({{.status = 304}});
  EXPECT_EQ(get().body, file);
  EXPECT_EQ(server.requests().back().headers.at("if-none-match"), "\"one\"");
  EXPECT_EQ(get().body, file);
  EXPECT_EQ(server.requests().size(), 6);

  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    const Bytes bytes = valueOf(readFile(entry));
    EXPECT_THAT(entry.path().string().append(bytes.begin(), bytes.end()), Not(HasSubstr("SECRET")));
  }
}

TEST_F(Http, TheCacheKeepsNoFailures) {
  const WebCache cache(folder.path());
  script(std::vector<Reply>(4, {.status = 500}));
  EXPECT_EQ(valueOf(cache.get(*client, request, {})).status, 500);
  EXPECT_EQ(valueOf(cache.get(*client, request, {})).body, file);
}

TEST_F(Http, CachesThatShareAFolderStayWithinTheSizeByDroppingTheLeastUsed) {
  const auto fill = [&](int first) {
    const WebCache cache(folder.path(), 1'000'000);
    for (int i = first; i < first + 20; ++i) {
      EXPECT_EQ(valueOf(cache.get(*client, {server.url(fmt::format("/file?{}", i))}, {})).body,
                file);
      EXPECT_EQ(valueOf(cache.get(*client, request, {})).body, file);
    }
  };
  fill(0);
  EXPECT_EQ(server.requests().size(), 21);
  {
    const std::jthread other(fill, 100);
    fill(200);
  }
  EXPECT_LT(std::filesystem::file_size(folder / "web.sqlite"), 1'300'000);
}

TEST(Url, KeysAreLeftOut) {
  EXPECT_EQ(withoutKeys("https://me:pw@maps.example:81/v1/{z}/{x}/{y}.png?key=abc#f"),
            "https://maps.example:81/v1/{z}/{x}/{y}.png");
  EXPECT_EQ(withoutKeys("https://maps.example/0a1b2c3d4e5f6a7b8c9d/GoogleMapsCompatible/a.tif"),
            "https://maps.example/…/GoogleMapsCompatible/a.tif");
  EXPECT_EQ(hostOf("https://me:pw@Maps.Example:81?a=b/c"), "maps.example");
}

TEST(Url, HostsThatForbidBulkUseAreKnownHoweverSpelt) {
  EXPECT_TRUE(forbidsBulkUse("https://{switch:a,b}.Tile.OpenStreetMap.org.:443/{z}/{x}/{y}.png"));
  EXPECT_TRUE(forbidsBulkUse("https://tiles.maps.eox.at/wms?"));
  EXPECT_FALSE(forbidsBulkUse("https://maps.example/tile.openstreetmap.org/{z}/{x}/{y}.png"));
}

}  // namespace
}  // namespace tellurion
