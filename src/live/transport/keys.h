// Who may join. One secret makes the server's identity and a key for each role.
#pragma once

#include <array>
#include <optional>

#include "base/files.h"
#include "live/transport/host_port.h"

namespace tellurion::live {

enum class Role : std::uint8_t { kViewer, kEditor };
const char* nameOf(Role role);

using Key = std::array<std::uint8_t, 32>;

// With it one can join, but not pose as the server.
struct ClientKey {
  Role role = Role::kViewer;
  Key secret{};
  Key server{};  // The server's public key.
};

struct ServerKey {
  Key seed{};  // All zeros for a server that is open to its own machine.

  static ServerKey random();
  Key privateKey() const;
  ClientKey keyFor(Role role) const;
};

// In the user's settings.
std::filesystem::path defaultKeyFolder();
std::filesystem::path keyFileIn(const std::filesystem::path& folder, Role role);

// Reads server.key, or makes it. Beside it go viewer.key and editor.key, to be handed out. Only the
// user can read them.
[[nodiscard]] Result<ServerKey> provideKeys(const std::filesystem::path& folder);
[[nodiscard]] Result<ClientKey> loadClientKey(const std::filesystem::path& file);

// Neither a server nor a client goes beyond loopback without a key.
[[nodiscard]] Result<> checkKeyed(HostPort address, bool hasKey);

void fillRandom(std::span<std::uint8_t> bytes);
std::uint64_t randomNumber();
// BLAKE2b, keyed if `key` is not empty.
Key hashOf(ByteSpan bytes, ByteSpan key = {});
std::uint64_t shortHashOf(ByteSpan bytes);

}  // namespace tellurion::live
