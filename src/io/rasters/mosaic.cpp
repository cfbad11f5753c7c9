#include "io/rasters/mosaic.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "io/rasters/placement.h"
#include "io/rasters/windows.h"

namespace tellurion {
namespace {

// Headers round their numbers, so corners agree only to a fraction of a cell.
constexpr double kToleranceCells = 0.02;
constexpr double kMaxOffsetCells = 5e8;

// Where `piece` starts on the lattice of `first`, if it lies on it.
std::optional<glm::ivec2> cornerOn(const Piece& first, const Piece& piece) {
  if (first.crs != piece.crs || first.file.bands != piece.file.bands || !first.file.affine ||
      !piece.file.affine) {
    return std::nullopt;
  }
  const auto cellFromMap = inverted(*first.file.affine);
  if (!cellFromMap) return std::nullopt;
  Affine affine = *piece.file.affine;
  if (const double period = first.crs->period(); period > 0) {
    affine[0] -= period * std::round((affine[0] - (*first.file.affine)[0]) / period);
  }
  const glm::dvec2 corner = glm::round(applied(*cellFromMap, applied(affine, {0, 0})));
  for (const glm::dvec2 cell :
       {glm::dvec2(0, 0), glm::dvec2(piece.file.size.x, 0), glm::dvec2(0, piece.file.size.y)}) {
    const glm::dvec2 miss = glm::abs(applied(*cellFromMap, applied(affine, cell)) - corner - cell);
    if (!(miss.x < kToleranceCells && miss.y < kToleranceCells)) return std::nullopt;
  }
  if (std::max(std::abs(corner.x), std::abs(corner.y)) > kMaxOffsetCells) return std::nullopt;
  return glm::ivec2(corner);
}

bool areNeighbours(const Window& a, const Window& b) {
  const Window aroundA{a.x - 1, a.y - 1, a.width + 2, a.height + 2};
  return cellsIn(intersection(aroundA, b)) > 0 &&
         cellsIn(intersection(a, b)) <= std::min(cellsIn(a), cellsIn(b)) / 2;
}

// Sets each piece's corner, and returns the indices of the pieces on each lattice.
std::vector<std::vector<std::size_t>> sortOntoLattices(std::vector<Piece>& pieces) {
  std::vector<std::vector<std::size_t>> lattices;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const auto takes = [&](const std::vector<std::size_t>& lattice) {
      if (pieces[lattice.back()].input + 1 < pieces[i].input) return false;
      const auto corner = cornerOn(pieces[lattice.front()], pieces[i]);
      if (corner) pieces[i].corner = *corner;
      return corner.has_value();
    };
    const auto found = std::find_if(lattices.rbegin(), lattices.rend(), takes);
    (found != lattices.rend() ? *found : lattices.emplace_back()).push_back(i);
  }
  return lattices;
}

void moveToOrigin(Mosaic& mosaic) {
  glm::ivec2 low = mosaic.pieces[0].corner;
  for (const Piece& piece : mosaic.pieces) low = glm::min(low, piece.corner);
  for (Piece& piece : mosaic.pieces) {
    piece.corner -= low;
    mosaic.size = glm::max(mosaic.size, piece.corner + piece.file.size);
  }
}

}  // namespace

std::vector<Mosaic> joinNeighbours(std::vector<Piece> pieces) {
  // Disjoint sets, each led by its first piece.
  std::vector<std::size_t> leaders(pieces.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leaderOf = [&](std::size_t i) {
    while (leaders[i] != i) i = leaders[i] = leaders[leaders[i]];
    return i;
  };
  for (std::vector<std::size_t>& lattice : sortOntoLattices(pieces)) {
    std::sort(lattice.begin(), lattice.end(), [&](std::size_t a, std::size_t b) {
      return pieces[a].corner.x < pieces[b].corner.x;
    });
    for (auto a = lattice.begin(); a != lattice.end(); ++a) {
      const Window window = pieces[*a].window();
      for (auto b = a + 1; b != lattice.end(); ++b) {
        if (pieces[*b].corner.x > window.x + window.width) break;
        if (!areNeighbours(window, pieces[*b].window())) continue;
        const std::size_t one = leaderOf(*a);
        const std::size_t other = leaderOf(*b);
        leaders[std::max(one, other)] = std::min(one, other);
      }
    }
  }

  std::map<std::size_t, Mosaic> byLeader;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    byLeader[leaderOf(i)].pieces.push_back(std::move(pieces[i]));
  }
  std::vector<Mosaic> mosaics;
  for (auto& [leader, mosaic] : byLeader) {
    moveToOrigin(mosaic);
    mosaics.push_back(std::move(mosaic));
  }
  return mosaics;
}

}  // namespace tellurion
