#include "live/shared_document.h"

#include "scene/shareable.h"

namespace tellurion::live {

SharedDocument::SharedDocument(Client& client, scene::Document& document)
    : client_(client), document_(document), last_(document.scene()) {
  document_.observe([this](const scene::Command& command) {
    client_.submit(sharedPartOf(command, *last_, *document_.scene()));
    last_ = document_.scene();
  });
}

SharedDocument::~SharedDocument() {
  document_.observe(nullptr);
}

bool SharedDocument::update() {
  const std::uint64_t version = client_.sceneVersion();
  const auto shared = version == version_ ? nullptr : client_.scene();
  if (!shared) return false;
  version_ = version;
  last_ = std::make_shared<const scene::Scene>(withOwnParts(*shared, *document_.scene()));
  document_.adopt(last_);
  return true;
}

}  // namespace tellurion::live
