// The trailer is a run of gzip members, each after its length; then the length of that run, and
// kMark. Numbers are little-endian.
#include "engine/analysis/shard_part.h"

#include <array>
#include <bit>
#include <cstring>
#include <fstream>

#include "tiles/compression.h"

namespace tellurion {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMark = "TellurionShard1\n";
constexpr std::size_t kPieceBytes = std::size_t{8} << 20;
using Length = std::uint64_t;

template <class Visit>
void forEachPiece(const PartArrays& arrays, Visit visit) {
  for (std::span<std::byte> rest : arrays) {
    while (!rest.empty()) {
      const std::size_t size = std::min(rest.size(), kPieceBytes);
      visit(rest.data(), size);
      rest = rest.subspan(size);
    }
  }
}

void appendLength(Bytes& bytes, Length length) {
  const auto raw = std::bit_cast<std::array<std::uint8_t, sizeof length>>(length);
  bytes.insert(bytes.end(), raw.begin(), raw.end());
}

}  // namespace

Bytes trailerOf(const std::string& job, Shard shard, const PartArrays& arrays) {
  Bytes bytes;
  const auto append = [&](const void* data, std::size_t size) {
    const Bytes member = gzipped({static_cast<const std::uint8_t*>(data), size});
    appendLength(bytes, member.size());
    bytes.insert(bytes.end(), member.begin(), member.end());
  };
  append(&shard, sizeof shard);
  append(job.data(), job.size());
  forEachPiece(arrays, append);
  appendLength(bytes, bytes.size());
  bytes.insert(bytes.end(), kMark.begin(), kMark.end());
  return bytes;
}

bool isShardPart(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  std::ifstream file(path, std::ios::binary);
  std::string end(kMark.size(), 0);
  file.seekg(-std::ssize(kMark), std::ios::end).read(end.data(), std::ssize(end));
  return end == kMark;
}

Result<Shard> readShardPart(const std::filesystem::path& path, const std::string& job,
                            const std::function<PartArrays(Shard)>& blanksFor) {
  const auto file = readFile(path);
  if (!file) return failure(file);
  const auto damaged =
      fail(ErrorKind::kCorrupt, "{}: this shard is damaged. Run it again.", path.string());
  if (file->size() < kMark.size() + sizeof(Length)) return damaged;
  ByteSpan rest = ByteSpan(*file).first(file->size() - kMark.size() - sizeof(Length));
  Length length = 0;
  std::memcpy(&length, rest.data() + rest.size(), sizeof length);
  if (length > rest.size()) return damaged;
  rest = rest.last(length);

  const auto next = [&] {
    if (rest.size() < sizeof length) return Bytes();
    std::memcpy(&length, rest.data(), sizeof length);
    rest = rest.subspan(sizeof length);
    const ByteSpan member = rest.first(std::min<Length>(length, rest.size()));
    rest = rest.subspan(member.size());
    return decompress({member.begin(), member.end()}, Compression::kGzip).value_or(Bytes());
  };
  bool whole = true;
  const auto take = [&](void* data, std::size_t size) {
    const Bytes piece = next();
    whole = whole && piece.size() == size;
    if (whole) std::memcpy(data, piece.data(), size);
  };
  Shard shard{};
  take(&shard, sizeof shard);
  const Bytes itsJob = next();
  if (!whole || itsJob.empty() || shard.index < 1 || shard.index > shard.count) return damaged;
  if (std::string(itsJob.begin(), itsJob.end()) != job) {
    return fail(
        ErrorKind::kInvalid,
        "{}: it is a shard of another job. Join with the same DEM, sites and options as the "
        "shards had.",
        path.string());
  }
  forEachPiece(blanksFor(shard), take);
  if (!whole) return damaged;
  return shard;
}

}  // namespace tellurion
