#include "analysis/radio/hilltops.h"

#include "analysis/height_window.h"
#include "analysis/radio/path_shape.h"

namespace tellurion {
namespace {

// The area is cut into up to so many blocks each way, and each block has one top.
constexpr int kBlocksAcross = 128;

struct Top {
  float height = -std::numeric_limits<float>::infinity();
  glm::ivec2 cell{};

  // On a plateau, one top must still be the highest.
  bool isOver(const Top& other) const {
    return std::tie(height, cell.y, cell.x) > std::tie(other.height, other.cell.y, other.cell.x);
  }
};

// From beside a void, much would be unknown.
bool isAmidKnownGround(const HeightWindow& heights, glm::dvec2 point) {
  return std::ranges::none_of(
      std::array<glm::dvec2, 4>{{{-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}}},
      [&](glm::dvec2 step) { return std::isnan(heights.heightAt(point + step)); });
}

Result<Raster<Top>> topsOfBlocks(const Ground& ground, Window window, const CellSet& cells,
                                 const std::stop_token& stop) {
  const int side = std::max(window.width, window.height) / kBlocksAcross + 1;
  Raster<Top> tops((window.width + side - 1) / side, (window.height + side - 1) / side);
  const int rowsInRead = std::max(side, 256);
  for (int first = 0; first < window.height; first += rowsInRead) {
    if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
    const Window band{window.x, window.y + first, window.width,
                      std::min(rowsInRead, window.height - first)};
    const auto heights = HeightWindow::read(ground, widened(band, 1), stop);
    if (!heights) return failure(heights);
    const glm::ivec2 corner(heights->window().x, heights->window().y);
    for (int y = band.y; y < band.y + band.height; ++y) {
      for (int x = band.x; x < band.x + band.width; ++x) {
        const Top here{heights->row(y - corner.y)[x - corner.x], {x, y}};
        Top& top = tops.at((x - window.x) / side, (y - window.y) / side);
        if (here.height > top.height && cells.contains(x, y) && !isSeaSurface(here.height) &&
            isAmidKnownGround(*heights, here.cell - corner))
          top = here;
      }
    }
  }
  return tops;
}

bool isOverNeighbours(const Raster<Top>& tops, int x, int y) {
  for (int row = std::max(y - 1, 0); row <= std::min(y + 1, tops.height - 1); ++row) {
    for (int column = std::max(x - 1, 0); column <= std::min(x + 1, tops.width - 1); ++column) {
      if (tops.at(column, row).isOver(tops.at(x, y))) return false;
    }
  }
  return std::isfinite(tops.at(x, y).height);
}

}  // namespace

Result<std::vector<glm::dvec2>> findHilltops(const Ground& ground, Window window,
                                             const CellSet& cells, std::size_t count,
                                             const std::stop_token& stop) {
  const auto tops = topsOfBlocks(ground, common(window, ground.extent()), cells, stop);
  if (!tops) return failure(tops);
  std::vector<std::pair<double, glm::dvec2>> summits;  // With their distance to a higher top.
  for (int y = 0; y < tops->height; ++y) {
    for (int x = 0; x < tops->width; ++x) {
      if (!isOverNeighbours(*tops, x, y)) continue;
      const Top& top = tops->at(x, y);
      double nearest = HUGE_VAL;
      for (const Top& other : tops->pixels) {
        if (other.isOver(top))
          nearest = std::min(nearest, glm::length(glm::dvec2(other.cell - top.cell)));
      }
      summits.emplace_back(nearest, glm::dvec2(top.cell) + 0.5);
    }
  }
  std::ranges::stable_sort(summits, std::greater(), &std::pair<double, glm::dvec2>::first);
  std::vector<glm::dvec2> centres;
  for (std::size_t i = 0; i < std::min(count, summits.size()); ++i)
    centres.push_back(summits[i].second);
  return centres;
}

}  // namespace tellurion
