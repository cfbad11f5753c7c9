#include "engine/film/film_shards.h"

#include <map>
#include <sstream>

#include "engine/film/ffmpeg.h"
#include "engine/film/mp4_sink.h"
#include "engine/output_path.h"
#include "engine/world.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMark = "Tellurion shard";

struct ShardFile {
  fs::path path;
  FilmShard part;
};

Result<FilmShard> readShard(const fs::path& path) {
  std::error_code error;
  if (std::ignore = fs::file_size(path, error); error) return cannotRead(path, error);
  const auto ffmpeg =
      startFfmpeg({"-f", "mp4", "-i", ffmpegName(path), "-f", "ffmetadata", "pipe:1"}, path);
  if (!ffmpeg) return failure(ffmpeg);
  const std::string tags = (*ffmpeg)->finish().output;
  std::istringstream words(tags.substr(std::min(tags.find(kMark), tags.size())));
  words.imbue(std::locale::classic());
  FilmShard part;
  std::string word;
  if (words.ignore(kMark.size()) >> part.shard.index >> word >> part.shard.count >> word >>
          part.job >> word >> part.frames >> word >> part.fps &&
      part.fps > 0) {
    return part;
  }
  return fail(ErrorKind::kInvalid,
              "{}: it is not a shard of a film, or it is damaged. Join only the MP4s that --shard "
              "wrote, as they are.",
              path.string());
}

// By their indices.
Result<std::map<int, ShardFile>> readShards(std::span<const std::string> inputs) {
  std::map<int, ShardFile> files;
  for (const std::string& input : inputs) {
    const auto part = readShard(input);
    if (!part) return failure(part);
    const auto [entry, added] = files.try_emplace(part->shard.index, ShardFile{input, *part});
    for (const auto& [index, other] : files) {
      if (other.part.job == part->job && other.part.shard.count == part->shard.count) continue;
      return fail(ErrorKind::kInvalid,
                  "{}: it is a shard of another film than {}. Give every shard the same inputs "
                  "and options.",
                  input, other.path.string());
    }
    if (!added) {
      return fail(ErrorKind::kInvalid, "{}: it is shard {}, as {} is. Leave one out.", input,
                  entry->first, entry->second.path.string());
    }
  }
  const int count = files.begin()->second.part.shard.count;
  for (int index = 1; index <= count; ++index) {
    if (files.contains(index)) continue;
    return fail(ErrorKind::kMissing, "Shard {0}/{1} is missing. Make it with --shard {0}/{1}.",
                index, count);
  }
  return files;
}

// In the syntax of ffmpeg's concat lists.
std::string quotedName(const std::string& text) {
  std::string result = "'";
  for (const char c : text) result += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return result + "'";
}

}  // namespace

std::string commentOf(const FilmShard& part) {
  return fmt::format("{} {} of {} job {} frames {} fps {}", kMark, part.shard.index,
                     part.shard.count, part.job, part.frames, part.fps);
}

Result<FilmReport> joinFilmShards(std::span<const std::string> inputs, const fs::path& output) {
  const World sources{.documents = {inputs.begin(), inputs.end()}};
  if (auto fit = checkOutputPath(sources, output, "a joined film", {".mp4"}); !fit)
    return failure(fit);
  const auto files = readShards(inputs);
  if (!files) return failure(files);

  const ShardFile& last = files->rbegin()->second;
  FilmReport report{.fps = last.part.fps};
  std::string list = "ffconcat version 1.0\n";
  for (const auto& [index, file] : *files) {
    const std::string name = ffmpegName(file.path);
    if (name.find_first_of("\r\n") != std::string::npos) {
      return fail(ErrorKind::kInvalid, "{}: its path has a line break in it. Rename it.",
                  file.path.string());
    }
    // An MP4 states its own length only to the millisecond.
    list += fmt::format("file {}\nduration {:.6f}\n", quotedName(name),
                        static_cast<double>(file.part.frames) / report.fps);
    report.frames += file.part.frames;
  }

  StagingFolder staging(output);
  if (const auto made = staging.make(); !made) return failure(made);
  // The last shard has the whole soundtrack, if there is one, since AAC would click at joins.
  std::vector<std::string> arguments = mp4Arguments(staging);
  arguments.insert(
      arguments.begin(),
      {"-f",           "concat", "-safe",  "0",    "-auto_convert", "0",  "-protocol_whitelist",
       "file,pipe,fd", "-i",     "pipe:0", "-f",   "mp4",           "-i", ffmpegName(last.path),
       "-map",         "0:v",    "-map",   "1:a?", "-map_metadata", "-1", "-c",
       "copy"});
  const auto ffmpeg = startFfmpeg(std::move(arguments), output);
  if (!ffmpeg) return failure(ffmpeg);
  std::ignore =
      (*ffmpeg)->write(Bytes(list.begin(), list.end()));  // Its ending tells of a failure.
  if (const auto ended = finishFfmpeg(**ffmpeg, output); !ended) return failure(ended);
  return publishMp4(staging, output).map([&] { return report; });
}

}  // namespace tellurion
