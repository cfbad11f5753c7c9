#include "engine/fetch/daily_limit.h"

#include <algorithm>
#include <chrono>
#include <fstream>

#include "base/files.h"
#include "base/user_folders.h"

namespace tellurion {
namespace {

std::filesystem::path fileOf(const Source& source) {
  return userDirectory(UserFiles::kState) / "requests" / source.id;
}

std::int64_t today() {
  using namespace std::chrono;
  return floor<days>(system_clock::now()).time_since_epoch().count();
}

std::int64_t usedToday(const Source& source) {
  std::int64_t day = 0, used = 0;
  std::ifstream(fileOf(source)) >> day >> used;
  return day == today() ? used : 0;
}

}  // namespace

Result<> checkDailyLimit(const Source& source, std::uint64_t requests) {
  const std::int64_t used = usedToday(source);
  if (source.requestsPerDay == 0 || used + requests <= source.requestsPerDay) return {};
  return fail(ErrorKind::kUnavailable,
              "{}: this takes {} requests, but the source allows {} a day, and {} were made today. "
              "Fetch a smaller area or less detail, or wait until midnight UTC.",
              source.id, requests, source.requestsPerDay, used);
}

Result<> countRequests(const Source& source, std::int64_t requests) {
  if (source.requestsPerDay == 0) return {};
  const std::string line =
      fmt::format("{} {}\n", today(), std::max<std::int64_t>(usedToday(source) + requests, 0));
  std::error_code shownByTheWrite;
  std::filesystem::create_directories(fileOf(source).parent_path(), shownByTheWrite);
  return writeFileAtomically(fileOf(source), Bytes(line.begin(), line.end()));
}

}  // namespace tellurion
