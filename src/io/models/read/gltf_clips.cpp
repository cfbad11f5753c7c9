#include "io/models/read/gltf_clips.h"

#include <algorithm>

namespace tellurion::models {
namespace {

using Curve = assets::Clip::Curve;

glm::vec4 hermite(const glm::vec4& from, const glm::vec4& leaving, const glm::vec4& to,
                  const glm::vec4& arriving, float t) {
  return glm::mix(from, to, t * t * (3 - 2 * t)) + t * (1 - t) * (leaving * (1 - t) - arriving * t);
}

// A step is two keys at one time.
Curve stepped(const Curve& keys) {
  Curve curve{keys.part, keys.drives};
  for (std::size_t key = 0; key < keys.seconds.size(); ++key) {
    curve.seconds.insert(curve.seconds.end(), 2, keys.seconds[key]);
    curve.values.insert(curve.values.end(),
                        {keys.values[key == 0 ? 0 : key - 1], keys.values[key]});
  }
  return curve;
}

// Each key has a tangent before its value and one after. Chords miss a span's ease by 3 / (4 n²) of
// its travel: under a thousandth for the 32 of a long span.
Curve sampled(const Curve& keys, ModelSource& source) {
  Curve curve{keys.part, keys.drives, {keys.seconds[0]}, {keys.values[1]}};
  for (std::size_t key = 1; key < keys.seconds.size(); ++key) {
    const float span = keys.seconds[key] - keys.seconds[key - 1];
    const int chords = static_cast<int>(std::clamp(span * 120, 2.0F, 32.0F));
    source.spend(chords, sizeof(glm::vec4));
    const glm::vec4* from = &keys.values[3 * key - 2];
    for (int chord = 1; chord <= chords; ++chord) {
      const float share = static_cast<float>(chord) / static_cast<float>(chords);
      curve.seconds.push_back(std::min(keys.seconds[key - 1] + share * span, keys.seconds[key]));
      curve.values.push_back(hermite(from[0], from[1] * span, from[3], from[2] * span, share));
    }
  }
  return curve;
}

Curve curveOf(Curve curve, const Member& sampler, GltfDocument& document) {
  for (const glm::vec4& time : document.vectors(sampler["input"])) curve.seconds.push_back(time.x);
  curve.values = document.vectors(sampler["output"]);
  const std::string_view interpolation = sampler["interpolation"].text();
  const bool cubic = interpolation == "CUBICSPLINE";
  if (curve.seconds.empty() || curve.values.size() != curve.seconds.size() * (cubic ? 3 : 1)) {
    refuse("an animation has {} values for {} times", curve.values.size(), curve.seconds.size());
  }
  if (!std::ranges::is_sorted(curve.seconds)) refuse("an animation's times run backwards");
  if (cubic) curve = sampled(curve, document.source());
  if (interpolation == "STEP") curve = stepped(curve);
  for (glm::vec4& value : curve.values) {
    if (curve.drives == Curve::Drives::kRotation) {
      value = glm::length(value) > 0 ? glm::normalize(value) : glm::vec4(0, 0, 0, 1);
    }
    if (!(glm::length(value) < 1e15F)) refuse("an animation holds a number that is too large");
  }
  return curve;
}

}  // namespace

std::vector<assets::Clip> clipsOf(GltfDocument& document, std::span<const int> partOfNode) {
  std::vector<assets::Clip> clips;
  for (const Member& animation : document.root()["animations"].list()) {
    assets::Clip clip{.name = std::string(animation["name"].text())};
    if (clip.name.empty()) clip.name = std::to_string(clips.size() + 1);
    const std::vector<Member> samplers = animation["samplers"].list();
    for (const Member& channel : animation["channels"].list()) {
      const Member target = channel["target"];
      const std::string_view path = target["path"].text();
      if (path != "translation" && path != "rotation" && path != "scale") {
        document.source().warn(
            "its morph targets and materials are not animated. Move its nodes or joints instead.");
        continue;
      }
      const int part =
          target["node"] ? partOfNode[target["node"].indexBelow(partOfNode.size())] : -1;
      if (part < 0) continue;
      using enum Curve::Drives;
      const auto drives = path == "rotation" ? kRotation : path == "scale" ? kScale : kTranslation;
      clip.curves.push_back(curveOf({static_cast<std::uint32_t>(part), drives},
                                    channel["sampler"].among(samplers), document));
      clip.seconds = std::max<double>(clip.seconds, clip.curves.back().seconds.back());
    }
    if (!clip.curves.empty()) clips.push_back(std::move(clip));
  }
  return clips;
}

}  // namespace tellurion::models
