// Recorded feeds.
#pragma once

#include <filesystem>
#include <istream>
#include <unordered_map>

#include "feeds/formats.h"
#include "feeds/thing.h"

namespace tellurion::feeds {

// Decodes a log a line at a time. Lines before its first time are given that time. A log that
// states no date is taken to end when it was saved, and if it has no times either, to have
// kUntimedLinesPerSecond, or of aircraft ten times as many.
class LogReader {
 public:
  static constexpr double kUntimedLinesPerSecond = 10;

  // The stream can seek.
  LogReader(std::unique_ptr<std::istream> stream, scene::Time saved, DecoderOptions options);

  // Adds the reports of the next line. False once there is none.
  bool next(std::vector<Report>& reports);
  void rewind();

  bool isDated() const { return dated_; }
  const DecoderCounts& counts() const { return decoder_->counts; }
  int line() const { return line_; }  // The last that was read, from 1.
  std::uint64_t bytesRead() const { return read_; }
  std::uint64_t size() const { return size_; }

 private:
  std::unique_ptr<std::istream> stream_;
  DecoderOptions options_;
  std::unique_ptr<Decoder> decoder_;
  std::string buffer_;
  std::size_t used_ = 0;
  std::uint64_t read_ = 0, size_ = 0;
  int line_ = 0;
  bool ended_ = false, dated_ = false, atLineStart_ = true;
  scene::Time start_;
  double linesPerSecond_ = kUntimedLinesPerSecond;
};

// When the file was last written, or the present if that is not known.
scene::Time savedAt(const std::filesystem::path& file);

// Makes an item of each thing in a log, with its whole track.
class LogTracks {
 public:
  void add(const Report& report);

  // In the order of their first reports, with the ids of idOf. A track is broken where its thing
  // would have gone stale. What was deleted is left out, unless it has a track.
  std::vector<scene::Item> takeItems();

  std::size_t size() const { return things_.size(); }
  std::size_t countUnplaced() const;

 private:
  struct Logged {
    Thing thing;
    std::vector<scene::Fix> fixes;
    bool deleted = false, aloft = false;
  };
  std::vector<Logged> things_;
  std::unordered_map<std::string, std::size_t> indices_;
};

}  // namespace tellurion::feeds
