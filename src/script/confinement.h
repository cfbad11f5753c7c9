#pragma once

#include <set>

#include "scene/command.h"
#include "script/host.h"

namespace tellurion::script {

// Decides what a script may put into a scene, since the scene itself reaches files, the network and
// shaders. What is refused throws a ScriptFault. With trust, nothing is.
class Confinement {
 public:
  Confinement(const Host& host, std::shared_ptr<const scene::Scene> scene)
      : trusted_(host.trusted), folder_(host.folder), scene_(std::move(scene)) {}

  // `what` follows "cannot".
  void requireTrust(std::string_view what) const;

  // Makes the paths of its files whole. Without trust they must be ones that the scene came with.
  void admit(scene::Item& item);
  void admit(const scene::Layer& layer) const;  // For any change to it.
  void admit(scene::Settings& settings, scene::PropertySet properties);

  // In bytes of JSON, which may be negative.
  void grow(std::ptrdiff_t bytes);
  std::size_t mostValuesInATable() const;

 private:
  std::string admitted(const std::string& field, const std::string& value);

  bool trusted_;
  std::filesystem::path folder_;
  std::shared_ptr<const scene::Scene> scene_;
  std::optional<std::map<std::string, std::set<std::string>>> known_;  // By the field's path.
  std::ptrdiff_t grown_ = 0;
};

}  // namespace tellurion::script
