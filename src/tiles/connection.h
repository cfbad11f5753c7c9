#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string_view>
#include <variant>

#include "base/files.h"

struct sqlite3;
struct sqlite3_stmt;

namespace tellurion {

// A row of a query's answer. Columns count from 0.
class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

  template <class Integer = std::int64_t>
  Integer integer(int column) const {
    return static_cast<Integer>(wide(column));
  }
  double real(int column) const;
  std::string text(int column) const;
  Bytes blob(int column) const;

 private:
  std::int64_t wide(int column) const;

  sqlite3_stmt* statement_;
};

// An SQLite database whose errors name the file, the cause and the remedy. Any thread may call it,
// one at a time.
class Connection {
 public:
  enum class Access { kRead, kWrite };

  struct Value {
    Value() = default;  // NULL.
    Value(std::integral auto number) : held(static_cast<std::int64_t>(number)) {}
    Value(double number) : held(number) {}
    Value(std::string_view text) : held(text) {}
    Value(const std::string& text) : held(std::string_view(text)) {}
    Value(const char* text) : held(std::string_view(text)) {}
    Value(ByteSpan bytes) : held(bytes) {}
    Value(const Bytes& bytes) : held(ByteSpan(bytes)) {}

    std::variant<std::monostate, std::int64_t, double, std::string_view, ByteSpan> held;
  };
  using Values = std::initializer_list<Value>;

  // Errors call it `name`. A failure to open shows at the first statement.
  Connection(const std::filesystem::path& file, Access access, std::string name);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  const std::string& name() const { return name_; }

  // Any number of statements.
  [[nodiscard]] Result<> script(const std::string& sql);

  // One statement, with a value for each question mark. `visit` must not run the same one.
  [[nodiscard]] Result<> run(const std::string& sql, Values values = {},
                             const std::function<void(const Row&)>& visit = {}) {
    return runWith(sql, values, visit);
  }
  [[nodiscard]] Result<> runWith(const std::string& sql, std::span<const Value> values,
                                 const std::function<void(const Row&)>& visit = {});

  // The first column of the last row, or 0 if there is none.
  [[nodiscard]] Result<std::int64_t> number(const std::string& sql, Values values = {});

 private:
  tl::unexpected<Error> errorOf(int code) const;

  std::string name_;
  Access access_;
  std::recursive_mutex mutex_;
  sqlite3* database_ = nullptr;
  std::map<std::string, sqlite3_stmt*> statements_;
};

}  // namespace tellurion
