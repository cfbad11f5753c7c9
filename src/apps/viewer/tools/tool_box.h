#pragma once

#include <QActionGroup>
#include <QToolBar>

#include "apps/viewer/tools/laydown_tools.h"
#include "apps/viewer/tools/select_tool.h"

namespace tellurion::viewer {

// Every tool, with its button and key, and which is in hand.
class ToolBox : public QToolBar {
 public:
  ToolBox(Canvas& canvas, Stamp& stamp);

  Tool& tool() const { return *entries_[current_].tool; }
  QString toolName() const { return entries_[current_].action->iconText(); }
  bool laysDown() const { return entries_[current_].laysDown; }
  SelectTool& selectTool() const { return static_cast<SelectTool&>(*entries_.front().tool); }

  // The action is checked while the tool is in hand.
  QAction* add(const QString& name, std::string_view iconName, const char* key, const QString& tip,
               std::unique_ptr<Tool> tool, bool laysDown = false);
  void takeSelectTool() { take(0); }

  // Another tool is in hand, or the same one afresh.
  Task onChange = [] {};

 private:
  struct Entry {
    std::unique_ptr<Tool> tool;
    QAction* action;
    bool laysDown;
  };

  void take(std::size_t index);

  QActionGroup group_{nullptr};
  std::vector<Entry> entries_;
  std::size_t current_ = 0;
};

}  // namespace tellurion::viewer
