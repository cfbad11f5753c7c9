#include <algorithm>

#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/scene_scripts.h"
#include "apps/cli/still_arguments.h"
#include "apps/cli/view_arguments.h"
#include "apps/cli/view_replay.h"
#include "apps/cli/work_values.h"
#include "audio/backend.h"
#include "base/counted.h"
#include "base/system.h"
#include "engine/film/film_choice.h"
#include "engine/film/film_job.h"
#include "engine/film/frame_sink.h"

namespace tellurion {
namespace {

template <class Number = double>
auto from(double lowest, double highest) {
  return [=](const std::string& text) {
    return parseNumber(text, lowest, highest).map([](double number) { return Number(number); });
  };
}

bool isMp4(const std::filesystem::path& path) {
  return extensionOf(path) == ".mp4";
}

std::string namesOf(const std::filesystem::path& output, const FilmReport& report) {
  if (isMp4(output)) return output.string();
  const std::string first = framePath(output, report.firstFrame).string();
  const auto last = framePath(output, report.firstFrame + report.frames - 1).filename();
  return report.frames == 1 ? first : first + " to " + last.string();
}

class Video : public Command {
 public:
  void declare(Options& options) override {
    const double longest = scene::kLongestFilm.count();
    options
        .value("-o,--output", "FILE", request_.output, parseText,
               "An .mp4, or numbered frames such as frames/%04d.png or .jpg")
        .required = true;
    options.heading("Film");
    options.flag("--orbit", orbit_, true, "Go round the middle of the view");
    options.value("--sweep", "ANGLE", choice_.orbit, from<Degrees>(-36'000, 36'000),
                  "How far an orbit goes, clockwise (default 360)");
    options.value("--chase", "NAME", choice_.chase, parseText, "Follow the item of that name");
    options.flag("--bookmarks", choice_.bookmarks, true, "Fly through the scene's bookmarks");
    options.value("--seconds", "NUMBER", choice_.length, from<scene::Seconds>(0.001, longest),
                  "The film's length; of the scene's own film, how much is made");
    options.value("--skip", "NUMBER", request_.skip, from<scene::Seconds>(0, longest),
                  "Leave out so many seconds at the start");
    options.value("--fps", "NUMBER", request_.fps, from(kLeastFps, kMostFps),
                  "Frames a second (default 24)");
    options.value("--speed", "FACTOR", choice_.speed, from(-1e9, 1e9),
                  "How many times faster than life the scene's clock runs");
    declareStill(options, request_.still, "Average so many views in each frame (default 1)");
    options.flag("--no-sound", request_.sound, false, "Leave out the scene's sounds");
    options.value("--shard", "I/N", request_.shard, parseShard,
                  "Make only part I of N; give all N MP4s as inputs to join them");
    declareView(options, view_);
    options.note(
        "With no move chosen, the camera stands at --at or --look-at, or else plays the scene's "
        "film,\nor else drifts round the view.");
  }

  Result<Printout> run() override {
    view_.caller = caller;
    prepareForBulkWork();
    if (!caller) audio::forgoSpeakers();  // A script may be running in the viewer.
    const CommandStop interruption(caller);
    const auto report = std::ranges::any_of(view_.inputs, isMp4)
                            ? joinFilmShards(view_.inputs, request_.output)
                            : make(interruption.token());
    if (!report) return failure(report);
    const double seconds = static_cast<double>(report->frames) / report->fps;
    const std::string name = namesOf(request_.output, *report);
    return Printout{fmt::format("{}: {}, {:.4g} s at {:g} fps\n", printable(name),
                                counted(report->frames, "frame"), seconds, report->fps),
                    Json::object({{"frames", report->frames},
                                  {"first_frame", report->firstFrame + 1},
                                  {"fps", report->fps},
                                  {"seconds", seconds}})};
  }

 private:
  Result<FilmReport> make(const std::stop_token& token) {
    if (orbit_ && !choice_.orbit) choice_.orbit = Degrees(360);
    auto opened = openView(view_);
    if (!opened) return failure(opened);
    if (view_.time) choice_.start = opened->picture.time;
    auto film = chooseFilmOf(*opened, view_.camera, choice_);
    if (!film) return failure(film);
    request_.film = std::move(*film);
    request_.picture = opened->picture;
    request_.size = view_.size;
    request_.still.samples = request_.still.samples.value_or(1);
    request_.length = choice_.length;
    // What is left of a film that --seconds has timed.
    if (choice_.length == lengthOf(request_.film)) request_.length.reset();
    if (opened->direct) {
      request_.beforeFrame = [&](scene::Seconds, Picture& picture, Camera& camera) {
        return opened->direct(picture, camera);
      };
    }
    ProgressBar bar;
    return renderFilm(opened->world, request_, reportWarning, bar.sink(), token);
  }

  ViewArguments view_;
  FilmChoice choice_;
  FilmRequest request_;
  bool orbit_ = false;
};

}  // namespace

std::unique_ptr<Command> videoCommand() {
  return std::make_unique<Video>();
}

}  // namespace tellurion
