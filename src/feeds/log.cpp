#include "feeds/log.h"

#include <algorithm>
#include <climits>

#include "feeds/tracker.h"

namespace tellurion::feeds {
namespace {

constexpr std::size_t kBufferBytes = 1 << 16;
constexpr int kMostLinesBeforeDate = 20'000;

// In order of time, with the last of those that share one.
void tidy(std::vector<scene::Fix>& fixes) {
  std::vector<std::pair<scene::Time, std::size_t>> order;
  order.reserve(fixes.size());
  for (const scene::Fix& fix : fixes) order.emplace_back(fix.time, order.size());
  std::ranges::sort(order);
  std::vector<scene::Fix> kept;
  for (const auto& [time, index] : order) {
    if (!kept.empty() && kept.back().time == time) kept.pop_back();
    kept.push_back(fixes[index]);
  }
  fixes = std::move(kept);
}

scene::Track trackOf(const std::vector<scene::Fix>& fixes, scene::Seconds life) {
  // A logger may keep one fix in ten minutes, and its track is not all gaps.
  std::vector<scene::Seconds> gaps;
  for (std::size_t i = 1; i < fixes.size(); ++i) gaps.push_back(fixes[i].time - fixes[i - 1].time);
  const auto median = gaps.begin() + static_cast<std::ptrdiff_t>((gaps.size() - 1) / 2);
  std::ranges::nth_element(gaps, median);
  const scene::Seconds longest = std::max(life, *median * 10);

  scene::Track track;
  for (const scene::Fix& fix : fixes) {
    if (track.segments.empty() || fix.time - track.segments.back().back().time > longest)
      track.segments.emplace_back();
    track.segments.back().push_back(fix);
  }
  return track;
}

}  // namespace

LogReader::LogReader(std::unique_ptr<std::istream> stream, scene::Time saved,
                     DecoderOptions options)
    : stream_(std::move(stream)), options_(std::move(options)), start_(saved) {
  options_.recorded = true;
  size_ = std::max<std::streamoff>(stream_->seekg(0, std::ios::end).tellg(), 0);
  rewind();
  std::vector<Report> reports;
  std::optional<scene::Time> first;
  for (; !first && line_ < kMostLinesBeforeDate && next(reports); reports.clear()) {
    if (!reports.empty() && reports[0].uid.starts_with("icao:"))
      linesPerSecond_ = 10 * kUntimedLinesPerSecond;
    first = !reports.empty() && reports[0].event ? reports[0].time : decoder_->firstStated;
  }
  dated_ = first.has_value();
  const double lines =
      line_ * static_cast<double>(size_) / static_cast<double>(std::max<std::uint64_t>(read_, 1));
  start_ = first.value_or(saved - scene::Seconds(std::round(lines / linesPerSecond_)));
  rewind();
}

void LogReader::rewind() {
  stream_->clear();
  stream_->seekg(0);
  decoder_ = makeDecoder(options_);
  buffer_.clear();
  used_ = read_ = line_ = 0;
  ended_ = false;
  atLineStart_ = true;
}

bool LogReader::next(std::vector<Report>& reports) {
  if (ended_) return false;
  if (used_ == buffer_.size()) {
    buffer_.resize(kBufferBytes);
    buffer_.resize(stream_->read(buffer_.data(), kBufferBytes).gcount());
    used_ = 0;
  }
  if (atLineStart_ && !buffer_.empty() && line_ < INT_MAX) ++line_;
  const scene::Time time = start_ + scene::Seconds(dated_ ? 0 : line_ / linesPerSecond_);
  if (buffer_.empty()) {
    decoder_->finish(time, reports);
    return ended_ = true;
  }
  std::string_view piece = std::string_view(buffer_).substr(used_);
  const std::size_t end = piece.find('\n');
  atLineStart_ = end != std::string_view::npos;
  if (atLineStart_) piece = piece.substr(0, end + 1);
  used_ += piece.size();
  read_ += piece.size();
  decoder_->feed(piece, time, reports);
  return true;
}

scene::Time savedAt(const std::filesystem::path& file) {
  std::error_code fault;
  const auto written = std::filesystem::last_write_time(file, fault);
  return std::chrono::floor<std::chrono::seconds>(fault ? std::chrono::system_clock::now()
                                                        : std::chrono::file_clock::to_sys(written));
}

void LogTracks::add(const Report& report) {
  const auto [found, added] = indices_.try_emplace(report.uid, things_.size());
  if (added) things_.push_back({Thing(report.uid)});
  Logged& logged = things_[found->second];
  if (report.kind == Report::Kind::kExpire) return;
  if (report.time >= logged.thing.known().time)
    logged.deleted = report.kind == Report::Kind::kDelete;
  if (report.kind == Report::Kind::kDelete) return;
  logged.thing.merge(report, report.time);
  if (!report.position || !isValid(*report.position)) return;
  if (!logged.fixes.empty() && logged.fixes.back().time == report.time) logged.fixes.pop_back();
  logged.fixes.push_back({report.time, *report.position});
  logged.aloft |= report.aloft;
}

std::size_t LogTracks::countUnplaced() const {
  return std::ranges::count_if(
      things_, [](const Logged& logged) { return !logged.deleted && !logged.thing.isPlaced(); });
}

std::vector<scene::Item> LogTracks::takeItems() {
  std::vector<scene::Item> items;
  for (Logged& logged : things_) {
    const Report& known = logged.thing.known();
    tidy(logged.fixes);
    const bool tracked = logged.fixes.size() > 1 && !known.shape;
    if (!logged.thing.isPlaced() || (logged.deleted && !tracked)) continue;
    scene::Item& item = items.emplace_back(logged.thing.item());
    item.id = idOf(known.uid);
    if (tracked) {
      // A log that starts in the middle of a fix has lost the sentence with its height.
      if (StatedHeight& first = logged.fixes[0].position.height;
          known.uid.starts_with("gps:") && first == scene::Position().height)
        first = logged.fixes[1].position.height;
      item.track = trackOf(logged.fixes, logged.thing.kind().life);
      item.clamped = !logged.aloft;
    } else if (!known.event && !known.shape) {
      item.attributes.set("reported", {scene::timeText(logged.thing.placedAt())});
    }
  }
  things_.clear();
  indices_.clear();
  return items;
}

}  // namespace tellurion::feeds
