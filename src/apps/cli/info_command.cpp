#include "apps/cli/addition_printout.h"
#include "apps/cli/command.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/recording_printout.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "base/counted.h"
#include "engine/info_job.h"
#include "engine/models/model_input.h"
#include "feeds/recording/recording.h"
#include "io/pack/pack_file.h"

namespace tellurion {
namespace {

Json jsonOf(const InputSummary& layer) {
  Json json = Json::object({{"name", layer.name},
                            {"kind", layer.kind},
                            {"body", layer.body.empty() ? std::string(kEarth) : layer.body},
                            {"bounds", layer.bounds},
                            {"resolution_m", layer.resolutionMetres},
                            {"format", layer.format},
                            {"crs", layer.crs},
                            {"credit", layer.credit.empty() ? Json() : Json(layer.credit)}});
  if (layer.zooms) {
    json.add("tile_size", layer.width);
    json.add("levels", Json::array({layer.zooms->first, layer.zooms->last}));
  } else {
    json.add("size", Json::array({layer.width, layer.height}));
    json.add("files", layer.files);
  }
  return json;
}

std::string sizeText(const InputSummary& layer) {
  if (layer.zooms) {
    return fmt::format("levels {} to {}, tiles of {} pixels", layer.zooms->first, layer.zooms->last,
                       layer.width);
  }
  return fmt::format("{} × {} cells{}", layer.width, layer.height,
                     layer.files > 1 ? fmt::format(", joined from {} files", layer.files) : "");
}

std::string textOf(const InputSummary& layer) {
  const Bounds& box = layer.bounds;
  std::string text = printable(layer.name) + "\n";
  text += labelledLine("Kind", std::string(layer.kind));
  text += labelledLine("Body", layer.body);
  text += labelledLine("Format", layer.format);
  text += labelledLine("Size", sizeText(layer));
  text += labelledLine("Resolution", resolutionText(layer.resolutionMetres));
  text += labelledLine("System", layer.crs);
  text += labelledLine("Latitude", fmt::format("{:.6f} to {:.6f}", box.south, box.north));
  text += labelledLine("Longitude", fmt::format("{:.6f} to {:.6f}", box.west, box.east));
  return text + labelledLine("Credit", layer.credit);
}

Json jsonOfSceneLayer(const LayerSummary& layer) {
  return Json::object({{"name", layer.name},
                       {"depth", layer.depth},
                       {"visible", layer.visible},
                       {"map", layer.isMap},
                       {"items", layer.items}});
}

std::string textOf(const LayerSummary& layer) {
  const std::string items = ": " + counted(layer.items, "item");
  return fmt::format("{:{}}{}{}{}\n", "", 2 + 2 * layer.depth,
                     layer.name.empty() ? "Unnamed" : printable(layer.name),
                     layer.isMap       ? ": a map"
                     : layer.items > 0 ? items
                                       : "",
                     layer.visible ? "" : " (hidden)");
}

Printout printoutOf(const ModelSummary& model, const std::string& file) {
  const auto listed = [](const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names)
      text += (text.empty() ? "" : ", ") + (name.empty() ? "(unnamed)" : name);
    return text.empty() ? "none" : text;
  };
  std::vector<std::string> clips;
  clips.reserve(model.clips.size());
  for (const auto& [name, seconds] : model.clips)
    clips.push_back(fmt::format("{} ({:.3g} s)", name, seconds));
  const glm::dvec3 size = model.size;
  // To four digits of the longest side, so that a flat one is 0 m thick.
  const double unit =
      std::pow(10, 3 - std::floor(std::log10(std::max({size.x, size.y, size.z, 1e-3}))));
  const auto shown = [&](double metres) {
    return fmt::format("{:.10g}", std::round(metres * unit) / unit);
  };
  const auto jsonOfName = [](const std::string& name) { return Json(name); };
  const auto jsonOfClip = [](const auto& clip) {
    return Json::object({{"name", clip.first}, {"seconds", clip.second}});
  };
  return {printable(file) + "\n" + labelledLine("Kind", "model") +
              labelledLine("Size", fmt::format("{} m wide, {} m long, {} m high", shown(size.x),
                                               shown(size.y), shown(size.z))) +
              labelledLine("Triangles", std::to_string(model.triangles)) +
              labelledLine("Materials", listed(model.materials)) +
              labelledLine("Parts", listed(model.parts)) + labelledLine("Clips", listed(clips)),
          Json::object({{"kind", std::string("model")},
                        {"bounds", Json()},
                        {"size_m", Json::array({size.x, size.y, size.z})},
                        {"triangles", model.triangles},
                        {"materials", Json::arrayOf(model.materials, jsonOfName)},
                        {"parts", Json::arrayOf(model.parts, jsonOfName)},
                        {"clips", Json::arrayOf(model.clips, jsonOfClip)}})};
}

class Info : public Command {
 public:
  void declare(Options& options) override {
    declareInputs(options, inputs_).required = true;
    declareInputOptions(options, inputOptions_);
  }

  Result<Printout> run() override {
    if (inputs_.size() != 1) return fail(ErrorKind::kUsage, "info takes one input.");
    if (feeds::isRecording(inputs_[0])) return recordingPrintout(inputs_[0]);
    if (isModelFile(inputs_[0])) {
      return summariseModel(inputs_[0], reportWarning).map([&](const ModelSummary& model) {
        return printoutOf(model, inputs_[0]);
      });
    }
    const auto report = describeInput(inputs_[0], inputOptions_, reportWarning);
    if (!report) return failure(report);
    if (report->addition) return additionPrintout(*report->addition, *report->system);

    Json json = Json::object({{"kind", report->kind},
                              {"bounds", report->bounds},
                              {"layers", Json::arrayOf(report->layers, jsonOf)}});
    const bool isScene = report->kind == "scene" || report->kind == "items";
    std::string text = isScene || isPackFile(inputs_[0]) ? printable(inputs_[0]) + " holds:\n" : "";
    std::size_t items = 0;
    for (const LayerSummary& layer : report->sceneLayers) {
      text += textOf(layer);
      items += layer.items;
    }
    if (isScene) {
      json.add("items", items);
      json.add("scene_layers", Json::arrayOf(report->sceneLayers, jsonOfSceneLayer));
    }
    for (const InputSummary& layer : report->layers) text += textOf(layer);
    return Printout{text, json};
  }

 private:
  std::vector<std::string> inputs_;
  InputOptions inputOptions_;
};

}  // namespace

std::unique_ptr<Command> infoCommand() {
  return std::make_unique<Info>();
}

}  // namespace tellurion
