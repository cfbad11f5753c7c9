#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "apps/cli/view_arguments.h"
#include "engine/bench_job.h"

namespace tellurion {
namespace {

Json jsonOf(const BenchReport& report) {
  Json json = Json::object({{"frame_ms", report.frame.count()},
                            {"cpu_ms", report.frameCpu.count()},
                            {"complete_ms", report.complete.count()},
                            {"triangles", report.triangles},
                            {"tiles", report.tiles},
                            {"peak_rss_mb", report.peakResidentMebibytes},
                            {"device", report.device}});
  if (report.dive) {
    json.add("dive_frames", report.dive->frames);
    json.add("dive_worst_ms", report.dive->worstFrame.count());
    json.add("dive_worst_cpu_ms", report.dive->worstFrameCpu.count());
  }
  if (!report.passes.empty()) {
    Json passes = Json::object({});
    for (const auto& [name, time] : report.passes) passes.add(name, time.count());
    json.add("pass_ms", passes);
  }
  return json;
}

std::string frameText(Milliseconds whole, Milliseconds cpu) {
  return fmt::format("{:.2f} ms, with {:.2f} ms of the render thread's time", whole.count(),
                     cpu.count());
}

std::string textOf(const BenchReport& report) {
  std::string text = printable(report.device) + "\n";
  text += labelledLine("Frame", frameText(report.frame, report.frameCpu));
  text +=
      labelledLine("Complete", fmt::format("{:.0f} ms from the start", report.complete.count()));
  text += labelledLine("Drawn",
                       fmt::format("{} triangles in {} tiles", report.triangles, report.tiles));
  text +=
      labelledLine("Memory", fmt::format("{:.0f} MiB at the peak", report.peakResidentMebibytes));
  if (const auto& dive = report.dive) {
    text += labelledLine("Dive", fmt::format("{} frames, at worst {}", dive->frames,
                                             frameText(dive->worstFrame, dive->worstFrameCpu)));
  }
  for (const auto& [name, time] : report.passes) {
    text += fmt::format("  {:<14}{:8.2f} ms\n", name, time.count());
  }
  return text;
}

class Bench : public Command {
 public:
  void declare(Options& options) override {
    options.value("--frames", "N", frames_, parseFrames, "How many to time (default 15)");
    options.flag("--dive", dive_, true, "Also time a flight from orbit, with nothing loaded");
    options.flag("--passes", passes_, true, "Also time each pass on the device");
    declareView(options, view_);
  }

  Result<Printout> run() override {
    view_.caller = caller;
    const auto opened = openView(view_);
    if (!opened) return failure(opened);
    const auto report = runBench(opened->world, {opened->camera, opened->picture, view_.size,
                                                 frames_, dive_, reportWarning, passes_});
    if (!report) return failure(report);
    return Printout{textOf(*report), jsonOf(*report)};
  }

 private:
  ViewArguments view_;
  int frames_ = BenchRequest().frames;
  bool dive_ = false, passes_ = false;
};

}  // namespace

std::unique_ptr<Command> benchCommand() {
  return std::make_unique<Bench>();
}

}  // namespace tellurion
