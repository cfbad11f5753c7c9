#pragma once

#include <future>
#include <memory_resource>

#include "tiles/connection.h"

namespace tellurion {

// Inserts rows hundreds to a statement, which SQLite does twice as fast, and on another thread.
class BulkInsertion {
 public:
  // `table` must need no quotes.
  BulkInsertion(Connection& database, std::string table, std::size_t columns);

  // It has a value for each column. Text and bytes are copied.
  void add(std::span<const Connection::Value> row);

  // Waits for the rest, and gives the first failure.
  [[nodiscard]] Result<> finish();

 private:
  struct Batch {
    std::pmr::monotonic_buffer_resource copies;
    std::vector<Connection::Value> values;
  };

  void send();
  void wait();

  Connection& database_;
  std::string table_;
  std::size_t columns_;
  std::unique_ptr<Batch> batch_ = std::make_unique<Batch>();
  Result<> state_;
  std::future<Result<>> sent_;
};

}  // namespace tellurion
