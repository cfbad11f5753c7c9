#include "places/region_table.h"

#include "places/search_key.h"

namespace tellurion {
namespace {

constexpr std::string_view kBetween = ", ";
constexpr std::size_t kMaxRegionBytes = 400;

}  // namespace

std::uint32_t RegionTableWriter::idOf(const std::string& region) {
  if (const auto known = ids_.find(region); known != ids_.end()) return known->second;
  const std::size_t end = region.size() < kMaxRegionBytes ? region.find(kBetween) : region.npos;
  parents_.addNumber(end == region.npos ? 0 : idOf(region.substr(end + kBetween.size())));
  const std::string name = region.substr(0, end);
  names_.addText(name);
  const auto id = static_cast<std::uint32_t>(ids_.size());
  ids_.emplace(region, id);
  const bool near = name.starts_with(kNearMark);
  keys_.add(keyOf(name), id, false, !near);
  if (near) keys_.add(keyOf(name.substr(kNearMark.size())), id, false, true);
  if (const auto found = aliases_.find(region); found != aliases_.end()) {
    for (const std::string& alias : found->second) keys_.add(keyOf(alias), id, true, false);
  }
  return id;
}

std::size_t RegionTableWriter::write(BlockWriter& file) {
  keys_.write(file);
  Column count;
  count.addNumber(ids_.size() - 1);
  return file.add({&count, &parents_, &names_});
}

const RegionTable::Tree& RegionTable::tree() const {
  return tree_.get([&] {
    BlockReader in = file_.read(block_);
    Tree tree;
    const std::size_t count = std::min<std::size_t>(in.number(), in.left());
    for (std::size_t i = 0; i < count; ++i) {
      tree.parents.push_back(static_cast<std::uint32_t>(std::min<std::size_t>(in.number(), i)));
    }
    for (std::size_t i = 0; i < count; ++i) tree.names.emplace_back(in.text());
    return tree;
  });
}

std::string RegionTable::textOf(std::uint32_t id) const {
  std::string text;
  for (const Tree& all = tree(); id != 0 && id < all.names.size(); id = all.parents[id]) {
    if (!text.empty()) text += kBetween;
    text += all.names[id];
  }
  return text;
}

std::vector<RegionFit> RegionTable::fitting(std::string_view qualifier) const {
  const std::vector<std::uint32_t>& parents = tree().parents;
  std::vector<RegionFit> fits(parents.size(), RegionFit::kNone);
  for (const std::string& beginning : beginningsOf(qualifier)) {
    keys_.scan(beginning, [&](std::string_view key, KeyTarget to) {
      if (to.id >= fits.size()) return true;
      const bool whole = key.size() <= beginning.size() + 1 && !to.laterWord;
      fits[to.id] = std::max(fits[to.id], whole ? RegionFit::kWhole : RegionFit::kStart);
      return true;
    });
  }
  for (std::size_t id = 1; id < fits.size(); ++id) fits[id] = std::max(fits[id], fits[parents[id]]);
  return fits;
}

std::vector<RegionFit> RegionTable::fitting(std::span<const std::string_view> qualifiers) const {
  std::vector<RegionFit> fits(tree().parents.size(), RegionFit::kWhole);
  for (const std::string_view qualifier : qualifiers) {
    std::ranges::transform(fits, fitting(qualifier), fits.begin(),
                           [](RegionFit a, RegionFit b) { return std::min(a, b); });
  }
  if (std::ranges::max(fits) == RegionFit::kNone) fits.clear();
  return fits;
}

}  // namespace tellurion
