#include "engine/fetch/cog.h"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <bit>

#include "tiles/codecs.h"

namespace tellurion::cog {
namespace {

enum Tag : std::uint16_t {
  kSubfileType = 254,
  kWidth = 256,
  kHeight = 257,
  kBlockWidth = 322,
  kBlockHeight = 323,
  kBlockOffsets = 324,
  kBlockLengths = 325,
  kPixelScale = 33550,
  kTiePoint = 33922,
  kGeoKeys = 34735,
  kMetadata = 42112,
};
// Bits, compression, photometric, samples, planes, predictor, palette, block size, extra samples,
// sample format, JPEG tables, YCbCr, LERC.
constexpr std::array<std::uint16_t, 17> kEncodingTags{258, 259, 262, 277, 284, 317, 320, 322,  323,
                                                      338, 339, 347, 529, 530, 531, 532, 50674};
// The CRS and the no-data value, which only the full image is sure to have.
constexpr std::array<std::uint16_t, 5> kMeaningTags{kGeoKeys, 34736, 34737, 42113, kMetadata};

constexpr std::uint16_t kLong = 4, kDouble = 12;
constexpr std::array<std::uint64_t, 19> kTypeBytes{0, 1, 1, 2, 4, 8, 1, 1, 2, 4,
                                                   8, 4, 8, 4, 0, 0, 8, 8, 8};
constexpr std::uint64_t kHeadBytes = 16 << 10, kMostFieldBytes = 16 << 20,
                        kMostBlockBytes = 256 << 20;
constexpr int kMostDirectories = 64;

std::uint64_t wholeAt(ByteSpan bytes, std::uint64_t offset, std::uint64_t length) {
  std::uint64_t value = 0;
  for (std::uint64_t i = 0; i < length; ++i) value |= std::uint64_t{bytes[offset + i]} << 8 * i;
  return value;
}

void append(Bytes& bytes, std::uint64_t value, int length) {
  for (int i = 0; i < length; ++i) bytes.push_back(static_cast<std::uint8_t>(value >> 8 * i));
}

std::vector<std::uint64_t> wholesOf(const Fields& fields, std::uint16_t tag) {
  std::vector<std::uint64_t> values;
  if (const auto found = fields.find(tag); found != fields.end()) {
    const auto& [type, count, value] = found->second;
    const std::uint64_t length = kTypeBytes.at(type);
    for (std::uint64_t i = 0; i < count; ++i) values.push_back(wholeAt(value, i * length, length));
  }
  return values;
}

// 0 if it is missing or absurd.
int sizeOf(const Fields& fields, std::uint16_t tag) {
  const auto values = wholesOf(fields, tag);
  return values.empty() || values[0] > 1 << 24 ? 0 : static_cast<int>(values[0]);
}

template <class Number>
Field fieldOf(const std::vector<Number>& values) {
  Field field{std::is_integral_v<Number> ? kLong : kDouble, values.size()};
  for (const Number value : values) {
    if constexpr (std::is_integral_v<Number>) {
      append(field.value, value, 4);
    } else {
      append(field.value, std::bit_cast<std::uint64_t>(value), 8);
    }
  }
  return field;
}

tl::unexpected<Error> unusable(const char* cause) {
  return fail(ErrorKind::kInvalid, "{}", cause);
}

Result<std::vector<Fields>> directoriesOf(const ByteSource& file) {
  const auto head = file.read({0, std::min(kHeadBytes, file.size())});
  if (!head) return failure(head);
  const auto read = [&](std::uint64_t offset, std::uint64_t length) -> Result<Bytes> {
    if (length > kMostFieldBytes) return unusable("a damaged TIFF directory");
    if (offset > head->size() || length > head->size() - offset) return file.read({offset, length});
    const auto part = ByteSpan(*head).subspan(offset, length);
    return Bytes(part.begin(), part.end());
  };
  const std::uint64_t magic = head->size() < 16 ? 0 : wholeAt(*head, 0, 4);
  const bool big = magic == 0x2b4949;
  if (magic != 0x2a4949 && !big) return unusable("not a little-endian TIFF");
  const std::uint64_t word = big ? 8 : 4, countBytes = big ? 8 : 2, entryBytes = 4 + 2 * word;

  std::vector<Fields> directories;
  for (auto at = wholeAt(*head, word, word); at != 0 && directories.size() < kMostDirectories;) {
    const auto table = read(at, countBytes).and_then([&](const Bytes& count) {
      return read(at + countBytes, wholeAt(count, 0, 2) * entryBytes + word);
    });
    if (!table) return failure(table);
    Fields& fields = directories.emplace_back();
    for (std::uint64_t entry = 0; entry + word < table->size(); entry += entryBytes) {
      const auto type = static_cast<std::uint16_t>(wholeAt(*table, entry + 2, 2));
      if (type >= kTypeBytes.size() || kTypeBytes.at(type) == 0) continue;
      const std::uint64_t count = std::min(wholeAt(*table, entry + 4, word), kMostFieldBytes + 1);
      const std::uint64_t length = count * kTypeBytes.at(type), slot = entry + 4 + word;
      auto value =
          read(length <= word ? at + countBytes + slot : wholeAt(*table, slot, word), length);
      if (!value) return failure(value);
      fields[static_cast<std::uint16_t>(wholeAt(*table, entry, 2))] = {type, count,
                                                                       std::move(*value)};
    }
    at = wholeAt(*table, table->size() - word, word);
  }
  if (directories.empty()) return unusable("an empty TIFF");
  return directories;
}

// GTRasterTypeGeoKey is RasterPixelIsPoint.
bool isTiedAtCentres(const Fields& fields) {
  const auto keys = wholesOf(fields, kGeoKeys);
  for (std::size_t i = 4; i + 3 < keys.size(); i += 4) {
    if (keys[i] == 1025) return keys[i + 3] == 2;
  }
  return false;
}

Result<Level> levelOf(const Fields& own, const Fields& full) {
  Level level{.size = {sizeOf(own, kWidth), sizeOf(own, kHeight)},
              .blockSize = {sizeOf(own, kBlockWidth), sizeOf(own, kBlockHeight)},
              .tiedAtCentres = isTiedAtCentres(full)};
  if (std::min({level.size.x, level.size.y, level.blockSize.x, level.blockSize.y}) == 0) {
    return unusable("a TIFF that is not tiled");
  }
  if (std::max(level.blockSize.x, level.blockSize.y) > kMaxImageSide)
    return unusable("a TIFF with blocks of over 4,096 pixels a side");
  level.blocks = (level.size + level.blockSize - 1) / level.blockSize;
  const auto offsets = wholesOf(own, kBlockOffsets), lengths = wholesOf(own, kBlockLengths);
  if (offsets.empty() || offsets.size() != lengths.size() ||
      offsets.size() % (std::size_t{1} * level.blocks.x * level.blocks.y) != 0 ||
      std::ranges::max(lengths) > kMostBlockBytes) {
    return unusable("a damaged TIFF directory");
  }
  for (std::size_t i = 0; i < offsets.size(); ++i) level.ranges.push_back({offsets[i], lengths[i]});

  const auto scale = wholesOf(full, kPixelScale), tie = wholesOf(full, kTiePoint);
  if (scale.size() < 2 || tie.size() < 6) return unusable("a TIFF with no position");
  const auto pair = [](std::span<const std::uint64_t> bits, std::size_t i) {
    return glm::dvec2(std::bit_cast<double>(bits[i]), std::bit_cast<double>(bits[i + 1]));
  };
  const glm::dvec2 cell = pair(scale, 0);
  level.corner =
      pair(tie, 3) - (pair(tie, 0) + (level.tiedAtCentres ? 0.5 : 0)) * cell * glm::dvec2(1, -1);
  level.cell =
      cell * glm::dvec2(sizeOf(full, kWidth), sizeOf(full, kHeight)) / glm::dvec2(level.size);

  for (const std::uint16_t tag : kEncodingTags) {
    if (own.contains(tag)) level.fields[tag] = own.at(tag);
  }
  for (const std::uint16_t tag : kMeaningTags) {
    if (full.contains(tag)) level.fields[tag] = full.at(tag);
  }
  return level;
}

}  // namespace

std::vector<ByteRange> Level::rangesOf(glm::ivec2 block) const {
  std::vector<ByteRange> planes;
  const std::size_t columns = blocks.x;
  for (std::size_t i = block.y * columns + block.x; i < ranges.size(); i += columns * blocks.y) {
    if (ranges[i].length == 0) return {};
    planes.push_back(ranges[i]);
  }
  return planes;
}

Bytes Level::fileOf(glm::ivec2 block, std::span<const Bytes> planes) const {
  Bytes file{'I', 'I', 42, 0, 0, 0, 0, 0};
  const auto place = [&](const Bytes& bytes) {
    const std::size_t offset = file.size();
    file.insert(file.end(), bytes.begin(), bytes.end());
    file.resize(file.size() + file.size() % 2);
    return offset;
  };
  std::vector<std::size_t> offsets, lengths;
  for (const Bytes& plane : planes) {
    offsets.push_back(place(plane));
    lengths.push_back(plane.size());
  }
  const glm::ivec2 start = block * blockSize, used = glm::min(blockSize, size - start);
  const glm::dvec2 tie =
      corner + (glm::dvec2(start) + (tiedAtCentres ? 0.5 : 0)) * cell * glm::dvec2(1, -1);
  Fields all = fields;
  all[kWidth] = fieldOf<int>({used.x});
  all[kHeight] = fieldOf<int>({used.y});
  all[kBlockOffsets] = fieldOf(offsets);
  all[kBlockLengths] = fieldOf(lengths);
  all[kPixelScale] = fieldOf<double>({cell.x, cell.y, 0});
  all[kTiePoint] = fieldOf<double>({0, 0, 0, tie.x, tie.y, 0});

  Bytes directory;
  append(directory, all.size(), 2);
  for (const auto& [tag, field] : all) {
    append(directory, tag, 2);
    append(directory, field.type, 2);
    append(directory, field.count, 4);
    const std::size_t length = field.value.size();
    append(directory, length <= 4 ? wholeAt(field.value, 0, length) : place(field.value), 4);
  }
  append(directory, 0, 4);
  Bytes pointer;
  append(pointer, place(directory), 4);
  std::ranges::copy(pointer, file.begin() + 4);
  return file;
}

Result<std::vector<Level>> levelsOf(const ByteSource& file, bool metadata) {
  constexpr int kMask = 4;
  const auto directories = directoriesOf(file);
  if (!directories) return failure(directories);
  std::vector<Level> levels;
  for (const Fields& directory : *directories) {
    if (!levels.empty() && (sizeOf(directory, kSubfileType) & kMask)) continue;
    auto level = levelOf(directory, directories->front());
    if (!level) return failure(level);
    if (!metadata) level->fields.erase(kMetadata);
    levels.push_back(std::move(*level));
  }
  return levels;
}

}  // namespace tellurion::cog
