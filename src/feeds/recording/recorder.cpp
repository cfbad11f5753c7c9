#include "feeds/recording/recorder.h"

#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <thread>
#include <utility>

#include "base/new_file.h"
#include "base/system.h"
#include "feeds/recording/encoder.h"
#include "feeds/recording/recording.h"

namespace tellurion::feeds {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kFlushInterval{500};
constexpr int kFlushesPerIdleMark = 10;
// What waits in memory for a full disk, and for a stalled one.
constexpr std::size_t kMostUnwrittenBytes = 128 << 20, kMostWaitingReports = 500'000;

}  // namespace

struct Recorder::State {
  fs::path file;
  WarningSink warn;
  std::atomic<std::uint64_t> written = 0;

  // The thread's own, until it has ended.
  std::shared_ptr<std::FILE> stream;
  std::optional<RecordingEncoder> encoder;
  Bytes unwritten;
  std::optional<std::string> fault;  // Why the last write failed.
  bool abandoned = false;

  std::mutex mutex;  // Guards what follows.
  std::condition_variable_any never;
  std::vector<std::function<void()>> tasks;
  std::optional<scene::Time> clock;
  std::size_t waitingReports = 0;
  std::uint64_t droppedReports = 0;
  bool begun = false;

  std::jthread thread;

  void post(std::function<void()> task) {
    const std::lock_guard lock(mutex);
    if (begun) tasks.push_back(std::move(task));
  }

  // A write that stops short is carried on later, so the file never has a gap.
  void write() {
    const Bytes fresh = encoder->take();
    unwritten.insert(unwritten.end(), fresh.begin(), fresh.end());
    if (unwritten.empty()) return;
    std::clearerr(stream.get());
    const std::size_t count = std::fwrite(unwritten.data(), 1, unwritten.size(), stream.get());
    const bool whole = count == unwritten.size() && flushToDisk(stream.get());
    const std::string cause = std::generic_category().message(errno);
    unwritten.erase(unwritten.begin(), unwritten.begin() + static_cast<std::ptrdiff_t>(count));
    written += count;
    if (whole && fault) {
      warn(fmt::format("{}: it is being written again, and nothing was lost.", file.string()));
    } else if (!whole && !fault) {
      warn(fmt::format(
          "{}: it cannot be written ({}). Make room on its disk: up to {} MiB wait in memory.",
          file.string(), cause, kMostUnwrittenBytes >> 20));
    }
    fault = whole ? std::nullopt : std::optional(cause);
    if (unwritten.size() <= kMostUnwrittenBytes) return;
    abandoned = true;
    unwritten = Bytes();
    warn(fmt::format(
        "{}: recording has stopped, for want of room. What was written can be replayed.",
        file.string()));
  }

  void run(const std::stop_token& stop) {
    int flushes = 0;
    for (bool last = false; !last;) {
      std::unique_lock lock(mutex);
      never.wait_for(lock, stop, kFlushInterval, [] { return false; });
      last = stop.stop_requested();
      const auto due = std::exchange(tasks, {});
      const auto time = clock;
      waitingReports = 0;
      lock.unlock();
      if (abandoned) continue;
      for (const auto& task : due) task();
      if (!encoder) continue;
      if (time && (last || ++flushes % kFlushesPerIdleMark == 0)) encoder->pass(*time);
      write();
    }
  }
};

Result<std::unique_ptr<Recorder>> Recorder::create(const fs::path& file, WarningSink warn) {
  if (!isRecording(file)) {
    return fail(ErrorKind::kUsage, "{}: a recording's name ends in {}, as in day{}.", file.string(),
                kRecordingExtension, kRecordingExtension);
  }
  auto state = std::make_unique<State>();
  state->file = file;
  state->warn = std::move(warn);
  std::FILE* stream = nullptr;
  for (int number = 2; (stream = std::fopen(state->file.c_str(), "wbxe")) == nullptr; ++number) {
    if (errno != EEXIST) return cannotWrite(file, {errno, std::generic_category()});
    state->file.replace_filename(
        fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string()));
  }
  std::setvbuf(stream, nullptr, _IONBF, 0);
  state->stream.reset(stream, [](std::FILE* open) { std::fclose(open); });
  state->thread =
      std::jthread([running = state.get()](const std::stop_token& stop) { running->run(stop); });
  return std::unique_ptr<Recorder>(new Recorder(std::move(state)));
}

Recorder::Recorder(std::unique_ptr<State> state) : state_(std::move(state)) {}

Recorder::~Recorder() {
  std::ignore = finish();
}

void Recorder::begin(std::shared_ptr<const scene::Scene> scene, std::span<const Report> picture,
                     scene::Time time) {
  {
    const std::lock_guard lock(state_->mutex);
    if (std::exchange(state_->begun, true)) return;
    state_->tasks.emplace_back([&state = *state_, first = std::move(scene), time] {
      state.encoder.emplace(*first, time);
    });
  }
  report(picture, time);
}

void Recorder::edit(scene::Command command, std::shared_ptr<const scene::Scene> after,
                    scene::Time time) {
  state_->post([&state = *state_, made = std::move(command), scene = std::move(after), time] {
    state.encoder->edit(made, *scene, time);
  });
}

void Recorder::report(std::span<const Report> reports, scene::Time time) {
  {
    const std::lock_guard lock(state_->mutex);
    if (state_->waitingReports > kMostWaitingReports) {
      state_->droppedReports += reports.size();
      return;
    }
    state_->waitingReports += reports.size();
  }
  state_->post([&state = *state_, batch = std::vector(reports.begin(), reports.end()), time] {
    for (const Report& each : batch) state.encoder->report(each, time);
  });
}

void Recorder::alert(Alert alert, scene::Time time) {
  state_->post(
      [&state = *state_, raised = std::move(alert), time] { state.encoder->alert(raised, time); });
}

void Recorder::pass(scene::Time time) {
  const std::lock_guard lock(state_->mutex);
  state_->clock = time;
}

Result<> Recorder::finish() {
  State& state = *state_;
  if (state.thread.joinable()) {
    state.thread.request_stop();
    state.thread.join();
    state.stream.reset();
    std::error_code ignored;
    if (!state.encoder) fs::remove(state.file, ignored);
  }
  const std::lock_guard lock(state.mutex);
  state.begun = false;
  if (state.fault) {
    return fail(ErrorKind::kUnavailable,
                "{}: its end could not be written ({}). The rest can be replayed.",
                state.file.string(), *state.fault);
  }
  if (state.droppedReports == 0) return {};
  return fail(
      ErrorKind::kUnavailable,
      "{}: {} reports are missing from it, because its disk was too slow. Record to a faster one.",
      state.file.string(), state.droppedReports);
}

const fs::path& Recorder::file() const {
  return state_->file;
}

std::uint64_t Recorder::bytesWritten() const {
  return state_->written;
}

}  // namespace tellurion::feeds
