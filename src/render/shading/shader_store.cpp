#include "render/shading/shader_store.h"

#include "render/models/model_store.h"

namespace tellurion {
namespace {

// It starts again each hour, so that a float holds it to a quarter of a millisecond.
float timeOf(const Picture& picture) {
  constexpr double kPeriod = 3600;
  const scene::Time epoch = picture.scene ? picture.scene->settings.epoch : scene::Time();
  const double seconds = scene::Seconds(picture.time - epoch).count();
  return static_cast<float>(seconds - kPeriod * std::floor(seconds / kPeriod));
}

}  // namespace

void StoredShader::use(gpu::CommandList& commands, const gpu::Pipeline& pipeline) {
  if (!set) set = pipeline.describe(commands, resources);
  pipeline.use(commands, *set);
}

ShaderStore::ShaderStore(const gpu::Device& device, ShaderKind kind)
    : device_(device),
      kind_(kind),
      sampler_(gpu::makeSampler(device, {.filter = vk::Filter::eLinear,
                                         .mips = vk::SamplerMipmapMode::eLinear,
                                         .repeats = true})) {}

void ShaderStore::prepare(const SceneFrame& frame) {
  const Shading* shading = frame.picture.shading.get();
  const glm::vec2 size(frame.snapshot.view().whole().size);
  stored_.resize(shading ? shading->shaders.size() : 0);
  for (std::size_t index = 0; index < stored_.size(); ++index) {
    const UserShader& shader = shading->shaders[index];
    if (shader.kind() != kind_) continue;
    std::shared_ptr<Code>& code = codes_[shader.program().get()];
    if (!code) code = std::make_shared<Code>(Code{shader.program()});
    frame.commands.keepUntilDone(code);

    const std::array<float, ShaderProgram::kFrameNumbers> ofFrame{
        timeOf(frame.picture), static_cast<float>(frame.picture.pixelRatio), size.x, size.y};
    numbers_.assign(ofFrame.begin(), ofFrame.end());
    numbers_.insert(numbers_.end(), shader.numbers().begin(), shader.numbers().end());
    StoredShader& stored = stored_[index];
    stored = {&shader,
              &code->pipelines,
              {{"userNumbers", frame.commands.stage(std::as_bytes(std::span(numbers_)))}}};
    for (std::uint32_t i = 0; i < shader.pictures().size(); ++i) {
      stored.resources.push_back(
          {ShaderProgram::resourceOfPicture(i), describe(frame.commands, shader.pictures()[i])});
    }
  }
  // What no list of commands still holds was in none of the last frames.
  const auto unused = [](const auto& entry) { return entry.second.use_count() == 1; };
  std::erase_if(codes_, unused);
  std::erase_if(pictures_, unused);
}

vk::DescriptorImageInfo ShaderStore::describe(
    gpu::CommandList& commands, const std::shared_ptr<const assets::Texture>& picture) {
  std::shared_ptr<Uploaded>& uploaded = pictures_[picture.get()];
  if (!uploaded) {
    const assets::Texture white = plainTexture({255, 255, 255, 255});
    uploaded = std::make_shared<Uploaded>(
        Uploaded{picture, uploadTexture(device_, commands, picture ? *picture : white)});
  }
  commands.keepUntilDone(uploaded);
  return {*sampler_, uploaded->texture.ref().view, vk::ImageLayout::eGeneral};
}

}  // namespace tellurion
