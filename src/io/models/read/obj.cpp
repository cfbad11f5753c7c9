#include <glm/gtc/color_space.hpp>

#include <set>
#include <unordered_map>

#include "io/models/obj_axes.h"
#include "io/models/read/obj_lines.h"
#include "io/models/read/readers.h"
#include "render/solids/ear_clipping.h"

namespace tellurion::models {
namespace {

using assets::ModelVertex;

// A model is a survey if it lies further from its origin than this, and than so many of its sizes.
constexpr double kFarFromOrigin = 10'000, kSurveySizes = 20;

class ObjReader {
 public:
  ObjReader(const Bytes& file, ModelSource& source, MapMaker& maps)
      : lines_(file), source_(source), maps_(maps) {}

  assets::Model read() && {
    model_.parts.push_back({.rest = {.rotation = kFromYUp}});
    while (lines_.next()) readStatement();
    smoothNormals();
    settleOrigin();
    placeParts();
    for (const auto& [name, number] : materialNumbers_) {
      const auto found = library_.find(name);
      if (found == library_.end() && !name.empty() && !lacksLibrary_) {
        source_.warn(fmt::format("no MTL file has its material \"{}\", so that is grey.", name));
      }
      used_.resize(materialNumbers_.size(),
                   {{.colour = {0.6F, 0.6F, 0.6F, 1}, .doubleSided = true}});
      if (found != library_.end()) used_[number] = found->second;
    }
    for (assets::Mesh& mesh : model_.meshes) {
      const ObjMaterial& used = used_[mesh.material];
      for (ModelVertex& vertex : mesh.vertices) {
        vertex.uv = vertex.uv * used.scale + used.offset;
        vertex.uv.y = 1 - vertex.uv.y;
      }
    }
    for (const ObjMaterial& used : used_) model_.materials.push_back(used.material);
    return std::move(model_);
  }

 private:
  // A corner without a normal, in a smoothing group.
  struct Smoothed {
    std::size_t mesh, vertex;
    std::uint64_t key;
  };

  void readStatement() {
    if (lines_.rest().starts_with('#') && positions_.empty() && saysZIsUp(lines_.rest())) {
      model_.parts[0].rest = {};
    }
    const std::string_view key = lines_.word();
    if (key == "v") {
      const glm::dvec3 position = numbers(3);
      if (positions_.empty() && glm::length(position) > kFarFromOrigin) origin_ = position;
      positions_.emplace_back(position - origin_);
      const auto red = lines_.number();
      glm::u8vec3 colour(255);
      if (red && ObjLines::numberOf(lines_.peek())) {
        glm::vec3 stated(*red, glm::vec2(numbers(2)));
        if (std::max({stated.r, stated.g, stated.b}) > 1.001F) stated /= 255;
        colour = glm::convertSRGBToLinear(glm::clamp(stated, 0.0F, 1.0F)) * 255.0F + 0.5F;
        coloured_ = true;
      }
      colours_.push_back({colour.r, colour.g, colour.b, 255});
    } else if (key == "vt") {
      glm::vec2& uv = uvs_.emplace_back(0);
      if (isUndefined()) return;
      uv.x = static_cast<float>(numbers(1).x);
      if (!lines_.peek().empty()) uv.y = static_cast<float>(numbers(1).x);
    } else if (key == "vn") {
      normals_.emplace_back(isUndefined() ? glm::dvec3(0) : numbers(3));
    } else if (key == "f") {
      readFace();
    } else if (key == "s") {
      const std::string_view group = lines_.word();
      group_ = group == "on" ? 1 : numberIn<std::uint32_t>(group).value_or(0);
    } else if (key == "o" || key == "g" || key == "usemtl") {
      (key == "usemtl" ? material_ : part_) = lines_.rest();
      mesh_.reset();
    } else if (key == "mtllib") {
      readLibraries();
    } else if (key == "l" || key == "p" || key == "surf" || key == "curv") {
      source_.warn("its points, lines and curves are left out. Export them as faces.");
    }
  }

  // Exporters write "nan" or "-1.#IND" for the normal or the texture's place at a sliver.
  bool isUndefined() const {
    const std::string_view words = lines_.rest().substr(0, lines_.rest().find(" #"));
    return words.find_first_of("nN#") != std::string_view::npos;
  }

  glm::dvec3 numbers(int count) {
    glm::dvec3 values(0);
    for (int i = 0; i < count; ++i) {
      const auto value = lines_.number();
      if (!value || std::abs(*value) > 1e15) {
        refuse("line {} is cut short, or holds something other than a finite number",
               lines_.lineNumber());
      }
      values[i] = *value;
    }
    return values;
  }

  // One name with spaces, or else several.
  void readLibraries() {
    const auto read = [&](std::string_view name) {
      const auto file = source_.find(std::string(name), source_.path());
      if (file && !libraries_.insert(*file).second) return true;
      const auto bytes = file ? ModelSource::bytesOf(*file) : Bytes();
      if (file && bytes) readMtl(*file, *bytes, maps_, library_);
      if (!bytes) source_.warn(bytes.error().message);
      return file && bytes;
    };
    const std::string whole(lines_.rest());
    bool found = read(whole);
    if (!found && whole != lines_.peek()) {
      while (!lines_.peek().empty()) found |= read(lines_.word());
    }
    // The two files are often renamed together.
    if (found || read(source_.path().stem().string() + ".mtl")) return;
    lacksLibrary_ = true;
    source_.warn(fmt::format(
        "its materials, \"{}\", are missing, so it is grey. Put that file beside it.", whole));
  }

  std::size_t indexIn(std::string_view text, std::size_t count) const {
    const std::int64_t stated = numberIn<std::int64_t>(text).value_or(0);
    const std::int64_t index = stated < 0 ? stated + static_cast<std::int64_t>(count) : stated - 1;
    if (index < 0 || index >= static_cast<std::int64_t>(count)) {
      refuse("line {} has the index \"{}\", of only {}", lines_.lineNumber(), text.substr(0, 20),
             count);
    }
    return index;
  }

  std::size_t currentMesh() {
    if (mesh_) return *mesh_;
    const auto [part, isNewPart] = partNumbers_.try_emplace(part_, model_.parts.size());
    if (isNewPart) model_.parts.push_back({.name = part_, .parent = 0});
    const auto material =
        materialNumbers_.try_emplace(material_, materialNumbers_.size()).first->second;
    const auto [mesh, isNew] =
        meshNumbers_.try_emplace({part->second, material}, model_.meshes.size());
    if (isNew) {
      model_.meshes.push_back({.levels = {{}}, .material = material});
      model_.pieces.push_back({mesh->second, part->second});
    }
    return mesh_.emplace(mesh->second);
  }

  void readFace() {
    const std::size_t number = currentMesh();
    assets::Mesh& mesh = model_.meshes[number];
    const std::size_t first = mesh.vertices.size();
    const std::size_t firstSmoothed = smoothed_.size();
    for (std::string_view corner = lines_.word(); !corner.empty(); corner = lines_.word()) {
      const auto field = [&] {
        const std::string_view text = corner.substr(0, corner.find('/'));
        corner.remove_prefix(std::min(text.size() + 1, corner.size()));
        return text;
      };
      const std::size_t position = indexIn(field(), positions_.size());
      ModelVertex vertex{
          .position = positions_[position], .normal = {}, .colour = colours_[position]};
      if (const auto uv = field(); !uv.empty() && !uvs_.empty())
        vertex.uv = uvs_[indexIn(uv, uvs_.size())];
      if (const auto normal = field(); !normal.empty() && !normals_.empty()) {
        vertex.normal = normals_[indexIn(normal, normals_.size())];
      } else if (group_ != 0) {
        smoothed_.push_back({number, mesh.vertices.size(), std::uint64_t{group_} << 32 | position});
      }
      source_.spend(1, sizeof vertex);
      mesh.vertices.push_back(vertex);
    }
    const std::span corners = std::span(mesh.vertices).subspan(first);
    if (corners.size() < 3)
      refuse("line {} is cut short: a face needs three corners", lines_.lineNumber());
    glm::dvec3 facing(0);
    for (std::size_t i = 2; i < corners.size(); ++i) {
      facing += glm::cross(glm::dvec3(corners[i - 1].position - corners[0].position),
                           glm::dvec3(corners[i].position - corners[0].position));
    }
    for (std::size_t i = firstSmoothed; i < smoothed_.size(); ++i)
      sums_[smoothed_[i].key] += facing;
    for (ModelVertex& corner : corners) {
      if (corner.normal == glm::vec3(0)) corner.normal = facing;
    }
    cut(corners, facing, static_cast<std::uint32_t>(first), mesh.levels[0].indices);
  }

  static void cut(std::span<const ModelVertex> corners, const glm::dvec3& facing,
                  std::uint32_t first, std::vector<std::uint32_t>& indices) {
    const auto count = static_cast<std::uint32_t>(corners.size());
    const auto facesAlike = [&](const Triangle& t) {
      const glm::vec3& from = corners[t[0]].position;
      return glm::dot(glm::cross(glm::dvec3(corners[t[1]].position - from),
                                 glm::dvec3(corners[t[2]].position - from)),
                      facing) >= 0;
    };
    bool fans = true;
    for (std::uint32_t i = 2; i < count; ++i) fans &= facesAlike({0, i - 1, i});
    if (fans) {
      for (std::uint32_t i = 2; i < count; ++i)
        indices.insert(indices.end(), {first, first + i - 1, first + i});
      return;
    }
    const glm::dvec3 size = glm::abs(facing);
    const int across = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    std::vector<glm::dvec2> points;
    for (const ModelVertex& corner : corners)
      points.emplace_back(corner.position[(across + 1) % 3], corner.position[(across + 2) % 3]);
    for (Triangle triangle : clipEars(points, {&count, 1})) {
      if (!facesAlike(triangle)) std::swap(triangle[1], triangle[2]);
      for (const std::uint32_t corner : triangle) indices.push_back(first + corner);
    }
  }

  void smoothNormals() {
    for (const Smoothed& corner : smoothed_)
      model_.meshes[corner.mesh].vertices[corner.vertex].normal = sums_[corner.key];
    // A scan's own colours are not dimmed by the grey of a missing material.
    if (coloured_) library_.try_emplace("", ObjMaterial{{.doubleSided = true}});
  }

  // A survey in map coordinates would stand thousands of kilometres from where it is put.
  void settleOrigin() {
    if (origin_ == glm::dvec3(0)) return;
    glm::dvec3 low(HUGE_VAL), high(-HUGE_VAL);
    for (const glm::vec3& position : positions_) {
      low = glm::min(low, glm::dvec3(position));
      high = glm::max(high, glm::dvec3(position));
    }
    glm::dvec3 shift = origin_;
    if (glm::length(origin_) > kSurveySizes * glm::distance(low, high)) {
      // No ground is as high as a northing is long.
      if (std::abs(origin_.y) > kFarFromOrigin && std::abs(origin_.z) < kFarFromOrigin)
        model_.parts[0].rest = {};
      const int up = model_.parts[0].rest.rotation == kFromYUp ? 1 : 2;
      glm::dvec3 foot = (low + high) / 2.0;
      foot[up] = low[up];
      shift = -foot;
      const glm::dvec3 stated = origin_ + foot;
      source_.warn(
          fmt::format("it lies far from its origin, as in map coordinates, so its point "
                      "{:.2f} {:.2f} {:.2f} is taken for that.",
                      stated.x, stated.y, stated.z));
    }
    for (assets::Mesh& mesh : model_.meshes) {
      for (ModelVertex& vertex : mesh.vertices)
        vertex.position = glm::dvec3(vertex.position) + shift;
    }
  }

  // A group has no origin of its own, so as a socket it is the middle of its box.
  void placeParts() {
    std::vector<glm::vec3> low(model_.parts.size(), glm::vec3(HUGE_VALF));
    std::vector<glm::vec3> high(model_.parts.size(), glm::vec3(-HUGE_VALF));
    for (const assets::Piece& piece : model_.pieces) {
      for (const ModelVertex& vertex : model_.meshes[piece.mesh].vertices) {
        low[piece.part] = glm::min(low[piece.part], vertex.position);
        high[piece.part] = glm::max(high[piece.part], vertex.position);
      }
    }
    for (assets::Piece& piece : model_.pieces) {
      model_.parts[piece.part].rest.translation = (low[piece.part] + high[piece.part]) / 2.0F;
      piece.part = 0;
    }
    std::erase_if(model_.pieces, [&](const assets::Piece& piece) {
      return model_.meshes[piece.mesh].levels[0].indices.empty();
    });
  }

  ObjLines lines_;
  ModelSource& source_;
  MapMaker& maps_;
  assets::Model model_;
  glm::dvec3 origin_{0};  // Of the positions, which as floats are exact only near it.
  std::vector<glm::vec3> positions_, normals_;
  std::vector<glm::vec2> uvs_;
  std::vector<Rgba> colours_;
  std::vector<Smoothed> smoothed_;
  std::unordered_map<std::uint64_t, glm::dvec3> sums_;
  std::set<std::filesystem::path> libraries_;
  std::map<std::string, ObjMaterial> library_;
  std::vector<ObjMaterial> used_;
  std::map<std::string, std::uint32_t> partNumbers_, materialNumbers_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> meshNumbers_;
  std::string part_, material_;
  std::optional<std::size_t> mesh_;
  std::uint32_t group_ = 0;
  bool coloured_ = false, lacksLibrary_ = false;
};

}  // namespace

assets::Model readObj(const Bytes& file, ModelSource& source, MapMaker& maps) {
  return ObjReader(file, source, maps).read();
}

}  // namespace tellurion::models
