#pragma once

#include <map>

#include "io/models/read/gltf_json.h"

namespace draco {
class Mesh;
}

namespace tellurion::models {

// A glTF file's JSON, and checked access to its binary data.
class GltfDocument {
 public:
  GltfDocument(Bytes file, ModelSource& source);

  const Member& root() const { return root_; }
  ModelSource& source() const { return source_; }

  // Each takes the member that holds an index.
  ByteSpan view(const Member& index);
  // Components that the accessor lacks are 0, but the fourth is 1. `packed` is the primitive's
  // Draco mesh, and `attribute` the id within it, if they exist.
  std::vector<glm::vec4> vectors(const Member& index, const draco::Mesh* packed = nullptr,
                                 const Member& attribute = {});
  std::vector<glm::mat4> matrices(const Member& index);
  std::vector<std::uint32_t> indices(const Member& index);

 private:
  // Calls `take(element, component, value)`, after `reserve(count, components)`.
  template <class Reserve, class Take>
  void read(const Member& accessor, const Reserve& reserve, const Take& take);
  ByteSpan stretch(const Member& view);
  Bytes unpacked(const Member& packing);

  ModelSource& source_;
  Bytes file_;
  ByteSpan binary_;
  simdjson::dom::parser parser_;
  Member root_;
  std::vector<Member> buffers_, views_, accessors_;
  std::map<std::size_t, Bytes> loadedBuffers_, unpackedViews_;
};

}  // namespace tellurion::models
