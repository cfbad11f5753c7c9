#include "feeds/formats.h"

#include <algorithm>

#include "base/text.h"
#include "feeds/cot/cot_decoder.h"
#include "feeds/json_lines.h"
#include "feeds/lines/base_station.h"
#include "feeds/lines/gpsd.h"
#include "feeds/lines/nmea.h"

namespace tellurion::feeds {
namespace {

class LineDecoder final : public Decoder {
 public:
  explicit LineDecoder(const DecoderOptions& options) : options_(options), nmea_(options) {
    clock_.recorded = options.recorded;
  }

  void feed(std::string_view bytes, scene::Time received, std::vector<Report>& reports) override {
    while (!bytes.empty()) {
      const auto* end = std::ranges::find_if(bytes, [](char c) { return c == '\n' || c == '\r'; });
      const std::string_view part(bytes.begin(), end);
      overlong_ |= partial_.size() + part.size() > kMaxMessageBytes;
      const bool whole = end != bytes.end() && partial_.empty() && !overlong_;
      if (whole) {
        take(part, received, reports);
      } else if (!overlong_) {
        partial_ += part;
      }
      if (end == bytes.end()) return;
      if (!whole) finish(received, reports);
      bytes.remove_prefix(part.size() + 1);
    }
  }

  void finish(scene::Time received, std::vector<Report>& reports) override {
    if (overlong_) {
      ++counts.malformed;
    } else {
      take(partial_, received, reports);
    }
    partial_.clear();
    overlong_ = false;
  }

 private:
  void take(std::string_view line, scene::Time received, std::vector<Report>& reports) {
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    line = trimmed(line);
    if (line.empty()) return;
    clock_.received = received;
    const Outcome outcome = decode(line, reports);
    ++(outcome == Outcome::kDecoded   ? counts.decoded
       : outcome == Outcome::kIgnored ? counts.ignored
                                      : counts.malformed);
    firstStated = clock_.first;
  }

  Outcome decode(std::string_view line, std::vector<Report>& reports) {
    const auto allows = [&](Format format) {
      return options_.format == Format::kDetected || options_.format == format;
    };
    if (line.front() == '#') return Outcome::kIgnored;
    if (line.front() == '{') {
      if (allows(Format::kGpsd) && isFromGpsd(line))
        return decodeGpsd(line, options_, clock_, reports);
      if (!allows(Format::kJsonLines)) return Outcome::kMalformed;
      auto report = reportInJson(line, clock_.now());
      if (!report) return Outcome::kMalformed;
      if (report->time != clock_.now()) clock_.state(report->time);
      // A sender's text must not reach TAK clients as if it had been parsed as an event.
      if (!options_.recorded) report->event = nullptr;
      reports.push_back(std::move(*report));
      return Outcome::kDecoded;
    }
    if (allows(Format::kBaseStation) && BaseStation::claims(line))
      return baseStation_.decode(line, clock_, reports);
    if (allows(Format::kNmea) || allows(Format::kGpsd)) return nmea_.decode(line, clock_, reports);
    return Outcome::kMalformed;
  }

  DecoderOptions options_;
  StreamClock clock_;
  Nmea nmea_;
  BaseStation baseStation_;
  std::string partial_;
  bool overlong_ = false;
};

// A stream may be joined in the middle of a message, so its first bytes prove nothing. Both kinds
// of decoder read it until one of them has decoded something.
class DetectingDecoder final : public Decoder {
 public:
  explicit DetectingDecoder(const DecoderOptions& options)
      : lines_(std::make_unique<LineDecoder>(options)), cot_(cotDecoder()) {}

  void feed(std::string_view bytes, scene::Time received, std::vector<Report>& reports) override {
    offer([&](Decoder& decoder) { decoder.feed(bytes, received, reports); });
  }
  void finish(scene::Time received, std::vector<Report>& reports) override {
    offer([&](Decoder& decoder) { decoder.finish(received, reports); });
  }

 private:
  template <class Step>
  void offer(const Step& step) {
    if (lines_) step(*lines_);
    if (lines_ && lines_->counts.decoded > 0) cot_ = nullptr;
    if (cot_) step(*cot_);
    if (cot_ && cot_->counts.decoded > 0) lines_ = nullptr;
    const Decoder& chosen = lines_ ? *lines_ : *cot_;
    counts = chosen.counts;
    firstStated = chosen.firstStated;
  }

  std::unique_ptr<Decoder> lines_, cot_;
};

}  // namespace

std::unique_ptr<Decoder> makeDecoder(const DecoderOptions& options) {
  if (options.format == Format::kCot) return cotDecoder();
  if (options.format == Format::kDetected) return std::make_unique<DetectingDecoder>(options);
  return std::make_unique<LineDecoder>(options);
}

bool looksLikeLog(std::string_view start) {
  std::vector<Report> reports;
  const auto countsAs = [&](Format format) {
    LineDecoder decoder({.format = format});
    reports.clear();
    decoder.feed(start, {}, reports);
    decoder.finish({}, reports);
    return decoder.counts;
  };
  for (const Format format : {Format::kGpsd, Format::kBaseStation, Format::kJsonLines}) {
    const DecoderCounts counts = countsAs(format);
    // Much JSON has an id, and much text has comments.
    const bool told =
        format == Format::kJsonLines
            ? std::ranges::any_of(reports,
                                  [](const Report& report) { return report.position.has_value(); })
            : counts.decoded > 0 || start.find("RMC,") != std::string_view::npos;
    if (told && counts.decoded + counts.ignored >= std::max<std::uint64_t>(counts.malformed, 1))
      return true;
  }
  return false;
}

}  // namespace tellurion::feeds
