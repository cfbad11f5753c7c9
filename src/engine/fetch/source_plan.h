// What is to be downloaded from one source, and the planners of each type of source.
#pragma once

#include <map>
#include <memory>
#include <stop_token>

#include "engine/fetch/catalogue.h"
#include "engine/fetch/spool.h"
#include "geo/bounds.h"
#include "net/http.h"

namespace tellurion {

// One request. It checks what arrives, and puts it in the spool.
struct Download {
  std::uint64_t bytes = 0;
  std::function<Result<>(const Spool&, const std::stop_token&)> run;
};

struct SourcePlan {
  Source source;
  std::uint32_t level = 0;  // The finest wanted, in tiles of 256 pixels.
  std::string detail;       // For users, such as "levels 0 to 15".
  std::vector<Download> downloads;
  bool sampled = false;  // Their sizes are estimates.

  std::vector<std::string> pieces;  // That the pack will gain, some perhaps in the spool already.
  std::size_t held = 0;             // Pieces of the area that the pack has.
  std::size_t resumed = 0;          // Pieces that an earlier run left in the spool.
  std::map<std::string, std::string> documents;  // For the ledger.
  std::vector<std::string> remarks;

  std::uint64_t bytes() const;
};

// A plan in the making. One thread calls wants(), and any may call the rest.
struct Planner {
  // Notes a piece of the area, and says whether it has yet to be downloaded.
  bool wants(const std::string& piece);

  // The whole of a small file.
  Result<Bytes> get(const std::string& url) const;
  Result<std::shared_ptr<const ByteSource>> open(const std::string& url) const;

  SourcePlan plan;
  Bounds area;
  Spool spool;
  std::map<std::string, std::string> held;  // The ledger's page for the source.
  std::shared_ptr<const HttpClient> client;
  std::stop_token stop;
};

// A square degree, by its south-west corner.
struct Cell {
  int lat, lon;
};
[[nodiscard]] Result<std::vector<Cell>> cellsOf(const Bounds& area, const Source& source);

// Gives the cells that the source lacks.
[[nodiscard]] Result<std::vector<Cell>> planCells(Planner& planner, std::span<const Cell> cells);
[[nodiscard]] Result<> planTiles(Planner& planner);
[[nodiscard]] Result<> planPmtiles(Planner& planner);
[[nodiscard]] Result<> planGeoNames(Planner& planner);

// `text`, with each `mark` replaced.
std::string filledIn(std::string text, std::string_view mark, std::string_view value);

// The last part of an address, without its extension.
std::string stemOf(const std::string& url);

// For a body that is not what was asked for, such as a log-in page.
tl::unexpected<Error> badDownload(const std::string& url, const std::string& cause);

}  // namespace tellurion
