#include "apps/viewer/tools/editor.h"

#include <QStackedWidget>

#include "apps/viewer/inspector/inspector.h"
#include "apps/viewer/tools/actions.h"
#include "apps/viewer/tools/edit_menus.h"
#include "apps/viewer/tools/option_strip.h"
#include "apps/viewer/tools/symbol_palette.h"
#include "apps/viewer/tools/tool_box.h"
#include "engine/position_text.h"

namespace tellurion::viewer {

struct Editor::Parts {
  Parts(Editor& owner, Plan& plan, MapView& map, MapInput& mapInput);
  ~Parts();

  void joinTools();
  void joinPanels();
  void showTool();
  void showPalette();

  Editor& editor;
  MapInput& input;
  Canvas canvas;
  SymbolShelf shelf;
  Stamp stamp{canvas, shelf};
  Pulses pulses;
  ToolBox tools{canvas, stamp};
  OptionStrip strip;
  QStackedWidget panel;
  Inspector* inspector;
  SymbolPalette* palette = nullptr;  // Made on first use.
  EditMenus menus;
  QAction* gap = makeSeparator(&menus);
};

Editor::Parts::Parts(Editor& owner, Plan& plan, MapView& map, MapInput& mapInput)
    : editor(owner),
      input(mapInput),
      canvas(plan, map),
      shelf(plan),
      pulses(map),
      inspector(
          new Inspector(plan, map, shelf,
                        [this](LatLon place) { return editor.positionText(place).toStdString(); })),
      menus(canvas, input, pulses,
            {.beforeEdit = [this] { inspector->finishTyping(); },
             .frame = [this](const Bounds& bounds) { editor.onFrameWanted(bounds); },
             .positionText = [this](LatLon place) { return editor.positionText(place); },
             .extendMenu = [this](QMenu& menu, LatLon place) { editor.onMenu(menu, place); }}) {
  joinPanels();
  joinTools();
  showTool();
}

Editor::Parts::~Parts() {
  silenceFields(strip);
  silenceFields(panel);
  input.setTool(nullptr);
  input.onMenu = [](glm::dvec2) {};
  canvas.map().animate = [] { return false; };
}

void Editor::Parts::joinTools() {
  tools.onChange = [this] {
    showTool();
    canvas.map().setFocus();
  };
  canvas.onDone = [this] { tools.takeSelectTool(); };
  canvas.onDraft = [this] {
    strip.setStatus(QString::fromStdString(canvas.draft().figures), tools.tool().hint());
  };
  canvas.onMessage = [this](const QString& message) { editor.onMessage(message); };
  canvas.map().animate = [this] {
    tools.tool().beforeFrame();
    return pulses.advance();
  };
  for (const auto topic : {Plan::Topic::kScene, Plan::Topic::kSelection, Plan::Topic::kTime}) {
    canvas.plan().listen(topic, &strip, [this] { tools.tool().refresh(); });
  }
  input.onMenu = [this](glm::dvec2 pixel) {
    SelectTool& select = tools.selectTool();
    menus.popUp(pixel, &tools.tool() == &select ? select.vertexRemoverAt(pixel) : nullptr);
  };
}

void Editor::Parts::joinPanels() {
  panel.addWidget(inspector);
  inspector->onMessage = [this](const QString& message) { editor.onMessage(message); };
  inspector->onLeave = strip.onLeave = [this] { canvas.map().setFocus(); };
  canvas.onNameWanted = [this] {
    if (tools.laysDown()) tools.takeSelectTool();
    editor.onInspectorWanted();
    inspector->focusName();
  };
  strip.onChange = [this] {
    if (palette) palette->present(stamp.symbol(), canvas.style.stroke);
    tools.tool().refresh();
  };
}

void Editor::Parts::showTool() {
  Tool& tool = tools.tool();
  input.setTool(&tool);
  strip.setTool(tools.toolName(), tool.options());
  tool.refresh();
  tools.laysDown() ? showPalette() : panel.setCurrentWidget(inspector);
}

void Editor::Parts::showPalette() {
  if (!palette) {
    panel.addWidget(palette = new SymbolPalette(shelf));
    palette->onLeave = inspector->onLeave;
    palette->onChosen = palette->onAffiliated = [this](const std::string& code) {
      stamp.setSymbol(code);
      strip.refresh();
      tools.tool().refresh();
      canvas.map().setFocus();
    };
  }
  palette->present(stamp.symbol(), canvas.style.stroke);
  panel.setCurrentWidget(palette);
  editor.onInspectorWanted();
}

Editor::Editor(Plan& plan, MapView& map, MapInput& input)
    : positionText([](LatLon place) {
        return QString::fromStdString(*tellurion::positionText(place, PositionForm::kDecimal));
      }),
      parts_(std::make_unique<Parts>(*this, plan, map, input)) {}

Editor::~Editor() = default;

QToolBar* Editor::toolBar() const {
  return &parts_->tools;
}

QWidget* Editor::optionStrip() const {
  return &parts_->strip;
}

QWidget* Editor::inspector() const {
  return &parts_->panel;
}

Canvas& Editor::canvas() const {
  return parts_->canvas;
}

ToolBox& Editor::tools() const {
  return parts_->tools;
}

void Editor::setLocationAction(QAction* action) {
  parts_->inspector->locationAction = action;
}

void Editor::pulseFrom(const scene::Item& entity) {
  parts_->pulses.start(parts_->canvas.positionOf(entity).place, entity.id);
}

void Editor::followFrame() {
  parts_->inspector->setCoverages(parts_->canvas.map().lastFrame().coverages);
  parts_->tools.tool().afterFrame();
}

QList<QAction*> Editor::editActions() const {
  return parts_->menus.editActions();
}

QList<QAction*> Editor::toolActions() const {
  return parts_->tools.actions() + QList{parts_->gap} + parts_->menus.pulseActions();
}

void Editor::refresh() {
  parts_->inspector->refresh();
  parts_->strip.refresh();
  parts_->tools.tool().refresh();
}

void Editor::finishTyping() {
  parts_->inspector->finishTyping();
}

}  // namespace tellurion::viewer
