// Owners of SQLite's handles.
#pragma once

#include <sqlite3.h>

#include <filesystem>
#include <memory>

namespace tellurion {

using Database = std::unique_ptr<sqlite3, decltype(&sqlite3_close)>;
using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

// A failure shows when a statement is run.
inline Database openDatabase(const std::filesystem::path& file, int flags) {
  sqlite3* database = nullptr;
  sqlite3_open_v2(file.c_str(), &database, flags, nullptr);
  return {database, sqlite3_close};
}

// Null on failure, which sqlite3_step then reports.
inline Statement prepare(const Database& database, const char* sql) {
  sqlite3_stmt* statement = nullptr;
  sqlite3_prepare_v2(database.get(), sql, -1, &statement, nullptr);
  return {statement, sqlite3_finalize};
}

}  // namespace tellurion
