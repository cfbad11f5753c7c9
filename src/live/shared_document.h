#pragma once

#include "live/client.h"

namespace tellurion::live {

// Keeps a document in step with a server while it lasts. The document's thread calls it, and the
// client and the document outlive it. The server's scene takes the place of the document's, which
// keeps what is never shared: its maps, its aids, its scripts, and the models and sounds of items
// that both have.
class SharedDocument {
 public:
  SharedDocument(Client& client, scene::Document& document);
  SharedDocument(const SharedDocument&) = delete;
  SharedDocument& operator=(const SharedDocument&) = delete;
  ~SharedDocument();

  // Call it when the client wakes. True if the document has a new scene.
  bool update();

 private:
  Client& client_;
  scene::Document& document_;
  std::shared_ptr<const scene::Scene> last_;
  std::uint64_t version_ = 0;
};

}  // namespace tellurion::live
