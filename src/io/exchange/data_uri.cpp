#include "io/exchange/data_uri.h"

#include <charconv>

#include "scene/base64.h"

namespace tellurion {

std::optional<Bytes> bytesOfDataUri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (!uri.starts_with("data:") || comma == std::string_view::npos) return std::nullopt;
  const std::string data = percentDecoded(uri.substr(comma + 1));
  if (uri.substr(0, comma).ends_with(";base64")) return scene::bytesOfBase64(data);
  return Bytes(data.begin(), data.end());
}

std::string dataUriOf(ByteSpan picture) {
  const std::string_view type = pictureTypeOf(picture);
  return fmt::format("data:image/{}{};base64,{}", type, type == "svg" ? "+xml" : "",
                     scene::base64Of(picture));
}

std::string_view pictureTypeOf(ByteSpan picture) {
  const std::uint8_t first = picture.empty() ? 0 : picture[0];
  return first == 0x89 ? "png" : first == 0xFF ? "jpeg" : first == 'R' ? "webp" : "svg";
}

std::string percentDecoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::uint8_t byte = 0;
    const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                         std::from_chars(&text[i + 1], &text[i] + 3, byte, 16).ptr == &text[i] + 3;
    decoded += escaped ? static_cast<char>(byte) : text[i];
    i += escaped ? 2 : 0;
  }
  return decoded;
}

}  // namespace tellurion
