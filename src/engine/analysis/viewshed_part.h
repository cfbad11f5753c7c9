// A shard's share of a viewshed, as its GeoTIFF carries it.
#pragma once

#include "analysis/site_tally.h"
#include "base/files.h"
#include "io/pack/pack_layer.h"

namespace tellurion {

struct ViewshedPart {
  std::string job;  // All that its result depends on.
  Shard shard;
  std::vector<double> visibleSquareMetres;  // From each of its sites.
  SiteTally tally;
};

Bytes trailerOf(const ViewshedPart& part);

// Whether the file ends in such a trailer.
bool isViewshedPart(const std::filesystem::path& path);

// `blankFor` makes a part of the right sizes for a shard, which is then filled in.
[[nodiscard]] Result<ViewshedPart> readViewshedPart(
    const std::filesystem::path& path, const std::function<ViewshedPart(Shard)>& blankFor);

}  // namespace tellurion
