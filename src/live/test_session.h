// What the tests of servers and clients share.
#pragma once

#include <gmock/gmock.h>

#include "live/shared_document.h"
#include "live/test_network.h"
#include "scene/edits.h"
#include "scene/scene_file.h"
#include "scene/shareable.h"
#include "testing/support.h"

namespace tellurion::live {

inline constexpr scene::Id kPlan{1};

inline scene::ItemPtr markerAt(std::string name, double lat = 47, double lon = 11) {
  return std::make_shared<const scene::Item>(
      scene::Item{scene::newId(), std::move(name), "", {latLon(lat, lon)}});
}

inline scene::Scene planWith(std::vector<scene::ItemPtr> items = {}) {
  return {{{.id = kPlan,
            .name = "Plan",
            .items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items))}}};
}

inline std::vector<std::string> namesIn(const scene::Scene& scene) {
  std::vector<std::string> names;
  for (const scene::FlatLayer& flat : scene::flatLayers(scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) names.push_back(item->name);
  }
  return names;
}

inline std::string sharedText(const scene::Scene& scene) {
  return scene::sceneText(shareable(scene), {});
}

// A user with a document, as the viewer has.
struct TestEditor {
  explicit TestEditor(ClientOptions options, scene::Scene own = {})
      : client(valueOf(Client::connect(std::move(options)))),
        document(std::move(own)),
        shared(*client, document) {}

  bool isSettled() {
    const LinkStatus status = client->status();
    shared.update();
    return status.state == LinkStatus::State::kOnline && status.unsentEdits == 0;
  }
  void settle() {
    if (!eventually([&] { return isSettled(); })) throw std::runtime_error("it never settled");
  }
  const scene::Scene& scene() {
    shared.update();
    return *document.scene();
  }
  void apply(scene::Command command) {
    const auto applied = document.apply(std::move(command), "Edit");
    if (!applied) throw std::runtime_error(applied.error().message);
  }
  void edit(scene::Id item, const std::function<void(scene::Item&)>& change) {
    apply(scene::editItems(*document.scene(), {&item, 1}, change));
  }

  std::unique_ptr<Client> client;
  scene::Document document;
  SharedDocument shared;
};

}  // namespace tellurion::live
