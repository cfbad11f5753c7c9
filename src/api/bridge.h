// Between the public types and the engine's, many of which have the same names. In tellurion::impl
// a bare name is the engine's; in tellurion::api it is the public one.
#pragma once

#include "base/result.h"
#include "engine/open_scene.h"
#include "tellurion/world.h"

namespace tellurion::impl {

struct OpenWorld {
  std::vector<std::string> inputs;
  InputOptions options;
  OpenedScene opened;
  WarningSink warn;
};

struct Access {
  template <class Handle>
  static auto& stateOf(const Handle& handle) {
    return handle.state_;
  }
  template <class Handle, class State>
  static Handle make(State state) {
    return Handle(std::move(state));
  }
};

[[noreturn]] void raise(const Error& error);

template <class... Args>
[[noreturn]] void misuse(fmt::format_string<Args...> format, Args&&... args) {
  raise(fail(ErrorKind::kUsage, format, std::forward<Args>(args)...).value());
}

template <class T>
T orThrow(Result<T> result) {
  if (!result) raise(result.error());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// These refuse what is out of range or not a number.
LatLon in(api::LatLon place);
scene::Position in(const api::Position& position);
Ecef in(const api::Ecef& point);
Ray in(const api::Ray& ray);
glm::dvec3 unitOf(const api::Ecef& direction);

api::LatLon out(LatLon place);
api::Ecef out(const Ecef& point);
api::Position out(const Geodetic& position);
api::Raster<api::Rgba> out(const Image& image);

}  // namespace tellurion::impl
