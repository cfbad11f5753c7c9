#pragma once

#include "base/installation.h"
#include "base/system.h"

namespace tellurion {

// A function that a plug-in exports as a pointer. By default the plug-in is GDAL's.
template <class Function>
Result<Function*> fromPlugin(const char* symbol, const char* plugin = "rasters") {
  return loadSymbol(pluginPath(plugin), symbol).map([](void* entry) {
    return *static_cast<Function**>(entry);
  });
}

}  // namespace tellurion
