#pragma once

#include <memory>

namespace tellurion {

template <auto Release>
struct Releaser {
  template <class Handle>
  void operator()(Handle* handle) const {
    Release(handle);
  }
};

// A handle of a C library.
template <class Handle, auto Release>
using OwnedHandle = std::unique_ptr<Handle, Releaser<Release>>;

}  // namespace tellurion
