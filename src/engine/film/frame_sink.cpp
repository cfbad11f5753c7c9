#include "engine/film/frame_sink.h"

#include <algorithm>
#include <mutex>

#include "base/system.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr int kJpegQuality = 92;
constexpr int kMostLanes = 8;

class FrameFiles : public FrameSink {
 public:
  FrameFiles(fs::path pattern, const StagingFolder& staging)
      : pattern_(std::move(pattern)), staging_(staging) {}

  std::size_t lanes() const override {
    return static_cast<std::size_t>(std::min(usableProcessors(), kMostLanes));
  }

  Result<> write(std::int64_t frame, const Image& image) override {
    const fs::path path = framePath(pattern_, frame);
    const auto bytes =
        extensionOf(path) == ".png" ? encodeTilePng(image) : encodeJpeg(image, kJpegQuality);
    if (!bytes) return fail(bytes.error().kind, "{}: {}", path.string(), bytes.error().message);
    NewFile file(staging_ / path.filename(), path);
    return file.write(*bytes).and_then([&] { return file.close(); }).map([&] {
      const std::lock_guard lock(mutex_);
      written_.push_back(path);
    });
  }

  Result<> finish(const fs::path& soundtrack) override {
    for (const fs::path& path : written_) {
      if (auto moved = moveIntoPlace(staging_ / path.filename(), path); !moved) return moved;
    }
    return soundtrack.empty() ? Result<>() : moveIntoPlace(soundtrack, soundtrackPath(pattern_));
  }

 private:
  fs::path pattern_;
  const StagingFolder& staging_;
  std::mutex mutex_;
  std::vector<fs::path> written_;
};

// A pattern's stem, on either side of the number.
struct Numbering {
  std::string before, after;
  int digits;
};

Numbering numberingOf(const fs::path& pattern) {
  const std::string name = pattern.stem().string();
  const auto numbered = [&](std::size_t start, std::size_t end, int digits) {
    return Numbering{name.substr(0, start), name.substr(end), std::max(digits, 1)};
  };
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::size_t end = name.find_first_not_of("0123456789", at + 1);
    if (end <= at + 3 && name[end] == 'd')
      return numbered(at, end + 1, end > at + 1 ? std::stoi(name.substr(at + 1)) : 1);
  }
  if (const std::size_t at = name.find("##"); at != std::string::npos) {
    const std::size_t end = std::min(name.find_first_not_of('#', at), name.size());
    return numbered(at, end, static_cast<int>(end - at));
  }
  return {name + '-', "", 5};
}

}  // namespace

fs::path framePath(const fs::path& pattern, std::int64_t frame) {
  const auto [before, after, digits] = numberingOf(pattern);
  return pattern.parent_path() / fmt::format("{}{:0{}}{}{}", before, frame + 1, digits, after,
                                             pattern.extension().string());
}

fs::path soundtrackPath(const fs::path& pattern) {
  const Numbering numbering = numberingOf(pattern);
  return pattern.parent_path() / (numbering.before + "soundtrack" + numbering.after + ".wav");
}

std::unique_ptr<FrameSink> frameFiles(fs::path pattern, const StagingFolder& staging) {
  return std::make_unique<FrameFiles>(std::move(pattern), staging);
}

}  // namespace tellurion
