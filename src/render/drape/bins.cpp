#include "render/drape/bins.h"

#include <glm/common.hpp>
#include <glm/packing.hpp>

#include <utility>

namespace tellurion {
namespace {

// What is left to show through below this is under half a step of colour.
constexpr float kOpaque = 0.999F;

std::uint16_t narrowed(int value) {
  return static_cast<std::uint16_t>(value);
}

glm::vec4 washOf(const CellTexel& head) {
  const glm::vec4 colour = glm::unpackUnorm4x8(head.y);
  return {glm::vec3(colour) * colour.a, colour.a};
}

CellTexel headOf(const glm::vec4& wash) {
  return {0, glm::packUnorm4x8({glm::vec3(wash) / wash.a, wash.a}), 0, 0};
}

}  // namespace

std::size_t Bins::bytes() const {
  return entries_.capacity() * sizeof(Entry) + texels_.capacity() * sizeof(CellTexel);
}

void Bins::addWash(glm::ivec2 corner, glm::ivec2 size, Rgba colour) {
  if (colour.a == 0) return;
  entries_.push_back({Paint{.fill = colour}.head(), 0, narrowed(corner.x), narrowed(corner.y),
                      narrowed(size.x), narrowed(size.y)});
}

void Bins::addTexel(const glm::dvec4& numbers) {
  texels_.push_back(glm::floatBitsToUint(glm::vec4(numbers)));
}

void Bins::endEntry(glm::ivec2 cell, const Paint& paint, int flags, int backdrop) {
  entries_.push_back({paint.head(flags, backdrop, texels_.size() - open_),
                      static_cast<std::uint32_t>(open_), narrowed(cell.x), narrowed(cell.y), 1, 1});
  open_ = texels_.size();
}

void Bins::copy(const Bins& from, std::size_t first, std::size_t end) {
  for (Entry entry : std::span(from.entries_).subspan(first, end - first)) {
    const std::span edges = from.edgesOf(entry);
    entry.firstTexel = static_cast<std::uint32_t>(texels_.size());
    texels_.insert(texels_.end(), edges.begin(), edges.end());
    entries_.push_back(entry);
  }
  open_ = texels_.size();
}

Bins::Sheet Bins::sheetOf(std::size_t first, std::size_t end, int side) const {
  if (first == end) return {};
  const auto cells = static_cast<std::uint32_t>(side * side);
  // Calls `put(cell, head, edges)` for what each cell keeps, from the top down.
  const auto deal = [&](const auto& put) {
    std::vector<glm::vec4> washes(cells, glm::vec4(0));
    const auto putWash = [&](std::uint32_t cell) {
      if (washes[cell].a > 0) put(cell, headOf(washes[cell]), std::span<const CellTexel>());
      washes[cell] = glm::vec4(0);
    };
    for (std::size_t i = end; i-- > first;) {
      const Entry& entry = entries_[i];
      const auto corner = static_cast<std::uint32_t>(entry.y * side + entry.x);
      if (entry.texels() > 0) {
        if (washes[corner].a > kOpaque) continue;
        putWash(corner);
        put(corner, entry.head, edgesOf(entry));
        continue;
      }
      const glm::vec4 wash = washOf(entry.head);
      for (int row = 0; row < entry.rows; ++row) {
        for (glm::vec4& above : std::span(washes).subspan(corner + row * side, entry.columns)) {
          above += (1 - above.a) * wash;
        }
      }
    }
    for (std::uint32_t cell = 0; cell < cells; ++cell) putWash(cell);
  };

  Sheet sheet{std::vector<CellTexel>(cells, CellTexel(0))};
  std::vector<CellTexel>& texels = sheet.texels;
  deal([&](std::uint32_t cell, const CellTexel&, std::span<const CellTexel> edges) {
    texels[cell].y += 1 + static_cast<std::uint32_t>(edges.size());
  });
  std::uint32_t used = cells;
  for (CellTexel& list : texels) {
    list.x = used;
    used += std::exchange(list.y, used);
  }
  texels.resize(used, CellTexel(0));
  deal([&](std::uint32_t cell, const CellTexel& head, std::span<const CellTexel> edges) {
    texels[texels[cell].y++] = head;
    for (const CellTexel& texel : edges) texels[texels[cell].y++] = texel;
    if (edges.empty()) return;
    ((head.w & glsl::kBounded) != 0 ? sheet.needs.bounds : sheet.needs.segments) = true;
    sheet.needs.patterns |= (head.w & glsl::kPatternMask) != glsl::kSolid;
  });
  return sheet;
}

}  // namespace tellurion
