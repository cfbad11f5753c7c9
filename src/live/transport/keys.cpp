#include "live/transport/keys.h"

#include <sodium.h>

#include <cassert>

#include "base/new_file.h"
#include "base/private_file.h"
#include "base/text.h"
#include "base/user_folders.h"
#include "base/wire.h"

namespace tellurion::live {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMark = "tellurion-key-1";

void startSodium() {
  static const bool kStarted = sodium_init() >= 0;
  assert(kStarted);
}

std::string keyLine(std::string_view kind, ByteSpan bytes) {
  std::string line = fmt::format("{} {} ", kMark, kind);
  for (const std::uint8_t byte : bytes) line += fmt::format("{:02x}", byte);
  return line + "\n";
}

struct KeyFile {
  std::string kind;
  Bytes bytes;
};

Result<KeyFile> readKeyFile(const fs::path& file) {
  std::error_code ignored;
  const auto contents = fs::file_size(file, ignored) > 4096 && !ignored ? Bytes() : readFile(file);
  if (!contents) return failure(contents);
  const std::string lower = lowerCase(textIn(*contents));
  std::string_view text = lower;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  text = trimmed(text);
  if (text.starts_with(kMark)) {
    text = trimmed(text.substr(kMark.size()));
    const std::string_view kind = text.substr(0, text.find_first_of(" \t\r\n"));
    std::string digits(text.substr(kind.size()));
    std::erase_if(digits, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    Bytes bytes(2 * sizeof(Key));
    std::size_t size = 0;
    const bool isHex = sodium_hex2bin(bytes.data(), bytes.size(), digits.data(), digits.size(),
                                      nullptr, &size, nullptr) == 0;
    const bool ofRole = kind == nameOf(Role::kViewer) || kind == nameOf(Role::kEditor);
    if (isHex && (ofRole ? size == bytes.size() : kind == "server" && size == sizeof(Key)))
      return KeyFile{std::string(kind), std::move(bytes)};
  }
  return fail(ErrorKind::kCorrupt,
              "{}: it is not a whole Tellurion key. Copy it again from the server's machine.",
              file.string());
}

Result<ServerKey> provideServerKey(const fs::path& file) {
  const auto stored = readKeyFile(file);
  if (!stored && stored.error().kind == ErrorKind::kMissing) {
    const ServerKey key = ServerKey::random();
    return writePrivately(file, keyLine("server", key.seed)).map([&] { return key; });
  }
  if (!stored) return failure(stored);
  ServerKey key;
  WireReader(stored->bytes).fill(key.seed);
  if (stored->kind != "server" || key.seed == Key()) {
    return fail(ErrorKind::kInvalid,
                "{}: it is not a server's key. Remove it to have new keys made.", file.string());
  }
  std::error_code ignored;
  if ((fs::status(file, ignored).permissions() & (fs::perms::group_all | fs::perms::others_all)) !=
      fs::perms::none) {
    return fail(ErrorKind::kInvalid,
                "{0}: other users have access to it. Make it private with: chmod 600 {0}",
                file.string());
  }
  return key;
}

}  // namespace

const char* nameOf(Role role) {
  return role == Role::kEditor ? "editor" : "viewer";
}

void fillRandom(std::span<std::uint8_t> bytes) {
  startSodium();
  randombytes_buf(bytes.data(), bytes.size());
}

std::uint64_t randomNumber() {
  std::array<std::uint8_t, 8> bytes{};
  fillRandom(bytes);
  return WireReader(bytes).fixed(8);
}

Key hashOf(ByteSpan bytes, ByteSpan key) {
  startSodium();
  Key hash{};
  crypto_generichash(hash.data(), hash.size(), bytes.data(), bytes.size(), key.data(), key.size());
  return hash;
}

std::uint64_t shortHashOf(ByteSpan bytes) {
  const Key hash = hashOf(bytes);
  return WireReader(hash).fixed(8);
}

ServerKey ServerKey::random() {
  ServerKey key;
  fillRandom(key.seed);
  return key;
}

Key ServerKey::privateKey() const {
  return hashOf(bytesIn("identity"), seed);
}

ClientKey ServerKey::keyFor(Role role) const {
  ClientKey key{role, hashOf(bytesIn(nameOf(role)), seed)};
  crypto_scalarmult_base(key.server.data(), privateKey().data());
  return key;
}

fs::path defaultKeyFolder() {
  const fs::path settings = userDirectory(UserFiles::kSettings);
  return settings.empty() ? settings : settings / "keys";
}

fs::path keyFileIn(const fs::path& folder, Role role) {
  return folder / fmt::format("{}.key", nameOf(role));
}

Result<ServerKey> provideKeys(const fs::path& folder) {
  if (folder.empty())
    return fail(ErrorKind::kMissing, "There is no home folder for keys. Name one with --keys.");
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) return cannotWrite(folder, error);
  auto server = provideServerKey(folder / "server.key");
  if (!server) return server;
  for (const Role role : {Role::kViewer, Role::kEditor}) {
    const ClientKey key = server->keyFor(role);
    const fs::path file = keyFileIn(folder, role);
    if (const auto stored = loadClientKey(file); stored && stored->secret == key.secret) continue;
    const auto written = writePrivately(
        file, keyLine(nameOf(role), WireWriter().raw(key.secret).raw(key.server).bytes));
    if (!written) return failure(written);
  }
  return server;
}

Result<ClientKey> loadClientKey(const fs::path& file) {
  const auto stored = readKeyFile(file);
  if (!stored) return failure(stored);
  if (stored->kind == "server") {
    return fail(ErrorKind::kInvalid,
                "{}: this is the server's own key. Join with viewer.key or editor.key, which lie "
                "beside it.",
                file.string());
  }
  ClientKey key{stored->kind == nameOf(Role::kEditor) ? Role::kEditor : Role::kViewer};
  WireReader in(stored->bytes);
  in.fill(key.secret);
  in.fill(key.server);
  return key;
}

Result<> checkKeyed(HostPort address, bool hasKey) {
  if (hasKey || address.isLoopback()) return {};
  return fail(ErrorKind::kInvalid,
              "{}: an address beyond this machine needs a key. `tellurion serve` makes viewer.key "
              "and editor.key, and says where they are.",
              address.text());
}

}  // namespace tellurion::live
