#include "live/cot/tls.h"

#include "base/installation.h"
#include "base/system.h"

namespace tellurion::live {

Result<const Tls*> Tls::load() {
  return loadSymbol(pluginPath("tls"), "tellurionTls").map([](void* entry) {
    return *static_cast<const Tls**>(entry);
  });
}

}  // namespace tellurion::live
