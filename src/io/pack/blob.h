// Plain values and Zstandard frames in blobs.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include "base/files.h"

namespace tellurion {

static_assert(std::endian::native == std::endian::little, "Blobs are little-endian.");

template <class Values>
ByteSpan bytesOf(const Values& values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(values[0])};
}

template <class Value>
std::vector<Value> valuesIn(ByteSpan bytes) {
  std::vector<Value> values(bytes.size() / sizeof(Value));
  const std::span whole = std::as_writable_bytes(std::span(values));
  std::ranges::copy(std::as_bytes(bytes.first(whole.size())), whole.begin());
  return values;
}

template <class Value>
requires std::is_trivially_copyable_v<Value>
void append(Bytes& blob, const Value& value) {
  blob.resize(blob.size() + sizeof value);
  std::memcpy(&blob[blob.size() - sizeof value], &value, sizeof value);
}

// Like takeFrame, removes what it reads from the front, and is false if it is not there.
template <class Value>
bool take(ByteSpan& blob, Value& value) {
  if (blob.size() < sizeof value) return false;
  std::memcpy(&value, blob.data(), sizeof value);
  blob = blob.subspan(sizeof value);
  return true;
}

void appendFrame(Bytes& blob, ByteSpan contents);

// The frame must fill `contents` exactly.
bool takeFrame(ByteSpan& blob, std::span<std::byte> contents);

template <class Value>
bool takeFrame(ByteSpan& blob, std::vector<Value>& values) {
  return takeFrame(blob, std::as_writable_bytes(std::span(values)));
}

// CRC-32, as in gzip.
std::uint32_t checksumOf(ByteSpan bytes);

}  // namespace tellurion
