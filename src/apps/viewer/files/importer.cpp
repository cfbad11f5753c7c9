#include "apps/viewer/files/importer.h"

#include "apps/viewer/controls.h"
#include "apps/viewer/dialogs.h"
#include "apps/viewer/file_dialogs.h"
#include "scene/edits.h"

namespace tellurion::viewer {
namespace {

// Maps draw under all items, so that is where the tree lists them: above the other maps, but
// beneath finer heights. `stack` has the top level's layers, as far as its top map.
std::size_t indexFor(scene::Id map, const std::vector<scene::Id>& stack, const Reading& reading) {
  const auto& cells = reading.cellMetres;
  const auto isFiner = [&](scene::Id other) {
    // The cells of neighbouring sheets differ a little.
    return cells.contains(map) && cells.contains(other) && cells.at(other) < 0.9 * cells.at(map);
  };
  return std::ranges::find_if(stack, isFiner) - stack.begin();
}

scene::Command commandFor(const Reading& reading, const scene::Scene& scene) {
  std::vector<scene::Id> stack;
  std::ranges::transform(scene.layers, std::back_inserter(stack), &scene::Layer::id);
  while (!stack.empty() && scene.layers[stack.size() - 1].map.empty()) stack.pop_back();

  std::vector<scene::Command> commands;
  for (const scene::Layer& map : reading.maps) {
    if (findLayer(scene, map.id)) {
      commands.push_back(editLayer(scene, map.id, [&](scene::Layer& layer) {
        layer.map = map.map;
        layer.visible = true;
      }));
      continue;
    }
    const std::size_t index = indexFor(map.id, stack, reading);
    stack.insert(stack.begin() + static_cast<std::ptrdiff_t>(index), map.id);
    commands.push_back(scene::addLayer(map, {}, index));
  }
  commands.push_back(addScene(reading.items));
  return joined(std::move(commands));
}

}  // namespace

void Importer::add(std::vector<Input> inputs) {
  if (inputs.empty()) return;
  desk_.banner.hide();
  const QString activity = "Reading " + shortName(inputs);
  jobs_.startInTurn(activity, "Nothing was added.", [this, inputs = std::move(inputs)] {
    const Setting setting{desk_.plan.scene(), desk_.plan.time(), desk_.workspace.world(),
                          desk_.workspace.options(), desk_.warn};
    return [this, inputs, setting](const ProgressSink& progress, const std::stop_token& stop) {
      return readInputs(inputs, setting, progress, stop).map([this](Reading reading) {
        return JobStrip::Sequel([this, read = std::move(reading)] { return take(read); });
      });
    };
  });
}

QString Importer::take(const Reading& reading) {
  for (const std::string& skip : reading.skips) desk_.warn(skip);
  const std::size_t count = countItems(reading.items);
  const QString name = shortName(reading.accepted);
  QString outcome = reading.items.layers.empty()
                        ? "Added " + name
                        : "Imported " + countText(count, "item") + " from " + name;
  if (!reading.refusals.empty()) {
    reportRefusals(reading);
  } else if (!reading.skips.empty()) {
    desk_.banner.notify(outcome + ", but not everything:", reading.skips);
  }
  if (reading.accepted.empty()) return {};

  Plan& plan = desk_.plan;
  if (reading.world) desk_.workspace.adopt(*reading.world);
  if (!plan.apply(commandFor(reading, *plan.scene()),
                  (reading.maps.empty() ? "Import " : "Add ") + name))
    return {};
  if (reading.time) plan.setTime(*reading.time);
  scene::Scene added{.layers = reading.items.layers, .settings = plan.scene()->settings};
  added.layers.insert(added.layers.end(), reading.maps.begin(), reading.maps.end());
  desk_.pilot.frame(std::move(added), plan.time());
  return outcome;
}

void Importer::reportRefusals(const Reading& reading) {
  std::vector<std::string> lines;
  std::vector<Input> lacking;
  for (const auto& [input, error] : reading.refusals) {
    lines.push_back(error.message);
    if (namesOptions(error.message) && !input.name.empty()) lacking.push_back(input);
  }
  const Task retry = [this, lacking] {
    askInputOptions(&desk_.window, lacking,
                    [this](std::vector<Input> inputs) { add(std::move(inputs)); });
  };
  desk_.banner.report(lines, "Open with Options…", lacking.empty() ? nullptr : retry);
}

void Importer::relocate(scene::Id layer) {
  chooseFiles(&desk_.window, "Find the Map's File", Wanted::kMaps,
              [this, layer](const std::vector<Input>& chosen) {
                desk_.banner.hide();
                const auto move = [&](scene::Layer& one) {
                  one.map =
                      one.map.substr(0, one.map.rfind(pathOfMap(one.map))) + chosen.front().name;
                };
                desk_.plan.apply(editLayer(*desk_.plan.scene(), layer, move), "Change Map File");
              });
}

}  // namespace tellurion::viewer
