// The part of importer.h that makes entities of satellites.
#include "io/exchange/read/importer.h"
#include "io/satellites/elements_file.h"
#include "io/tables/text_file.h"
#include "scene/orbit.h"
#include "scene/utf8.h"

namespace tellurion {

Result<> readElements(Importer& importer) {
  auto satellites =
      readText(importer.file, importer.options.encoding).and_then([&](std::string text) {
        return satellitesIn(std::move(text), importer.name, importer.skips);
      });
  if (!satellites) return failure(satellites);
  if (const std::size_t dropped = astro::keepNearest(*satellites, scene::Time::max());
      dropped > 0) {
    importer.note(
        fmt::format("Of each satellite only the newest elements are kept, which leaves out {}.",
                    dropped == 1 ? "1 set" : fmt::format("{} sets", dropped)));
  }
  const scene::Time epoch = scene::epochOf(*satellites).value_or(scene::Time());
  const std::size_t count = satellites->size();
  for (std::size_t i = 0; i < count && importer.proceed(i, count); ++i) {
    scene::Item item = scene::itemOf((*satellites)[i], count, epoch);
    item.name = asUtf8(item.name);
    // Catalogues list a station before its modules and visitors, whose labels compete with its own.
    if (item.style.labelled) item.style.priority = static_cast<std::int8_t>(count - 1 - i);
    importer.addItem(std::move(item));
  }
  return {};
}

}  // namespace tellurion
