#include "tiles/connection.h"

#include <sqlite3.h>

namespace tellurion {
namespace {

struct Binder {
  void operator()(std::monostate) const { sqlite3_bind_null(statement, index); }
  void operator()(std::int64_t number) const { sqlite3_bind_int64(statement, index, number); }
  void operator()(double number) const { sqlite3_bind_double(statement, index, number); }
  // A null pointer would bind NULL.
  void operator()(std::string_view text) const {
    sqlite3_bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(),
                        SQLITE_STATIC, SQLITE_UTF8);
  }
  void operator()(ByteSpan bytes) const {
    const void* data = bytes.data();
    sqlite3_bind_blob64(statement, index, bytes.empty() ? "" : data, bytes.size(), SQLITE_STATIC);
  }

  sqlite3_stmt* statement;
  int index;
};

}  // namespace

std::int64_t Row::wide(int column) const {
  return sqlite3_column_int64(statement_, column);
}

double Row::real(int column) const {
  return sqlite3_column_double(statement_, column);
}

std::string Row::text(int column) const {
  const Bytes bytes = blob(column);
  return {bytes.begin(), bytes.end()};
}

Bytes Row::blob(int column) const {
  const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_, column));
  return {data, data + sqlite3_column_bytes(statement_, column)};
}

Connection::Connection(const std::filesystem::path& file, Access access, std::string name)
    : name_(std::move(name)), access_(access) {
  const int flags =
      access == Access::kRead ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  // An absolute path is never taken for a URI.
  std::error_code ignored;
  sqlite3_open_v2(std::filesystem::absolute(file, ignored).c_str(), &database_,
                  flags | SQLITE_OPEN_NOMUTEX, nullptr);
  // In a stranger's file, a view in place of a table could run for ever.
  sqlite3_db_config(database_, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_db_config(database_, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
}

Connection::~Connection() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(database_);
}

Result<> Connection::script(const std::string& sql) {
  const std::lock_guard lock(mutex_);
  const int code = sqlite3_exec(database_, sql.c_str(), nullptr, nullptr, nullptr);
  if (code != SQLITE_OK) return errorOf(code);
  return {};
}

Result<> Connection::runWith(const std::string& sql, std::span<const Value> values,
                             const std::function<void(const Row&)>& visit) {
  const std::lock_guard lock(mutex_);
  sqlite3_stmt*& statement = statements_[sql];
  if (statement == nullptr) {
    const int code = sqlite3_prepare_v2(database_, sql.c_str(), -1, &statement, nullptr);
    if (code != SQLITE_OK) return errorOf(code);
  }
  for (int index = 0; const Value& value : values) {
    std::visit(Binder{statement, ++index}, value.held);
  }
  int code = SQLITE_OK;
  while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
    if (visit) visit(Row(statement));
  }
  Result<> result;
  if (code != SQLITE_DONE) result = errorOf(code);
  sqlite3_reset(statement);
  return result;
}

Result<std::int64_t> Connection::number(const std::string& sql, Values values) {
  std::int64_t found = 0;
  return run(sql, values, [&](const Row& row) { found = row.integer(0); }).map([&] {
    return found;
  });
}

tl::unexpected<Error> Connection::errorOf(int code) const {
  if (code == SQLITE_BUSY) {
    return fail(ErrorKind::kUnavailable, "{}: another program is writing it. Wait for that to end.",
                name_);
  }
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
    return fail(ErrorKind::kCorrupt, "{}: it is damaged or cut short ({}). Copy or make it again.",
                name_, sqlite3_errmsg(database_));
  }
  if (access_ == Access::kRead) {
    return fail(ErrorKind::kUnavailable,
                "{}: cannot be read: {}. Check the path and its permissions.", name_,
                sqlite3_errstr(code));
  }
  return fail(ErrorKind::kUnavailable,
              "{}: cannot be written: {}. Check that the folder exists, is writable and has room.",
              name_, sqlite3_errstr(code));
}

}  // namespace tellurion
