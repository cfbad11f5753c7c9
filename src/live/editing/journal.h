#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/files.h"
#include "base/folder_lock.h"

namespace tellurion::live {

// A file of records that only grows until it is begun again, in a folder that it locks. A thread of
// its own writes all that has gathered, and then flushes once. One other thread calls it.
class Journal {
 public:
  struct Opened {
    std::unique_ptr<Journal> journal;
    std::vector<Bytes> records;  // None if it is new.
    bool damaged = false;        // More than a torn last write was lost. A copy has been kept.
  };
  // Its thread calls `onWritten` after each flush, and after a fault. With `fresh`, a file that is
  // there is set aside.
  [[nodiscard]] static Result<Opened> open(const std::filesystem::path& folder, bool fresh,
                                           std::function<void()> onWritten,
                                           const WarningSink& warn);
  ~Journal();

  // `mark` rises. A new journal is begun before anything is appended.
  void append(ByteSpan record, std::uint64_t mark);
  // The file is replaced by one whose first record is what that thread gets from `first`.
  void begin(std::function<Bytes()> first, std::uint64_t mark);

  // The last mark that is on the disk. After a fault nothing more is written.
  [[nodiscard]] Result<std::uint64_t> written() const;
  [[nodiscard]] Result<std::uint64_t> finish();  // Waits for all of it.

  struct Sizes {
    std::uint64_t first = 0, rest = 0, unwritten = 0;
  };
  Sizes sizes() const;
  const std::filesystem::path& file() const { return file_; }

 private:
  Journal(std::filesystem::path file, FolderLock lock, Sizes sizes,
          std::function<void()> onWritten);
  void run(const std::stop_token& stop);
  Result<> write(const std::function<Bytes()>& first, const Bytes& records);

  std::filesystem::path file_;
  FolderLock lock_;
  std::function<void()> onWritten_;
  std::shared_ptr<std::FILE> stream_;

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::function<Bytes()> first_;
  Bytes gathered_;
  std::uint64_t mark_ = 0;
  bool busy_ = false;
  Sizes sizes_;
  Result<std::uint64_t> written_ = 0;
  std::jthread writer_;
};

}  // namespace tellurion::live
