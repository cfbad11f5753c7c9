#include "scene/query.h"

#include <algorithm>

#include <set>
#include <span>

#include "scene/table/filter.h"

namespace tellurion::scene {
namespace {

// Most keys differ in their first 16 bytes, which are kept as numbers.
struct Sortable {
  Sortable(std::string_view sortKey, const Row& ofRow) : key(sortKey), row(&ofRow) {
    for (std::size_t i = 0; i < std::min<std::size_t>(key.size(), 16); ++i) {
      (i < 8 ? first : second) |= std::uint64_t{static_cast<unsigned char>(key[i])}
                                  << (56 - 8 * (i % 8));
    }
  }
  bool operator<(const Sortable& other) const {
    if (first != other.first) return first < other.first;
    if (second != other.second) return second < other.second;
    return std::min(key.size(), other.key.size()) <= 16 ? key.size() < other.key.size()
                                                        : key < other.key;
  }

  std::uint64_t first = 0, second = 0;
  std::string_view key;
  const Row* row;
};

std::vector<Row> sorted(const std::vector<Row>& rows, const Column& column, bool descending,
                        Cells& cells) {
  std::string keys;
  std::vector<std::size_t> ends{0};
  for (const Row& row : rows) {
    appendSortKey(cells.textOf(row, column), keys);
    ends.push_back(keys.size());
  }
  std::vector<Sortable> filled;
  std::vector<Row> empty;
  filled.reserve(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string_view key = std::string_view(keys).substr(ends[i], ends[i + 1] - ends[i]);
    key.empty() ? empty.push_back(rows[i]) : filled.push_back({key, rows[i]});
  }
  std::stable_sort(filled.begin(), filled.end(), [&](const Sortable& a, const Sortable& b) {
    return descending ? b < a : a < b;
  });

  std::vector<Row> result;
  result.reserve(rows.size());
  for (const Sortable& each : filled) result.push_back(*each.row);
  result.insert(result.end(), empty.begin(), empty.end());
  return result;
}

template <class Visit>
void forEachRow(std::span<const Layer> layers, const Visit& visit) {
  for (const Layer& layer : layers) {
    for (const ItemPtr& item : *layer.items) visit(Row{item.get(), &layer});
    forEachRow(layer.children, visit);
  }
}

}  // namespace

std::string typeOf(const Item& item) {
  return std::string(Cells().typeOf(item));
}

std::vector<Row> findRows(const Scene& scene, const Query& query) {
  std::span<const Layer> layers = scene.layers;
  if (query.layer) {
    const Layer* layer = findLayer(scene, query.layer);
    layers = {layer, layer ? 1U : 0U};
  }
  const Filter filter(scene, query.text);
  Cells cells;
  std::vector<Row> rows;
  forEachRow(layers, [&](const Row& row) {
    if (query.type && cells.typeOf(*row.item) != *query.type) return;
    if (query.affiliation && cells.affiliationOf(*row.item) != *query.affiliation) return;
    if (filter.passes(row, cells)) rows.push_back(row);
  });
  if (query.sortBy) return sorted(rows, *query.sortBy, query.descending, cells);
  return rows;
}

std::string cellText(const Row& row, const Column& column) {
  return std::string(Cells().textOf(row, column));
}

std::vector<std::string> attributeKeysOf(const Scene& scene) {
  std::vector<std::string> keys;
  std::unordered_set<std::string_view> seen;
  const std::string* lastList = nullptr;
  forEachRow(scene.layers, [&](const Row& row) {
    const Attributes& attributes = row.item->attributes;
    // The rows of one table share their list of keys.
    if (attributes.size() == 0 || &attributes.key(0) == lastList) return;
    lastList = &attributes.key(0);
    for (std::size_t i = 0; i < attributes.size(); ++i) {
      if (seen.insert(attributes.key(i)).second) keys.push_back(attributes.key(i));
    }
  });
  return keys;
}

std::vector<std::string> typesOf(const Scene& scene) {
  Cells cells;
  std::set<std::string_view> types;
  forEachRow(scene.layers, [&](const Row& row) { types.insert(cells.typeOf(*row.item)); });
  return {types.begin(), types.end()};
}

}  // namespace tellurion::scene
