#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <span>
#include <vector>

#include "render/drape/paint.h"

namespace tellurion {

using CellTexel = glm::uvec4;

// Entries for the cells of one tile, from the bottom up. See cell_format.h.
class Bins {
 public:
  // Which parts of the shader some entries need.
  struct Needs {
    bool segments = false, bounds = false, patterns = false;
    bool operator==(const Needs&) const = default;
  };
  struct Sheet {
    std::vector<CellTexel> texels;  // Empty if no cell has anything.
    Needs needs;
  };

  std::size_t size() const { return entries_.size(); }
  std::size_t bytes() const;

  // A colour all over a block of cells.
  void addWash(glm::ivec2 corner, glm::ivec2 size, Rgba colour);

  // An entry for one cell: its edges' texels, and then its head.
  void addTexel(const glm::dvec4& numbers);
  void endEntry(glm::ivec2 cell, const Paint& paint, int flags, int backdrop = 0);

  void copy(const Bins& from, std::size_t first, std::size_t end);

  // Sorts a run of entries by cell. Washes that lie on each other are mixed into one, and what an
  // opaque one hides is left out.
  Sheet sheetOf(std::size_t first, std::size_t end, int side) const;

 private:
  struct Entry {
    CellTexel head;
    std::uint32_t firstTexel;
    std::uint16_t x, y, columns, rows;

    std::uint32_t texels() const { return head.w >> glsl::kFlagBits; }
  };
  std::span<const CellTexel> edgesOf(const Entry& entry) const {
    return std::span(texels_).subspan(entry.firstTexel, entry.texels());
  }

  std::vector<Entry> entries_;
  std::vector<CellTexel> texels_;
  std::size_t open_ = 0;  // Where the texels of the next entry start.
};

}  // namespace tellurion
