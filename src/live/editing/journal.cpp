#include "live/editing/journal.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/format_version.h"
#include "base/new_file.h"
#include "base/system.h"
#include "base/text.h"
#include "base/wire.h"
#include "live/transport/keys.h"

namespace tellurion::live {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMark = "tellurion-journal ";
constexpr int kVersion = 1;
constexpr std::size_t kFrameBytes = 16;

// The length has a check of its own, so that a damaged one is not taken for a torn tail.
std::uint64_t checkOf(std::uint64_t length) {
  return (length * 2654435761U + 0x9E3779B9U) & 0xFFFFFFFFU;
}

Bytes frameOf(ByteSpan record) {
  return WireWriter()
      .fixed(record.size(), 4)
      .fixed(checkOf(record.size()), 4)
      .fixed(shortHashOf(record), 8)
      .bytes;
}

std::optional<ByteSpan> recordAt(ByteSpan bytes) {
  WireReader in(bytes);
  const std::uint64_t length = in.fixed(4);
  in.expect(in.fixed(4) == checkOf(length));
  const std::uint64_t hash = in.fixed(8);
  const ByteSpan record = in.raw(length);
  if (!in.ok() || shortHashOf(record) != hash) return std::nullopt;
  return record;
}

fs::path unusedBeside(const fs::path& file, std::string_view word) {
  std::error_code ignored;
  for (int number = 1;; ++number) {
    fs::path name = fmt::format("{}.{}-{}", file.string(), word, number);
    if (!fs::exists(name, ignored)) return name;
  }
}

// A new name is on the disk only once its folder has been flushed.
bool flushFolder(const fs::path& folder) {
  const int handle = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  const bool flushed = handle >= 0 && (fsync(handle) == 0 || errno == EINVAL);
  if (handle >= 0) close(handle);
  return flushed;
}

// Returns the length of its first line.
Result<std::size_t> checkHeading(const fs::path& file, std::string_view text) {
  const std::size_t end = text.substr(0, 40).find('\n');
  const auto version = text.starts_with(kMark) && end != std::string_view::npos
                           ? numberIn<int>(text.substr(kMark.size(), end - kMark.size()))
                           : std::nullopt;
  if (version == kVersion) return end + 1;
  if (version > kVersion) return fromNewerVersion(file, *version, kVersion);
  return fail(ErrorKind::kInvalid,
              "{}: it is not a Tellurion journal. Name another folder with --journal.",
              file.string());
}

// Reads what is sound, and cuts off the rest.
Result<Journal::Sizes> recover(const fs::path& file, const Bytes& bytes, Journal::Opened& opened,
                               const WarningSink& warn) {
  const auto heading = checkHeading(file, textIn(bytes));
  if (!heading) return failure(heading);
  ByteSpan rest = ByteSpan(bytes).subspan(*heading);
  while (const auto record = recordAt(rest)) {
    opened.records.emplace_back(record->begin(), record->end());
    rest = rest.subspan(kFrameBytes + record->size());
  }
  if (opened.records.empty()) {
    return fail(ErrorKind::kCorrupt,
                "{}: the scene in it is damaged. Restore a copy, or start again with --fresh.",
                file.string());
  }
  for (std::size_t at = 1; at < rest.size() && !opened.damaged; ++at)
    opened.damaged = recordAt(rest.subspan(at)).has_value();
  std::error_code error;
  if (opened.damaged) {
    const fs::path copy = unusedBeside(file, "damaged");
    if (!fs::copy_file(file, copy, error)) return cannotWrite(copy, error);
    warn(
        fmt::format("{}: it is damaged after record {}, so the later edits are left out. The whole "
                    "of it is kept as {}.",
                    file.string(), opened.records.size(), copy.filename().string()));
  }
  const std::size_t sound = bytes.size() - rest.size();
  if (!rest.empty()) fs::resize_file(file, sound, error);
  if (error) return cannotWrite(file, error);
  return Journal::Sizes{opened.records[0].size(), sound - opened.records[0].size()};
}

}  // namespace

Result<Journal::Opened> Journal::open(const fs::path& folder, bool fresh,
                                      std::function<void()> onWritten, const WarningSink& warn) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) return cannotWrite(folder, error);
  auto lock = FolderLock::tryToTake(folder);
  if (!lock) {
    return fail(ErrorKind::kUnavailable,
                "{}: another server is using this journal. Stop it, or name another folder with "
                "--journal.",
                folder.string());
  }
  const fs::path file = folder / "journal";
  const auto bytes = readFile(file);
  if (!bytes && bytes.error().kind != ErrorKind::kMissing) return failure(bytes);
  Opened opened;
  Result<Sizes> sizes = Sizes();
  if (bytes && fresh && textIn(*bytes).starts_with(kMark)) {
    const fs::path aside = unusedBeside(file, "old");
    if (const auto moved = moveIntoPlace(file, aside); !moved) return failure(moved);
    warn(fmt::format("The earlier journal is kept as {}.", aside.string()));
  } else if (bytes) {
    sizes = recover(file, *bytes, opened, warn);
  }
  if (!sizes) return failure(sizes);
  opened.journal.reset(new Journal(file, std::move(*lock), *sizes, std::move(onWritten)));
  // A server that was killed may have written these and not flushed them.
  if (!opened.records.empty()) {
    if (const auto flushed = opened.journal->write({}, {}); !flushed) return failure(flushed);
  }
  return opened;
}

Journal::Journal(fs::path file, FolderLock lock, Sizes sizes, std::function<void()> onWritten)
    : file_(std::move(file)),
      lock_(std::move(lock)),
      onWritten_(std::move(onWritten)),
      sizes_(sizes),
      writer_([this](const std::stop_token& stop) { run(stop); }) {}

Journal::~Journal() {
  std::ignore = finish();
}

void Journal::append(ByteSpan record, std::uint64_t mark) {
  const Bytes frame = frameOf(record);
  const std::lock_guard lock(mutex_);
  gathered_.insert(gathered_.end(), frame.begin(), frame.end());
  gathered_.insert(gathered_.end(), record.begin(), record.end());
  sizes_.rest += frame.size() + record.size();
  mark_ = mark;
  changed_.notify_all();
}

void Journal::begin(std::function<Bytes()> first, std::uint64_t mark) {
  const std::lock_guard lock(mutex_);
  first_ = std::move(first);
  gathered_.clear();
  sizes_.rest = 0;
  mark_ = mark;
  changed_.notify_all();
}

Result<std::uint64_t> Journal::written() const {
  const std::lock_guard lock(mutex_);
  return written_;
}

Result<std::uint64_t> Journal::finish() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !written_ || (!busy_ && !first_ && gathered_.empty()); });
  return written_;
}

Journal::Sizes Journal::sizes() const {
  const std::lock_guard lock(mutex_);
  return {sizes_.first, sizes_.rest, gathered_.size()};
}

Result<> Journal::write(const std::function<Bytes()>& first, const Bytes& records) {
  const auto fault = [&] { return cannotWrite(file_, {errno, std::generic_category()}); };
  if (first) {
    const Bytes record = first();
    if (record.size() > UINT32_MAX)
      return cannotWrite(file_, make_error_code(std::errc::file_too_large));
    stream_.reset();
    auto replaced = replaceFile(file_, [&](NewFile& output) {
      return output.write(bytesIn(fmt::format("{}{}\n", kMark, kVersion)))
          .and_then([&] { return output.write(frameOf(record)); })
          .and_then([&] { return output.write(record); });
    });
    if (!replaced) return replaced;
    const std::lock_guard lock(mutex_);
    sizes_.first = record.size();
  }
  if (!stream_) {
    const fs::path folder = file_.parent_path();
    flushFolder(folder / "..");
    std::FILE* stream = flushFolder(folder) ? std::fopen(file_.c_str(), "abe") : nullptr;
    if (!stream) return fault();
    stream_.reset(stream, [](std::FILE* closed) { std::fclose(closed); });
  }
  if (!records.empty() && std::fwrite(records.data(), records.size(), 1, stream_.get()) != 1)
    return fault();
  return flushToDisk(stream_.get()) ? Result<>() : fault();
}

void Journal::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (written_ && changed_.wait(lock, stop, [&] { return first_ || !gathered_.empty(); })) {
    const std::function<Bytes()> first = std::exchange(first_, nullptr);
    const Bytes records = std::exchange(gathered_, {});
    const std::uint64_t mark = mark_;
    busy_ = true;
    lock.unlock();
    const Result<> outcome = write(first, records);
    lock.lock();
    busy_ = false;
    written_ = outcome.map([&] { return mark; });
    changed_.notify_all();
    onWritten_();
  }
}

}  // namespace tellurion::live
