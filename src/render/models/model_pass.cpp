#include "render/models/model_pass.h"

#include "render/models/model_params.h"
#include "render/shadows/shadow_pass.h"
#include "shaders/model.vert.h"
#include "shaders/model_clear.frag.h"
#include "shaders/model_depth.frag.h"
#include "shaders/model_glow.frag.h"
#include "shaders/model_plain.frag.h"
#include "shaders/model_surface.frag.h"

namespace tellurion {
namespace {

using assets::Material;
using assets::ModelVertex;

// Each shader's kSkinned, kColourMap, kOtherMaps and kMasked.
std::array<vk::Bool32, 4> optionsOf(const assets::Piece& piece, const Material& material,
                                    Material::Alpha alpha, bool depthOnly) {
  const bool masked = alpha == Material::Alpha::kMasked;
  const bool others =
      material.emissionMap || material.metalRoughMap || material.occlusionMap || material.normalMap;
  return {piece.skin >= 0, material.colourMap && (masked || !depthOnly), others && !depthOnly,
          masked};
}

glsl::PieceParams paramsOf(const assets::Model& model, const assets::Piece& piece,
                           const Material& material) {
  glm::vec4 colour = material.colour;
  if (material.alpha == Material::Alpha::kOpaque) colour.a = 1;
  return {colour,
          material.emission,
          material.cutoff,
          material.metallic,
          material.roughness,
          material.normalScale,
          material.unlit ? 1.0F : 0.0F,
          static_cast<int>(assets::poseIndexOf(model, piece))};
}

gpu::PipelineSpec modelSpec(std::span<const std::uint32_t> fragment) {
  using enum vk::Format;
  return {.vertex = kModelVert,
          .fragment = fragment,
          .blocks = {glsl::FrameParams::layout(), glsl::PieceParams::layout()},
          .attributes = {{"position", eR32G32B32Sfloat, offsetof(ModelVertex, position)},
                         {"normal", eR32G32B32Sfloat, offsetof(ModelVertex, normal)},
                         {"uv", eR32G32Sfloat, offsetof(ModelVertex, uv)},
                         {"colour", eR8G8B8A8Unorm, offsetof(ModelVertex, colour)},
                         {"joints", eR16G16B16A16Uint, offsetof(ModelVertex, joints)},
                         {"weights", eR16G16B16A16Unorm, offsetof(ModelVertex, weights)}},
          .vertexBytes = sizeof(ModelVertex),
          .options = {"kSkinned", "kColourMap", "kOtherMaps", "kMasked"}};
}

// Just enough to win over a surface in the same plane.
void drawNearer(vk::PipelineRasterizationStateCreateInfo& raster) {
  raster.depthBiasEnable = VK_TRUE;
  raster.depthBiasConstantFactor = 256;
  raster.depthBiasSlopeFactor = 1;
}

}  // namespace

void ModelPass::prepare(const SceneFrame& frame) {
  stage_ = frame.picture.stage.get();
  aimedAt_.reset();
  if (stage_ && (stage_->models.empty() || frame.snapshot.view().mercator)) stage_ = nullptr;
  if (!stage_ && !store_) return;
  if (!store_) store_.emplace(device_);
  if (!stage_) return store_->update(frame.commands, {}, frame.quality);

  store_->update(frame.commands, stage_->models, frame.quality);
  materials_.prepare(frame, *stage_);
  poses_ = stage_->poses;
  for (std::uint32_t i = 0; i < stage_->models.size(); ++i) {
    const assets::Model& model = *stage_->models[i];
    StoredModel& stored = (*store_)[&model];
    stored.index = i;
    stored.restPose = gpu::countOf(poses_);
    poses_.insert(poses_.end(), model.restPose.begin(), model.restPose.end());
  }
  if (poses_.empty()) poses_.emplace_back();
  stagedPoses_ = frame.commands.stage(std::as_bytes(std::span(poses_)));
}

void ModelPass::aim(Aim& aim, gpu::CommandList& commands, const ModelView& view) {
  aim.list.gather(*stage_, *store_, view, materials_.shading());
  const std::vector<ModelInstance>& instances = aim.list.instances();
  if (!instances.empty()) aim.instances = commands.stage(std::as_bytes(std::span(instances)));
}

void ModelPass::aimAt(const SceneFrame& frame) {
  if (empty()) return;
  const View& view = frame.snapshot.view();
  if (std::exchange(aimedAt_, view) == view) return;
  const glsl::FrameParams params = frameParams(frame.snapshot, frame.picture);
  const double pixel = view.pixelMetres(1);
  aim(camera_, frame.commands,
      {view.eye, glm::dmat4(params.clipFromView) * glm::dmat4(params.viewFromEcef),
       view.orthographic ? pixel : 0, view.orthographic ? 0 : pixel});
  camera_.uniforms = frame.uniforms;
}

void ModelPass::drawPlain(const SceneFrame& frame) {
  const std::array<vk::Bool32, 2> own{frame.isHdr(), frame.picture.light != Light::kFlat};
  draw(frame.commands, camera_, Manner::kPlain, Order::kOpaque, own);
  draw(frame.commands, camera_, Manner::kPlain, Order::kDecal, own);
}

void ModelPass::drawPlainClear(const SceneFrame& frame) {
  const std::array<vk::Bool32, 2> own{frame.isHdr(), frame.picture.light != Light::kFlat};
  draw(frame.commands, camera_, Manner::kPlain, Order::kClear, own);
}

void ModelPass::drawSurfaces(const SceneFrame& frame) {
  draw(frame.commands, camera_, Manner::kSurface, Order::kOpaque);
  draw(frame.commands, camera_, Manner::kSurface, Order::kDecal);
}

void ModelPass::drawGlow(const SceneFrame& frame) {
  draw(frame.commands, camera_, Manner::kGlow, Order::kOpaque);
  draw(frame.commands, camera_, Manner::kGlow, Order::kDecal);
}

void ModelPass::drawClear(const SceneFrame& frame) {
  draw(frame.commands, camera_, Manner::kClear, Order::kClear);
}

void ModelPass::drawCasters(gpu::CommandList& commands, const ModelView& view) {
  if (empty()) return;
  aim(light_, commands, view);
  const glsl::FrameParams params{.viewFromEcef = glm::mat4(1), .clipFromView = view.clipFromEye};
  light_.uniforms = commands.stage(std::as_bytes(std::span(&params, 1)));
  draw(commands, light_, Manner::kDepth, Order::kOpaque);
}

gpu::Pipeline& ModelPass::pipelineFor(Manner manner, Order order, Faces faces,
                                      const StoredShader* user) {
  StoredShader::Pipelines& pipelines = user ? *user->pipelines : pipelines_;
  const int key =
      static_cast<int>(manner) << 16 | static_cast<int>(order) << 8 | static_cast<int>(faces);
  if (const auto made = pipelines.find(key); made != pipelines.end()) return made->second;
  const std::array<std::span<const std::uint32_t>, 5> fragments{
      kModelPlainFrag, kModelSurfaceFrag, kModelGlowFrag, kModelClearFrag, kModelDepthFrag};
  gpu::PipelineSpec spec = modelSpec(fragments.at(static_cast<std::size_t>(manner)));
  if (user) {
    spec.vertex = user->shader->program()->vertex;
    spec.fragment = user->shader->program()->fragments.at(static_cast<std::size_t>(manner));
  }
  if (manner <= Manner::kGlow) spec.options.emplace_back("kBlended");
  if (manner == Manner::kPlain) spec.options.insert(spec.options.end(), {"kHdrTarget", "kHazy"});
  const bool solid = order == Order::kOpaque && manner != Manner::kGlow;
  spec.depth = solid ? gpu::Depth::kNearest : gpu::Depth::kTest;
  spec.blend = solid                        ? gpu::Blend::kNone
               : manner == Manner::kSurface ? gpu::Blend::kStraight
                                            : gpu::Blend::kPremultiplied;
  spec.adjust = [=](const gpu::FixedState& state) {
    state.raster.cullMode =
        faces >= Faces::kBoth ? vk::CullModeFlagBits::eNone : vk::CullModeFlagBits::eBack;
    if (faces == Faces::kMirroredFront || faces == Faces::kMirroredBoth) {
      state.raster.frontFace = vk::FrontFace::eClockwise;
    }
    if (manner == Manner::kDepth) adjustForCasting(state);
    if (order == Order::kDecal) drawNearer(state.raster);
    if (order == Order::kDecal && manner == Manner::kSurface) {
      state.blend[0].colorWriteMask &= ~vk::ColorComponentFlagBits::eA;
      state.blend[1].colorWriteMask = {};
    }
  };
  return pipelines.try_emplace(key, device_, std::move(spec)).first->second;
}

void ModelPass::draw(gpu::CommandList& commands, const Aim& aim, Manner manner, Order order,
                     std::span<const vk::Bool32> own) {
  if (empty()) return;
  std::optional<std::tuple<Faces, std::array<vk::Bool32, 4>, StoredShader*>> bound;
  std::optional<gpu::Pipeline::Set> common;
  gpu::Pipeline* pipeline = nullptr;
  const StoredModel* buffers = nullptr;
  std::vector<vk::Bool32> options;
  for (const ModelList::Draw& draw : aim.list.draws(order)) {
    const assets::Model& model = *draw.stored->model;
    const assets::Piece& piece = model.pieces[draw.piece];
    const std::uint32_t materialIndex = model.meshes[piece.mesh].material;
    const Material& material = model.materials[materialIndex];
    StoredShader* user = draw.material < 0 ? nullptr : &materials_[draw.material];
    const bool emits = material.emission != glm::vec3(0) || material.unlit ||
                       (user && user->shader->program()->emits);
    if (manner == Manner::kGlow && !emits) continue;

    const bool depthOnly = manner == Manner::kDepth;
    const auto alpha = user ? user->shader->alpha().value_or(material.alpha) : material.alpha;
    if (depthOnly && alpha != Material::Alpha::kMasked) user = nullptr;
    const auto faces =
        depthOnly ? Faces::kBoth : Faces((material.doubleSided ? 2 : 0) + (draw.mirrored ? 1 : 0));
    if (const std::tuple wanted(faces, optionsOf(piece, material, alpha, depthOnly), user);
        bound != wanted) {
      bound = wanted;
      options.assign(std::get<1>(wanted).begin(), std::get<1>(wanted).end());
      if (manner <= Manner::kGlow) options.push_back(order != Order::kOpaque);
      options.insert(options.end(), own.begin(), own.end());
      pipeline = &pipelineFor(manner, order, faces, user);
      pipeline->bind(commands, options);
      if (!common) {
        common = pipeline->describe(
            commands,
            {{"frame", aim.uniforms}, {"instances", aim.instances}, {"poses", stagedPoses_}});
      }
      pipeline->use(commands, *common);
      if (user) user->use(commands, *pipeline);
    }
    if (std::exchange(buffers, draw.stored) != draw.stored) {
      commands->bindVertexBuffers(0, buffers->vertices.handle(), vk::DeviceSize{0});
      commands->bindIndexBuffer(buffers->indices.handle(), 0, vk::IndexType::eUint32);
    }
    pipeline->use(commands, {1, buffers->maps[materialIndex]});
    pipeline->push(commands, paramsOf(model, piece, material));
    const StoredModel::Mesh& mesh = buffers->meshes[piece.mesh];
    const StoredModel::Level& level = mesh.levels[draw.level];
    commands->drawIndexed(level.indices, draw.instances, level.firstIndex,
                          static_cast<std::int32_t>(mesh.firstVertex), draw.firstInstance);
  }
}

}  // namespace tellurion
