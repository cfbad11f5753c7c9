#include "engine/fetch/fetch_elements.h"

#include <algorithm>
#include <fstream>

#include "base/folder_lock.h"
#include "base/text.h"
#include "base/user_folders.h"
#include "base/wire.h"
#include "io/satellites/elements_file.h"
#include "net/http.h"
#include "net/url.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr int kOk = 200;
constexpr std::string_view kQuery = "{query}";

// What the server last said to an address.
struct Answer {
  scene::Time time;
  int status = 0;  // 0 while the request is under way.
  std::string body;
};

std::optional<Answer> answerIn(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  double seconds = 0;
  Answer answer;
  if (!(in >> seconds >> answer.status)) return std::nullopt;
  answer.time = scene::Time(scene::Seconds(seconds));
  std::getline(in.ignore(), answer.body, '\0');
  return answer;
}

Result<> keep(const Answer& answer, const fs::path& file) {
  return writeFileAtomically(
      file, bytesIn(fmt::format("{} {}\n{}", answer.time.time_since_epoch().count(), answer.status,
                                answer.body)));
}

Result<> checkOutput(const fs::path& output) {
  if (extensionOf(output) != ".csv") {
    return fail(ErrorKind::kUsage,
                "Elements are fetched as OMM, since two-line sets lack the newest satellites. Give "
                "-o NAME.csv.");
  }
  std::error_code ignored;
  if (!fs::is_directory(fs::absolute(output, ignored).parent_path(), ignored)) {
    return fail(ErrorKind::kMissing, "{}: there is no such folder. Make it first.",
                output.parent_path().string());
  }
  if (fs::file_size(output, ignored) == 0 || !fs::exists(output, ignored) ||
      fileHoldsElements(output))
    return {};
  return fail(ErrorKind::kInvalid,
              "{}: it holds something other than elements. Choose another name.", output.string());
}

// The request is noted first, so that it counts even if the program is killed.
Result<Answer> ask(const std::string& url, scene::Time now, const fs::path& file,
                   const std::stop_token& stop) {
  if (const auto noted = keep({now}, file); !noted) return failure(noted);
  const auto response =
      HttpClient({.attempts = 1}).get({.url = url, .followsRedirects = false}, stop);
  if (!response) {
    // Being offline must not use up the turn.
    std::error_code ignored;
    fs::remove(file, ignored);
    return failure(response);
  }
  Answer answer{now, response->status, {response->body.begin(), response->body.end()}};
  return keep(answer, file).map([&] { return std::move(answer); });
}

}  // namespace

Result<std::string> urlOf(const ElementsRequest& request) {
  const std::string group = lowerCase(request.group);
  if (group.empty() || group.size() > 64 ||
      group.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    return fail(
        ErrorKind::kUsage,
        "'{}' is not a group. Give one such as stations, visual, weather, gnss or active, or "
        "a catalogue number.",
        request.group);
  }
  const auto number = astro::catalogueNumberIn(group);
  std::string url = request.source.url;
  if (const std::size_t mark = url.find(kQuery); mark != std::string::npos)
    url.replace(mark, kQuery.size(), number ? fmt::format("CATNR={}", *number) : "GROUP=" + group);
  return url;
}

Result<FetchedElements> fetchElements(const ElementsRequest& request, const WarningSink& warn,
                                      const std::stop_token& stop) {
  const auto url = checkOutput(request.output).and_then([&] { return urlOf(request); });
  if (!url) return failure(url);
  const fs::path folder = request.stateFolder.empty()
                              ? userDirectory(UserFiles::kState) / "elements"
                              : request.stateFolder;
  std::error_code shownByTheLock;
  fs::create_directories(folder, shownByTheLock);
  const auto lock = FolderLock::tryToTake(folder);
  if (!lock) {
    return fail(
        ErrorKind::kUnavailable,
        "{}: another fetch of elements is using this folder, or it cannot be made. Try again "
        "when that has ended.",
        folder.string());
  }

  const fs::path file =
      folder / fmt::format("{}-{:x}", request.source.id, std::hash<std::string>()(*url));
  const auto last = answerIn(file);
  const bool resting = last && abs(request.now - last->time) < kElementsRest;
  const Result<Answer> answer = resting ? *last : ask(*url, request.now, file, stop);
  if (!answer) return failure(answer);

  const std::string name = withoutKeys(*url);
  const std::string wait =
      fmt::format("It is not asked again before {}.",
                  scene::timeText(ceil<std::chrono::seconds>(answer->time + kElementsRest)));
  if (answer->status != kOk) {
    return fail(ErrorKind::kUnavailable, "{}: {}. {}", name,
                answer->status == 0
                    ? "the last request was cut short"
                    : fmt::format("the server answered with the status {}", answer->status),
                wait);
  }
  Skips skips(name, warn);
  const auto satellites = satellitesIn(answer->body, name, skips);
  if (!satellites || satellites->empty()) {
    return fail(ErrorKind::kInvalid,
                "{}: the answer holds no elements. Check the name of the group \"{}\". {}", name,
                request.group, wait);
  }
  return skips.finish(satellites->size())
      .and_then([&] { return writeFileAtomically(request.output, bytesIn(answer->body)); })
      .map([&] {
        return FetchedElements{satellites->size(), answer->time, resting};
      });
}

}  // namespace tellurion
