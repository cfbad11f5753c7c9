// Packs the tree by sort-tile-recursive (Leutenegger, Lopez and Edgington, 1997), and writes its
// nodes into the three tables that SQLite's ext/rtree/rtree.c describes.
#include "io/exchange/write/rtree_loading.h"

#include <glm/common.hpp>

#include <algorithm>

#include "base/wire.h"
#include "io/exchange/write/bulk_insertion.h"

namespace tellurion {
namespace {

constexpr std::size_t kHeadBytes = 4, kEntryBytes = 24;
constexpr std::int64_t kRoot = 1;

// Then each run of `capacity` entries lies close together. Ids settle ties, so that the same boxes
// give the same bytes.
void sortIntoTiles(std::span<RtreeEntry> entries, std::size_t capacity) {
  const auto along = [](int axis) {
    return [axis](const RtreeEntry& entry) {
      return std::pair(entry.low[axis] + entry.high[axis], entry.id);
    };
  };
  std::ranges::sort(entries, {}, along(0));
  const double nodes = static_cast<double>(entries.size()) / static_cast<double>(capacity);
  const std::size_t slice = capacity * static_cast<std::size_t>(std::ceil(std::sqrt(nodes)));
  for (std::size_t first = 0; first < entries.size(); first += slice)
    std::ranges::sort(entries.subspan(first, std::min(slice, entries.size() - first)), {},
                      along(1));
}

// All is big-endian. Only the root states its depth.
Bytes nodeOf(std::span<const RtreeEntry> entries, std::uint16_t depth, std::size_t bytes) {
  WireWriter node;
  node.fixed(__builtin_bswap16(depth), 2);
  node.fixed(__builtin_bswap16(static_cast<std::uint16_t>(entries.size())), 2);
  for (const auto& [id, low, high] : entries) {
    node.fixed(__builtin_bswap64(id), 8);
    for (const float edge : {low.x, high.x, low.y, high.y})
      node.fixed(__builtin_bswap32(std::bit_cast<std::uint32_t>(edge)), 4);
  }
  node.bytes.resize(bytes);
  return std::move(node.bytes);
}

}  // namespace

RtreeEntry RtreeEntry::around(std::int64_t id, glm::dvec2 low, glm::dvec2 high) {
  RtreeEntry entry{id, low, high};
  for (int axis = 0; axis < 2; ++axis) {
    if (entry.low[axis] > low[axis]) entry.low[axis] = std::nextafter(entry.low[axis], -HUGE_VALF);
    if (entry.high[axis] < high[axis])
      entry.high[axis] = std::nextafter(entry.high[axis], HUGE_VALF);
  }
  return entry;
}

Result<> loadRtree(Connection& database, const std::string& table,
                   std::vector<RtreeEntry> entries) {
  const auto bytes = database.number(fmt::format("SELECT length(data) FROM {}_node", table));
  if (!bytes) return failure(bytes);
  const std::size_t capacity = (*bytes - kHeadBytes) / kEntryBytes;
  const std::string addNode = fmt::format("REPLACE INTO {}_node VALUES (?, ?)", table);
  std::int64_t lastNode = kRoot;
  for (std::uint16_t depth = 0; !entries.empty(); ++depth) {
    const bool isRoot = entries.size() <= capacity;
    const std::int64_t firstId = entries[0].id;
    sortIntoTiles(entries, capacity);
    std::vector<RtreeEntry> nodes;
    std::vector<std::int64_t> owners(entries.size());
    for (std::size_t first = 0; first < entries.size(); first += capacity) {
      const auto held =
          std::span(entries).subspan(first, std::min(capacity, entries.size() - first));
      RtreeEntry node{isRoot ? kRoot : ++lastNode, held[0].low, held[0].high};
      for (const RtreeEntry& entry : held) {
        node.low = glm::min(node.low, entry.low);
        node.high = glm::max(node.high, entry.high);
        owners[entry.id - firstId] = node.id;
      }
      if (auto added = database.run(addNode, {node.id, nodeOf(held, isRoot ? depth : 0, *bytes)});
          !added)
        return added;
      if (!isRoot) nodes.push_back(node);
    }
    BulkInsertion rows(database, table + (depth == 0 ? "_rowid" : "_parent"), 2);
    for (std::int64_t id = firstId; const std::int64_t owner : owners)
      rows.add(Connection::Values{id++, owner});
    if (auto added = rows.finish(); !added) return added;
    entries = std::move(nodes);
  }
  return {};
}

}  // namespace tellurion
