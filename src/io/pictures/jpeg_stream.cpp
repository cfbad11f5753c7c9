#include <cstdio>
// jpeglib.h needs the header above.
#include <jpeglib.h>

#include <stdexcept>

#include "io/pictures/encoders.h"

namespace tellurion {
namespace {

constexpr int kQuality = 90;

// A failure to write stays with the file, which is asked after each row.
struct Destination : jpeg_destination_mgr {
  explicit Destination(NewFile& file) : jpeg_destination_mgr{}, output(file) {
    init_destination = [](j_compress_ptr jpeg) { of(jpeg).flush(0); };
    empty_output_buffer = [](j_compress_ptr jpeg) -> boolean {
      of(jpeg).flush(of(jpeg).buffer.size());
      return TRUE;
    };
    term_destination = [](j_compress_ptr jpeg) {
      of(jpeg).flush(of(jpeg).buffer.size() - jpeg->dest->free_in_buffer);
    };
  }

  static Destination& of(j_compress_ptr jpeg) { return static_cast<Destination&>(*jpeg->dest); }

  void flush(std::size_t count) {
    std::ignore = output.write(ByteSpan(buffer).first(count));
    next_output_byte = buffer.data();
    free_in_buffer = buffer.size();
  }

  NewFile& output;
  Bytes buffer = Bytes(std::size_t{1} << 16);
};

void begin(jpeg_compress_struct& jpeg, const PictureFile& file) {
  jpeg.image_width = file.size.x;
  jpeg.image_height = file.size.y;
  jpeg.input_components = 3;
  jpeg.in_color_space = JCS_RGB;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, kQuality, TRUE);
  // Thin coloured lines need all of the chroma.
  jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
  jpeg_start_compress(&jpeg, TRUE);
  if (file.xmp.empty()) return;
  // As part 3 of the XMP specification has it.
  const std::string marker = std::string("http://ns.adobe.com/xap/1.0/") + '\0' + file.xmp;
  jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(marker.data()),
                    static_cast<unsigned>(marker.size()));
}

}  // namespace

Result<> streamJpeg(const PictureFile& file, const RowSource& next, NewFile& output) {
  struct Refusal : std::runtime_error {
    using runtime_error::runtime_error;
  };
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
  errors.error_exit = [](j_common_ptr failed) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    failed->err->format_message(failed, message.data());
    throw Refusal(message.data());
  };
  const std::unique_ptr<jpeg_compress_struct, decltype(&jpeg_destroy_compress)> owner(
      &jpeg, jpeg_destroy_compress);
  Destination destination(output);
  try {
    jpeg_create_compress(&jpeg);
    jpeg.dest = &destination;
    begin(jpeg, file);
    const auto write = [&](Bytes& row) {
      JSAMPROW first = row.data();
      jpeg_write_scanlines(&jpeg, &first, 1);
      return output.write({});
    };
    return eachRgbRow(file, next, write).map([&] { jpeg_finish_compress(&jpeg); });
  } catch (const Refusal& refusal) {
    return fail(ErrorKind::kUnavailable, "{}: JPEG encoding failed: {}. Try another format.",
                file.path.string(), refusal.what());
  }
}

}  // namespace tellurion
