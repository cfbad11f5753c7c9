#include "live/transport/cipher.h"

#include <sodium.h>

#include "base/wire.h"

namespace tellurion::live {
namespace {

constexpr std::size_t kTagBytes = crypto_aead_chacha20poly1305_ietf_ABYTES;

auto nonceOf(Lane lane, std::uint64_t count) {
  std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{std::uint8_t(lane)};
  for (int i = 0; i < 8; ++i) nonce[4 + i] = static_cast<std::uint8_t>(count >> (8 * i));
  return nonce;
}

}  // namespace

std::size_t Cipher::seal(Lane lane, ByteSpan message, std::uint8_t* sealed) {
  const std::uint64_t count = ++sent_[std::size_t(lane)];
  thread_local WireWriter head;
  head.bytes.clear();
  if (lane == Lane::kUnreliable) head.count(count);
  crypto_aead_chacha20poly1305_ietf_encrypt(std::ranges::copy(head.bytes, sealed).out, nullptr,
                                            message.data(), message.size(), nullptr, 0, nullptr,
                                            nonceOf(lane, count).data(), sending_.data());
  return head.bytes.size() + message.size() + kTagBytes;
}

std::optional<ByteSpan> Cipher::open(Lane lane, std::span<std::uint8_t> sealed) {
  std::uint64_t count = received_[std::size_t(lane)] + 1;
  if (lane == Lane::kUnreliable) {
    WireReader in(sealed);
    count = in.count();
    if (!in.ok() || !seen_.isFresh(count)) return std::nullopt;
    sealed = sealed.last(in.left());
  }
  if (sealed.size() < kTagBytes ||
      crypto_aead_chacha20poly1305_ietf_decrypt(
          sealed.data(), nullptr, nullptr, sealed.data(), sealed.size(), nullptr, 0,
          nonceOf(lane, count).data(), receiving_.data()) != 0) {
    return std::nullopt;
  }
  ++received_[std::size_t(lane)];
  if (lane == Lane::kUnreliable) seen_.add(count);
  return sealed.first(sealed.size() - kTagBytes);
}

double Cipher::loss() const {
  const auto span = static_cast<double>(std::min<std::uint64_t>(seen_.latest + 1, 64));
  return 1 - std::popcount(seen_.bits) / span;
}

}  // namespace tellurion::live
