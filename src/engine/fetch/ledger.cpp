#include "engine/fetch/ledger.h"

#include "tiles/connection.h"

namespace tellurion {

Result<Ledger> readLedger(const std::filesystem::path& pack) {
  Ledger ledger;
  std::error_code ignored;
  if (!std::filesystem::exists(pack, ignored)) return ledger;
  Connection database(pack, Connection::Access::kRead, pack.string());
  const auto present =
      database.number("SELECT 1 FROM sqlite_master WHERE name = 'fetched' AND type = 'table'");
  if (!present) return failure(present);
  if (*present == 0) return ledger;
  return database
      .run("SELECT source, piece, text FROM fetched", {},
           [&](const Row& row) { ledger[row.text(0)][row.text(1)] = row.text(2); })
      .map([&] { return std::move(ledger); });
}

Result<> writeLedger(const std::filesystem::path& pack, const Ledger& ledger) {
  Connection database(pack, Connection::Access::kWrite, pack.string());
  Result<> written = database.script(
      "BEGIN; DROP TABLE IF EXISTS fetched; CREATE TABLE fetched (source TEXT, piece TEXT, text "
      "TEXT, "
      "PRIMARY KEY (source, piece)) WITHOUT ROWID");
  for (const auto& [source, pieces] : ledger) {
    for (const auto& [piece, text] : pieces) {
      if (!written) return written;
      written = database.run("INSERT INTO fetched VALUES (?, ?, ?)", {source, piece, text});
    }
  }
  return written.and_then([&] { return database.script("COMMIT"); });
}

}  // namespace tellurion
