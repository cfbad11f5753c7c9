#include <spng.h>

#include "io/pictures/encoders.h"

namespace tellurion {

Result<> streamPng(const PictureFile& file, const RowSource& next, NewFile& output) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                spng_ctx_free);
  const auto checked = [&](int error) -> Result<> {
    if (error == 0 || error == SPNG_EOI) return {};
    // The file remembers its own failure.
    return output.write({}).and_then([&]() -> Result<> {
      return fail(ErrorKind::kUnavailable, "{}: PNG encoding failed: {}. Try another format.",
                  file.path.string(), spng_strerror(error));
    });
  };
  const auto put = [](spng_ctx*, void* user, void* data, std::size_t size) -> int {
    const ByteSpan bytes(static_cast<const std::uint8_t*>(data), size);
    return static_cast<NewFile*>(user)->write(bytes) ? 0 : SPNG_IO_ERROR;
  };
  spng_ihdr header{.width = static_cast<std::uint32_t>(file.size.x),
                   .height = static_cast<std::uint32_t>(file.size.y),
                   .bit_depth = 8,
                   .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
  // As part 3 of the XMP specification has it.
  std::string packet = file.xmp, none;
  spng_text xmp{.keyword = "XML:com.adobe.xmp",
                .type = SPNG_ITXT,
                .length = packet.size(),
                .text = packet.data(),
                .language_tag = none.data(),
                .translated_keyword = none.data()};

  int error = spng_set_png_stream(png.get(), put, &output);
  // Several times as fast as the defaults, for a tenth more bytes.
  spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 2);
  spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_PAETH);
  if (error == 0) error = spng_set_ihdr(png.get(), &header);
  if (error == 0 && !packet.empty()) error = spng_set_text(png.get(), &xmp, 1);
  if (error == 0) {
    error = spng_encode_image(png.get(), nullptr, 0, SPNG_FMT_PNG,
                              SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
  }
  return checked(error).and_then([&] {
    return eachRgbRow(file, next, [&](const Bytes& row) {
      return checked(spng_encode_row(png.get(), row.data(), row.size()));
    });
  });
}

}  // namespace tellurion
