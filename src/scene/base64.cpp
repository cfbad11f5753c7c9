#include "scene/base64.h"

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

namespace tellurion::scene {

std::string base64Of(ByteSpan bytes) {
  std::string code(bytes.size() * 3 / 2 + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  const int length = base64_encode_block(reinterpret_cast<const char*>(bytes.data()),
                                         static_cast<int>(bytes.size()), code.data(), &state);
  code.resize(length + base64_encode_blockend(code.data() + length, &state));
  std::erase(code, '\n');
  return code;
}

Bytes bytesOfBase64(std::string_view code) {
  Bytes bytes(code.size() + 1);
  base64_decodestate state;
  base64_init_decodestate(&state);
  bytes.resize(base64_decode_block(code.data(), static_cast<int>(code.size()),
                                   reinterpret_cast<char*>(bytes.data()), &state));
  return bytes;
}

}  // namespace tellurion::scene
