#include "scene/map_paths.h"

#include <algorithm>

#include "scene/node.h"

namespace tellurion::scene {
namespace {

namespace fs = std::filesystem;

template <class Use, class Rewrite>
void rewriteFile(Shared<Use>& use, const Rewrite& rewrite) {
  if (!use || use->file.empty()) return;
  Use changed = *use;
  changed.file = rewrite(fs::path(use->file)).string();
  use = std::move(changed);
}

bool hasFiles(const ItemPtr& item) {
  return item->node && (item->node->model || item->node->sound);
}

template <class Rewrite>
ItemList withPathsRewritten(const ItemList& list, const Rewrite& rewrite) {
  if (std::ranges::none_of(*list, hasFiles)) return list;
  std::vector<ItemPtr> items = *list;
  for (ItemPtr& item : items) {
    if (!hasFiles(item)) continue;
    Node node = *item->node;
    rewriteFile(node.model, rewrite);
    rewriteFile(node.sound, rewrite);
    auto changed = std::make_shared<Item>(*item);
    changed->node = std::move(node);
    item = std::move(changed);
  }
  return std::make_shared<const std::vector<ItemPtr>>(std::move(items));
}

template <class Rewrite>
void rewritePaths(std::vector<Layer>& layers, const Rewrite& rewrite) {
  for (Layer& layer : layers) {
    if (const auto start = startOfPath(layer.map); start && *start < layer.map.size()) {
      layer.map =
          layer.map.substr(0, *start) + rewrite(fs::path(layer.map.substr(*start))).string();
    }
    layer.items = withPathsRewritten(layer.items, rewrite);
    rewritePaths(layer.children, rewrite);
  }
}

// ".." leads out of where a folder really is, by whatever link it was reached.
struct Folder {
  explicit Folder(const fs::path& path) {
    std::error_code ignored;
    named = fs::absolute(path / ".", ignored).lexically_normal();
    real = fs::weakly_canonical(named, ignored);
  }
  fs::path named, real;
};

bool leadsOut(const fs::path& relative) {
  return relative.empty() || *relative.begin() == "..";
}

}  // namespace

bool startsWithDriver(std::string_view name) {
  const std::size_t end = name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  return end > 0 && end != std::string_view::npos && name[end] == ':' && name[0] >= 'A';
}

std::optional<std::size_t> startOfPath(std::string_view map) {
  for (std::size_t start = 0;;) {
    const std::string_view rest = map.substr(start);
    const std::size_t word =
        std::min(rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"), rest.size());
    const std::string_view after = rest.substr(word);
    if ((word > 0 && after.starts_with("://")) || startsWithDriver(rest)) return std::nullopt;
    const std::size_t colon = rest.find(':', after.starts_with("={") ? rest.find("}:") : 0);
    if (word == 0 || colon == std::string_view::npos || (after[0] != ':' && after[0] != '='))
      return start;
    start += colon + 1;
  }
}

void makeMapsRelative(std::vector<Layer>& layers, const fs::path& folder) {
  if (folder.empty()) return;
  const Folder from(folder);
  rewritePaths(layers, [&](const fs::path& path) {
    if (const fs::path inside = path.lexically_relative(from.named); !leadsOut(inside))
      return "." / inside;
    const fs::path own = path.relative_path(), real = from.real.relative_path();
    if (path.is_relative() || own.empty() || real.empty() || *own.begin() != *real.begin())
      return path;
    const fs::path relative = path.lexically_relative(from.real);
    return leadsOut(relative) ? relative : "." / relative;
  });
}

void makeMapsAbsolute(std::vector<Layer>& layers, const fs::path& folder) {
  const Folder from(folder.empty() ? "." : folder);
  rewritePaths(layers, [&](const fs::path& path) {
    return path.is_absolute()
               ? path
               : ((leadsOut(path) ? from.real : from.named) / path).lexically_normal();
  });
}

}  // namespace tellurion::scene
