#include "io/exchange/write/bulk_insertion.h"

#include <algorithm>

namespace tellurion {
namespace {

constexpr std::size_t kValuesInStatement = 512, kValuesInBatch = 64 * kValuesInStatement;

std::string listOf(std::string_view item, std::size_t count) {
  std::string list(item);
  for (std::size_t i = 1; i < count; ++i) list.append(",").append(item);
  return list;
}

Result<> insert(Connection& database, const std::string& table, std::size_t columns,
                std::span<const Connection::Value> values) {
  const std::string row = fmt::format("({})", listOf("?", columns));
  // What does not fill a long statement goes in singly, so that only two are ever prepared.
  for (const std::size_t rows : {1 + kValuesInStatement / columns, std::size_t{1}}) {
    const std::string sql = fmt::format("INSERT INTO {} VALUES {}", table, listOf(row, rows));
    for (const std::size_t count = rows * columns; values.size() >= count;
         values = values.subspan(count)) {
      if (auto done = database.runWith(sql, values.first(count)); !done) return done;
    }
  }
  return {};
}

}  // namespace

BulkInsertion::BulkInsertion(Connection& database, std::string table, std::size_t columns)
    : database_(database), table_(std::move(table)), columns_(columns) {}

void BulkInsertion::add(std::span<const Connection::Value> row) {
  const auto keep = [&]<class View>(View* view) {
    if (view == nullptr) return;
    auto* copy = static_cast<typename View::value_type*>(batch_->copies.allocate(view->size(), 1));
    std::ranges::copy(*view, copy);
    *view = View(copy, view->size());
  };
  for (const Connection::Value& value : row) {
    auto& held = batch_->values.emplace_back(value).held;
    keep(std::get_if<std::string_view>(&held));
    keep(std::get_if<ByteSpan>(&held));
  }
  if (batch_->values.size() >= kValuesInBatch) send();
}

void BulkInsertion::send() {
  wait();
  auto full = std::exchange(batch_, std::make_unique<Batch>());
  if (!state_) return;
  sent_ = std::async(std::launch::async, [this, batch = std::move(full)] {
    return insert(database_, table_, columns_, batch->values);
  });
}

void BulkInsertion::wait() {
  if (sent_.valid()) state_ = sent_.get();
}

Result<> BulkInsertion::finish() {
  send();
  wait();
  return state_;
}

}  // namespace tellurion
