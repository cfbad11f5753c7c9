// The zip archive from which a TAK client learns its server and its certificate.
#pragma once

#include "base/files.h"
#include "live/cot/tls.h"

namespace tellurion::live {

struct TakConnection {
  std::string host;
  std::uint16_t port = 0;
  std::string identity, authority;  // As PEM.
};

// For ATAK, WinTAK and iTAK alike.
[[nodiscard]] Result<Bytes> connectionPackageOf(const TakConnection& connection,
                                                const std::string& name);

// Also of other servers' making.
[[nodiscard]] Result<TakConnection> readConnectionPackage(const std::filesystem::path& file);

}  // namespace tellurion::live
