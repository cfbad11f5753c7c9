#include "live/cot/tls.h"

#include "base/system.h"

namespace tellurion::live {

Result<const Tls*> Tls::load() {
  return loadSymbol(programDirectory() / TELLURION_TLS_PLUGIN, "tellurionTls").map([](void* entry) {
    return *static_cast<const Tls**>(entry);
  });
}

}  // namespace tellurion::live
