#include "apps/viewer/tools/tool_box.h"

#include "apps/viewer/tools/actions.h"
#include "apps/viewer/tools/drawing_tools.h"
#include "apps/viewer/tools/node_tools.h"

namespace tellurion::viewer {

// The keys keep clear of those that steer the camera.
ToolBox::ToolBox(Canvas& canvas, Stamp& stamp) : QToolBar("Tools") {
  using Kind = scene::Drawing::Kind;
  using Form = scene::Ring::Form;
  setObjectName("tools");
  add("&Select", "mouse-pointer-2", "V", "Select, move and reshape",
      std::make_unique<SelectTool>(canvas, false));
  add("&Box Select", "square-dashed-mouse-pointer", "B", "Select all that is in a box",
      std::make_unique<SelectTool>(canvas, true));
  addSeparator();
  add("&Place", "map-pin", "P", "Place teams, units and other entities",
      makePlaceTool(canvas, stamp), true);
  add("Place on a Li&ne", "git-commit-horizontal", "Shift+P", "Space entities evenly on a line",
      makePlaceAlongTool(canvas, stamp), true);
  add("Place &on a Grid", "grip", "O", "Set entities out in rows and columns",
      makePlaceOnGridTool(canvas, stamp), true);
  addSeparator();
  add("Model", "box", "Ctrl+M", "Place a glTF or OBJ model", makeModelTool(canvas));
  add("Lamp or E&ffect", "lightbulb", "Ctrl+Shift+M", "Place lamps, fire, smoke, spray and sounds",
      makeEffectTool(canvas));
  add("Wal&k", "footprints", "Shift+W", "Walk over the ground and through models",
      makeWalkTool(canvas));
  addSeparator();
  add("&Range Ring", "circle-dot", "C", "A circle on the ground",
      makeRingTool(canvas, Form::kDraped));
  add("S&ector", "chart-pie", "Shift+C", "Part of a ring, with a bearing and a sweep",
      makeRingTool(canvas, Form::kDraped, true));
  add("C&ylinder", "cylinder", "X", "A ring with a floor and a ceiling",
      makeRingTool(canvas, Form::kCylinder));
  add("&Dome", "rainbow", "Shift+X", "All that is within a straight range",
      makeRingTool(canvas, Form::kDome));
  addSeparator();
  add("&Line", "spline", "L", "A line on the ground", makeLineTool(canvas, Kind::kPlain));
  add("Rou&te", "route", "Shift+L", "A line whose vertices are waypoints",
      makeLineTool(canvas, Kind::kRoute));
  add("&Area", "pentagon", "Y", "An outline with a fill", makeAreaTool(canvas));
  add("&Hole", "squares-subtract", "H", "Cut a hole in an area", makeHoleTool(canvas));
  add("&Corridor", "road", "K", "All that is within a width of a line",
      makeLineTool(canvas, Kind::kCorridor));
  add("Arro&w", "arrow-big-right", "J", "A broad arrow, from tail to head",
      makeLineTool(canvas, Kind::kArrow));
  add("Boundary", "fence", "Shift+B", "A line of dashes and dots",
      makeLineTool(canvas, Kind::kBoundary));
  add("Te&xt", "type", "T", "Words on the map", makeTextTool(canvas));
  add("Sector &Grid", "grid-3x3", "Shift+G", "A rectangle cut into named cells",
      makeSectorGridTool(canvas));
  addSeparator();
  add("&Measure", "ruler", "M", "Measure distances and bearings", makeMeasureTool(canvas, false));
  add("Measure Area", "land-plot", "Shift+M", "Measure an area and its perimeter",
      makeMeasureTool(canvas, true));
  entries_.front().action->setChecked(true);
}

QAction* ToolBox::add(const QString& name, std::string_view iconName, const char* key,
                      const QString& tip, std::unique_ptr<Tool> tool, bool laysDown) {
  QAction* action = makeAction(&group_, name, iconName, {{key}},
                               [this, index = entries_.size()] { take(index); });
  action->setCheckable(true);
  action->setAutoRepeat(false);
  action->setToolTip(
      QString("<p style='white-space:pre'><b>%1</b>  %2<br>%3").arg(action->iconText(), key, tip));
  addAction(action);
  entries_.push_back({std::move(tool), action, laysDown});
  return action;
}

void ToolBox::take(std::size_t index) {
  tool().reset();
  current_ = index;
  entries_[index].action->setChecked(true);
  onChange();
}

}  // namespace tellurion::viewer
