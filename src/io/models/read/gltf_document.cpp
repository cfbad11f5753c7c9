#include "io/models/read/gltf_document.h"

#include <meshoptimizer.h>

#include <cstring>

#include "io/exchange/data_uri.h"
#include "io/models/read/draco_mesh.h"

namespace tellurion::models {
namespace {

constexpr std::size_t kDeepest = 128;

template <class Number>
Number numberAt(const std::uint8_t* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

ByteSpan partOf(ByteSpan bytes, std::size_t offset, std::size_t length, std::string_view what) {
  if (offset > bytes.size() || length > bytes.size() - offset) {
    refuse("it is cut short or damaged: {} ends at byte {}, of only {}", what, offset + length,
           bytes.size());
  }
  return bytes.subspan(offset, length);
}

struct ComponentType {
  std::size_t bytes;
  double greatest;
  double (*read)(const std::uint8_t*);
};

template <class Number>
constexpr ComponentType kTypeOf{
    sizeof(Number), std::is_integral_v<Number> ? double{std::numeric_limits<Number>::max()} : 1.0,
    [](const std::uint8_t* bytes) -> double { return numberAt<Number>(bytes); }};

ComponentType componentTypeOf(const Member& accessor) {
  switch (const std::size_t code = accessor["componentType"].whole(); code) {
    case 5120:
      return kTypeOf<std::int8_t>;
    case 5121:
      return kTypeOf<std::uint8_t>;
    case 5122:
      return kTypeOf<std::int16_t>;
    case 5123:
      return kTypeOf<std::uint16_t>;
    case 5125:
      return kTypeOf<std::uint32_t>;
    case 5126:
      return kTypeOf<float>;
    default:
      refuse("an accessor has the unknown component type {}", code);
  }
}

std::size_t componentsOf(const Member& accessor) {
  const std::string_view type = accessor["type"].text();
  if (type == "SCALAR") return 1;
  if (type == "VEC2" || type == "VEC3" || type == "VEC4") return type[3] - '0';
  if (type == "MAT4") return 16;
  refuse("an accessor has the unexpected type \"{}\"", type);
}

}  // namespace

GltfDocument::GltfDocument(Bytes file, ModelSource& source)
    : source_(source), file_(std::move(file)) {
  ByteSpan json = file_;
  const auto startsWith = [&](std::string_view start) {
    return json.size() >= start.size() && std::memcmp(json.data(), start.data(), start.size()) == 0;
  };
  if (startsWith("glTF")) {
    const auto wordAt = [&](std::size_t offset) {
      return numberAt<std::uint32_t>(partOf(file_, offset, 4, "a header").data());
    };
    if (wordAt(4) != 2) refuse("it is glTF {}, and only glTF 2 is read", wordAt(4));
    const ByteSpan whole = partOf(file_, 0, wordAt(8), "the whole");
    json = partOf(whole, 20, wordAt(12), "its JSON");
    if (const std::size_t next = 20 + json.size(); next + 8 <= whole.size()) {
      binary_ = partOf(whole, next + 8, wordAt(next), "its binary data");
    }
    while (!json.empty() && json.back() == 0) json = json.first(json.size() - 1);
  }
  if (startsWith("\xEF\xBB\xBF")) json = json.subspan(3);

  simdjson::dom::element document;
  auto error = json.empty() ? simdjson::EMPTY : parser_.allocate(json.size(), kDeepest + 1);
  if (error == simdjson::SUCCESS) error = parser_.parse(json.data(), json.size()).get(document);
  if (error == simdjson::DEPTH_ERROR) refuse("it is nested past the limit of {} deep", kDeepest);
  if (error != simdjson::SUCCESS)
    refuse("it is cut short, damaged or not glTF: its JSON is invalid");
  root_ = {document, "document"};
  const std::string_view version = root_["asset"]["version"].text();
  if (version.empty()) refuse("it is not glTF: it states no version");
  if (!version.starts_with('2')) refuse("it is glTF {}, and only glTF 2 is read", version);
  buffers_ = root_["buffers"].list();
  views_ = root_["bufferViews"].list();
  accessors_ = root_["accessors"].list();
}

ByteSpan GltfDocument::stretch(const Member& view) {
  const std::uint32_t index = view["buffer"].indexBelow(buffers_.size());
  const std::string_view uri = buffers_[index]["uri"].text();
  if (!uri.empty() && !loadedBuffers_.contains(index)) {
    std::optional<Bytes> bytes = bytesOfDataUri(uri);
    if (!bytes) {
      const auto file = source_.find(percentDecoded(uri), source_.path());
      if (!file) {
        refuse("its data, \"{}\", is {}", uri,
               uri.find("://") == std::string_view::npos ? "missing"
                                                         : "a link, which is not followed");
      }
      auto read = ModelSource::bytesOf(*file);
      if (!read) refuse("its data cannot be read ({})", read.error().message);
      bytes = std::move(*read);
    }
    loadedBuffers_[index] = std::move(*bytes);
  }
  return partOf(uri.empty() ? binary_ : loadedBuffers_[index], view["byteOffset"].whole(0),
                view["byteLength"].whole(), "a view of its data");
}

// EXT_meshopt_compression. The library asserts what is checked here.
Bytes GltfDocument::unpacked(const Member& packing) {
  const ByteSpan packed = stretch(packing);
  const std::size_t count = packing["count"].whole();
  const std::size_t stride = packing["byteStride"].whole();
  const std::string_view mode = packing["mode"].text();
  const std::string_view filter = packing["filter"].text();
  const bool vertices = mode == "ATTRIBUTES";
  if (!(vertices ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4) ||
      (mode == "TRIANGLES" && count % 3 != 0) || (filter == "QUATERNION" && stride != 8) ||
      (filter == "OCTAHEDRAL" && stride != 4 && stride != 8)) {
    refuse("its compressed data has an impossible size");
  }
  source_.spend(count, stride);
  Bytes bytes(count * stride);
  const auto decode = vertices ? meshopt_decodeVertexBuffer
                      : mode == "TRIANGLES"
                          ? decltype(&meshopt_decodeVertexBuffer){meshopt_decodeIndexBuffer}
                          : decltype(&meshopt_decodeVertexBuffer){meshopt_decodeIndexSequence};
  if (decode(bytes.data(), count, stride, packed.data(), packed.size()) != 0) {
    refuse("its compressed data is damaged");
  }
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL" && vertices) meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

ByteSpan GltfDocument::view(const Member& index) {
  const Member& view = index.among(views_);
  const Member packing = view.extension("EXT_meshopt_compression");
  if (!packing) return stretch(view);
  Bytes& bytes = unpackedViews_[index.whole()];
  if (bytes.empty()) bytes = unpacked(packing);
  return bytes;
}

template <class Reserve, class Take>
void GltfDocument::read(const Member& accessor, const Reserve& reserve, const Take& take) {
  const std::size_t count = accessor["count"].whole();
  const std::size_t components = componentsOf(accessor);
  const ComponentType type = componentTypeOf(accessor);
  const bool normalised = accessor["normalized"].flag();
  const std::size_t size = components * type.bytes;
  const auto elementsOf = [&](const Member& holder, std::size_t length, std::size_t each) {
    const std::size_t stated = holder["bufferView"].among(views_)["byteStride"].whole(0);
    const std::size_t stride = stated == 0 ? each : stated;
    const ByteSpan bytes = partOf(view(holder["bufferView"]), holder["byteOffset"].whole(0),
                                  length == 0 ? 0 : (length - 1) * stride + each, "an accessor");
    return [=](std::size_t index) { return bytes.data() + index * stride; };
  };
  const auto takeAll = [&](std::size_t element, const std::uint8_t* bytes) {
    for (std::size_t i = 0; i < components; ++i) {
      const double value = bytes == nullptr ? 0 : type.read(bytes + i * type.bytes);
      if (!std::isfinite(value)) refuse("its data holds a number that is NaN or infinite");
      take(element, i, normalised ? std::max(value / type.greatest, -1.0) : value);
    }
  };
  if (accessor["bufferView"]) {
    const auto at = elementsOf(accessor, count, size);
    reserve(count, components);
    for (std::size_t element = 0; element < count; ++element) takeAll(element, at(element));
  } else {
    reserve(count, components);
    for (std::size_t element = 0; element < count; ++element) takeAll(element, nullptr);
  }
  if (const Member sparse = accessor["sparse"]) {
    const std::size_t changes = sparse["count"].whole();
    const ComponentType indexType = componentTypeOf(sparse["indices"]);
    const auto indexAt = elementsOf(sparse["indices"], changes, indexType.bytes);
    const auto valueAt = elementsOf(sparse["values"], changes, size);
    for (std::size_t change = 0; change < changes; ++change) {
      const double element = indexType.read(indexAt(change));
      if (!(element >= 0 && element < static_cast<double>(count))) {
        refuse("a sparse accessor changes element {}, of only {}", element, count);
      }
      takeAll(static_cast<std::size_t>(element), valueAt(change));
    }
  }
}

std::vector<glm::vec4> GltfDocument::vectors(const Member& index, const draco::Mesh* packed,
                                             const Member& attribute) {
  const Member& accessor = index.among(accessors_);
  std::vector<glm::vec4> values;
  if (packed != nullptr && attribute) {
    values = attributeOf(*packed, attribute.whole());
    const double greatest = accessor["normalized"].flag() ? componentTypeOf(accessor).greatest : 1;
    const int components = std::min(static_cast<int>(componentsOf(accessor)), 4);
    for (glm::vec4& value : values) {
      for (int i = 0; i < components; ++i) {
        value[i] /= static_cast<float>(greatest);
        if (!std::isfinite(value[i])) refuse("a Draco mesh holds a number that is NaN or infinite");
      }
    }
    return values;
  }
  read(
      accessor,
      [&](std::size_t count, std::size_t components) {
        if (components > 4) refuse("an accessor holds matrices in place of vectors");
        source_.spend(count, sizeof(glm::vec4));
        values.assign(count, {0, 0, 0, 1});
      },
      [&](std::size_t element, std::size_t i, double value) {
        values[element][static_cast<int>(i)] = static_cast<float>(value);
      });
  return values;
}

std::vector<glm::mat4> GltfDocument::matrices(const Member& index) {
  std::vector<glm::mat4> values;
  read(
      index.among(accessors_),
      [&](std::size_t count, std::size_t components) {
        if (components != 16) refuse("a skin's accessor holds no matrices");
        source_.spend(count, sizeof(glm::mat4));
        values.resize(count);
      },
      [&](std::size_t element, std::size_t i, double value) {
        values[element][static_cast<int>(i / 4)][static_cast<int>(i % 4)] =
            static_cast<float>(value);
      });
  return values;
}

std::vector<std::uint32_t> GltfDocument::indices(const Member& index) {
  std::vector<std::uint32_t> values;
  read(
      index.among(accessors_),
      [&](std::size_t count, std::size_t components) {
        if (components != 1) refuse("a mesh's indices are not single numbers");
        source_.spend(count, sizeof(std::uint32_t));
        values.resize(count);
      },
      [&](std::size_t element, std::size_t, double value) {
        if (value < 0 || value > UINT32_MAX) refuse("a mesh has the index {}", value);
        values[element] = static_cast<std::uint32_t>(value);
      });
  return values;
}

}  // namespace tellurion::models
