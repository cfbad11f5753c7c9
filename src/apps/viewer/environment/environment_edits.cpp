#include "apps/viewer/environment/environment_edits.h"

#include <algorithm>

#include "scene/animation.h"
#include "scene/edits.h"

namespace tellurion::viewer {
namespace {

using scene::Settings;

void edit(Plan& plan, const QString& title, const std::function<void(Settings&)>& change) {
  plan.apply(editSettings(*plan.scene(),
                          [&](Settings& settings) {
                            settings.light = scene::Light::kSun;
                            change(settings);
                          }),
             title);
}

void addKey(Settings& settings, const scene::Field& field, scene::FieldValue value,
            scene::Time time) {
  // A whole number, such as the clouds' pattern, names a thing and has nothing in between.
  const scene::Easing easing = field.whole ? scene::Easing::kStep : scene::Easing::kLinear;
  settings.animation = withKeyframe(settings.animation, field.path,
                                    {time - settings.epoch, std::move(value), easing});
}

}  // namespace

scene::Environment environmentNow(const Plan& plan) {
  return environmentAt(plan.scene()->settings, plan.time());
}

void setEnvironment(Plan& plan, const scene::Environment& wanted, const QString& title) {
  const scene::Environment now = environmentNow(plan);
  edit(plan, title, [&](Settings& settings) {
    scene::Environment steady = settings.environment ? *settings.environment : scene::Environment();
    for (const scene::Field& field : scene::environmentFields()) {
      const auto value = *getField(wanted, field.path);
      if (value == *getField(now, field.path)) continue;
      if (value && findChannel(settings.animation, field.path)) {
        addKey(settings, field, *value, plan.time());
      } else {
        std::ignore = setField(steady, field.path, value);  // The controls keep to its limits.
        settings.animation = withoutChannel(settings.animation, field.path);
      }
    }
    if (settings.environment || steady != scene::Environment()) settings.environment = steady;
  });
}

void setKeyframe(Plan& plan) {
  const scene::Environment now = environmentNow(plan);
  edit(plan, "Set Keyframe", [&](Settings& settings) {
    for (const scene::Field& field : scene::environmentFields()) {
      if (const auto value = *getField(now, field.path))
        addKey(settings, field, *value, plan.time());
    }
  });
}

void removeKeyframe(Plan& plan) {
  edit(plan, "Remove Keyframe", [&](Settings& settings) {
    settings.animation = withoutKeyframesAt(settings.animation, plan.time() - settings.epoch);
  });
}

std::vector<scene::Time> keyframeTimes(const Settings& settings) {
  std::vector<scene::Time> times;
  if (!settings.animation) return times;
  for (const scene::Channel& channel : settings.animation->channels) {
    for (const scene::Keyframe& key : channel.keys) times.push_back(settings.epoch + key.at);
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

}  // namespace tellurion::viewer
