#include "scene/map_paths.h"

#include <algorithm>

#include "scene/animation.h"
#include "scene/environment.h"
#include "scene/node.h"

namespace tellurion::scene {
namespace {

namespace fs = std::filesystem;

template <class Owner>
void rewriteFile(Shared<Owner>& owner, std::string Owner::*file, const FileRewrite& rewrite) {
  if (!owner || ((*owner).*file).empty()) return;
  Owner changed = *owner;
  changed.*file = rewrite(changed.*file).string();
  owner = std::move(changed);
}

bool switchesFiles(const Channel& channel) {
  return channel.property == "node.model.file" || channel.property == "node.sound.file" ||
         channel.property == "thunder";
}

bool switchesFiles(const Shared<Animation>& animation) {
  return animation && std::ranges::any_of(animation->channels, [](const Channel& channel) {
           return switchesFiles(channel);
         });
}

void rewriteKeyframes(Shared<Animation>& animation, const FileRewrite& rewrite) {
  if (!switchesFiles(animation)) return;
  Animation changed = *animation;
  for (Channel& channel : changed.channels) {
    if (!switchesFiles(channel)) continue;
    for (Keyframe& key : channel.keys) {
      auto* file = std::get_if<std::string>(&key.value);
      if (file != nullptr && !file->empty()) *file = rewrite(*file).string();
    }
  }
  animation = std::move(changed);
}

bool hasFiles(const ItemPtr& item) {
  return (item->node && (item->node->model || item->node->sound)) || switchesFiles(item->animation);
}

void rewriteItems(std::vector<Layer>& layers, const FileRewrite& rewrite) {
  for (Layer& layer : layers) {
    rewriteItems(layer.children, rewrite);
    if (std::ranges::none_of(*layer.items, hasFiles)) continue;
    std::vector<ItemPtr> items = *layer.items;
    for (ItemPtr& item : items) {
      if (!hasFiles(item)) continue;
      auto changed = std::make_shared<Item>(*item);
      if (item->node) {
        Node node = *item->node;
        rewriteFile(node.model, &ModelUse::file, rewrite);
        rewriteFile(node.sound, &Sound::file, rewrite);
        changed->node = std::move(node);
      }
      rewriteKeyframes(changed->animation, rewrite);
      item = std::move(changed);
    }
    layer.items = std::make_shared<const std::vector<ItemPtr>>(std::move(items));
  }
}

void rewriteMaps(std::vector<Layer>& layers, const FileRewrite& rewrite) {
  for (Layer& layer : layers) {
    if (const auto start = startOfPath(layer.map); start && *start < layer.map.size())
      layer.map = layer.map.substr(0, *start) + rewrite(layer.map.substr(*start)).string();
    rewriteMaps(layer.children, rewrite);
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
    // What follows these is a seed.
    if (rest.starts_with("planet:") || rest.starts_with("system:")) return std::nullopt;
    const std::size_t colon = rest.find(':', after.starts_with("={") ? rest.find("}:") : 0);
    if (word == 0 || colon == std::string_view::npos || (after[0] != ':' && after[0] != '='))
      return start;
    start += colon + 1;
  }
}

void rewriteFiles(Scene& scene, const FileRewrite& rewrite) {
  rewriteItems(scene.layers, rewrite);
  rewriteFile(scene.settings.environment, &Environment::thunder, rewrite);
  rewriteKeyframes(scene.settings.animation, rewrite);
}

void rewritePaths(Scene& scene, const FileRewrite& rewrite) {
  rewriteMaps(scene.layers, rewrite);
  rewriteFiles(scene, rewrite);
}

void makeMapsRelative(Scene& scene, const fs::path& folder) {
  if (folder.empty()) return;
  const Folder from(folder);
  rewritePaths(scene, [&](const fs::path& path) {
    if (const fs::path inside = path.lexically_relative(from.named); !leadsOut(inside))
      return "." / inside;
    const fs::path own = path.relative_path(), real = from.real.relative_path();
    if (path.is_relative() || own.empty() || real.empty() || *own.begin() != *real.begin())
      return path;
    const fs::path relative = path.lexically_relative(from.real);
    return leadsOut(relative) ? relative : "." / relative;
  });
}

void makeMapsAbsolute(Scene& scene, const fs::path& folder) {
  const Folder from(folder.empty() ? "." : folder);
  rewritePaths(scene, [&](const fs::path& path) {
    return path.is_absolute()
               ? path
               : ((leadsOut(path) ? from.real : from.named) / path).lexically_normal();
  });
}

}  // namespace tellurion::scene
