#include "net/web_cache.h"

#include <array>
#include <cstdlib>

#include "base/text.h"
#include "base/user_folders.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kUsualSeconds = std::int64_t{7} * 24 * 3600, kAbsentSeconds = 3600;
constexpr std::array kKeptHeaders{"etag", "last-modified", "content-range"};

constexpr const char* kSchema = R"(
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  PRAGMA journal_size_limit = 4000000;
  CREATE TABLE IF NOT EXISTS responses (
    key TEXT PRIMARY KEY, used, expires, status, etag, modified, range, body);
  CREATE INDEX IF NOT EXISTS by_use ON responses (used);)";

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// FNV-1a, in 128 bits.
std::string hashOf(std::string_view text) {
  using Wide = unsigned __int128;
  Wide hash = Wide{0x6c62272e07bb0142} << 64 | 0x62b821756295c58d;
  for (const unsigned char c : text) hash = (hash ^ c) * (Wide{1} << 88 | 0x13b);
  return fmt::format("{:016x}{:016x}", static_cast<std::uint64_t>(hash >> 64),
                     static_cast<std::uint64_t>(hash));
}

std::int64_t unixSeconds() {
  return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

// Nothing if the response is not to be kept.
std::optional<std::int64_t> secondsFresh(const HttpResponse& response) {
  const std::string control = lowerCase(response.header("cache-control"));
  if (control.find("no-store") != std::string::npos) return std::nullopt;
  if (errorOfStatus({}, response.status).kind == ErrorKind::kMissing) return kAbsentSeconds;
  if (response.status != 200 && response.status != 206) return std::nullopt;
  // Such as the login page of a hotel's network.
  if (response.header("content-type").starts_with("text/html")) return std::nullopt;
  if (control.find("no-cache") != std::string::npos) return 0;
  const std::size_t age = control.find("max-age=");
  if (age == std::string::npos) return kUsualSeconds;
  return numberIn<int>(control.substr(age + 8, control.find(',', age) - age - 8))
      .value_or(kUsualSeconds);
}

// The tiles tell where the user has looked.
void makePrivateFolder(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  fs::permissions(folder, fs::perms::owner_all, ignored);
}

Database openIn(const fs::path& folder, std::uint64_t maxBytes) {
  if (folder.empty() || maxBytes == 0) return {nullptr, sqlite3_close};
  makePrivateFolder(folder);
  Database database =
      openDatabase(folder / "web.sqlite", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  sqlite3_busy_timeout(database.get(), 2000);
  // Of processes that make the file at once, one may be told at first that it is busy.
  for (int i = 0; i < 20; ++i) {
    if (sqlite3_exec(database.get(), kSchema, nullptr, nullptr, nullptr) != SQLITE_BUSY) break;
    sqlite3_sleep(10);
  }
  return database;
}

Statement aboutKey(const Database& database, const char* sql, const std::string& key) {
  Statement statement = prepare(database, sql);
  sqlite3_bind_text(statement.get(), 1, key.c_str(), -1, SQLITE_STATIC);
  return statement;
}

std::uint64_t bytesUsed(const Database& database) {
  const Statement size = prepare(database, R"(
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size)");
  return sqlite3_step(size.get()) == SQLITE_ROW ? sqlite3_column_int64(size.get(), 0) : 0;
}

}  // namespace

fs::path trimmedServiceCache() {
  fs::path folder = userDirectory(UserFiles::kCache) / "services";
  if (!folder.has_parent_path() || WebCache::usualBytes() == 0) return {};
  makePrivateFolder(folder);
  std::error_code error, ignored;
  std::multimap<fs::file_time_type, fs::directory_entry, std::greater<>> files;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->is_regular_file(ignored)) files.emplace(entry->last_write_time(ignored), *entry);
  }
  std::uint64_t bytes = 0;
  for (const auto& [time, file] : files) {
    bytes += file.file_size(ignored);
    if (bytes > WebCache::usualBytes() / 4) fs::remove(file, ignored);
  }
  return folder;
}

std::uint64_t WebCache::usualBytes() {
  return std::uint64_t{numberIn<std::uint32_t>(environment("TELLURION_CACHE_MB")).value_or(1024)}
         << 20;
}

WebCache::WebCache(const fs::path& folder, std::uint64_t maxBytes)
    : maxBytes_(maxBytes), database_(openIn(folder, maxBytes)) {}

std::optional<WebCache::Entry> WebCache::find(const std::string& key) const {
  if (!database_) return std::nullopt;
  const std::lock_guard lock(mutex_);
  Entry entry{};
  {
    const Statement row = aboutKey(
        database_,
        "SELECT etag, modified, range, status, expires, body FROM responses WHERE key = ?", key);
    if (sqlite3_step(row.get()) != SQLITE_ROW) return std::nullopt;
    for (int i = 0; i < 3; ++i) {
      const unsigned char* text = sqlite3_column_text(row.get(), i);
      entry.response.headers[kKeptHeaders[i]] = {text, text + sqlite3_column_bytes(row.get(), i)};
    }
    entry.response.status = sqlite3_column_int(row.get(), 3);
    entry.expires = sqlite3_column_int64(row.get(), 4);
    const auto* body = static_cast<const std::uint8_t*>(sqlite3_column_blob(row.get(), 5));
    entry.response.body.assign(body, body + sqlite3_column_bytes(row.get(), 5));
  }
  const char* touch =
      "UPDATE responses SET used = (SELECT max(used) + 1 FROM responses) WHERE key = ?";
  sqlite3_step(aboutKey(database_, touch, key).get());
  return entry;
}

void WebCache::keep(const std::string& key, const Entry& entry) const {
  const HttpResponse& response = entry.response;
  if (!database_ || response.body.size() > maxBytes_ / 4) return;
  const std::lock_guard lock(mutex_);
  const Statement insert = aboutKey(database_, R"(
    REPLACE INTO responses (key, etag, modified, range, status, expires, body, used)
    VALUES (?, ?, ?, ?, ?, ?, ?, (SELECT ifnull(max(used), 0) + 1 FROM responses)))",
                                    key);
  for (int i = 0; i < 3; ++i) {
    sqlite3_bind_text(insert.get(), i + 2, response.header(kKeptHeaders[i]).c_str(), -1,
                      SQLITE_TRANSIENT);
  }
  sqlite3_bind_int(insert.get(), 5, response.status);
  sqlite3_bind_int64(insert.get(), 6, entry.expires);
  sqlite3_bind_blob64(insert.get(), 7, response.body.data(), response.body.size(), SQLITE_STATIC);
  sqlite3_step(insert.get());
  const char* evict = "DELETE FROM responses WHERE used = (SELECT min(used) FROM responses)";
  while (bytesUsed(database_) > maxBytes_ &&
         sqlite3_step(prepare(database_, evict).get()) == SQLITE_DONE &&
         sqlite3_changes(database_.get()) > 0) {
  }
}

Result<HttpResponse> WebCache::get(const HttpClient& client, HttpRequest request,
                                   const std::stop_token& stop, Use use,
                                   const std::string& version) const {
  const ByteRange range = request.range.value_or(ByteRange{});
  const std::string key =
      hashOf(fmt::format("{} {} {} {}", range.offset, range.length, version, request.url));
  std::optional<Entry> kept = find(key);
  if (kept && use == Use::kWhileFresh && (!version.empty() || kept->expires > unixSeconds())) {
    return std::move(kept->response);
  }
  const std::string etag = kept ? kept->response.header("etag") : "";
  if (!etag.empty()) request.headers["If-None-Match"] = etag;

  Result<HttpResponse> response = client.get(request, stop);
  const Error fault = response ? errorOfStatus({}, response->status) : response.error();
  if (kept && fault.kind == ErrorKind::kUnavailable) return std::move(kept->response);
  if (!response) return response;
  if (kept && response->status == 304) {
    kept->response.headers["cache-control"] = response->header("cache-control");
    response = std::move(kept->response);
  }
  if (!version.empty() && response->status != 206) return response;
  if (const auto seconds = secondsFresh(*response))
    keep(key, {*response, unixSeconds() + *seconds});
  return response;
}

}  // namespace tellurion
