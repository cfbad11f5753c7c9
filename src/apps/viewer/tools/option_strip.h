#pragma once

#include "apps/viewer/tools/tool.h"

namespace tellurion::viewer {

// The line above the map: the tool's name, its options, what it measures and its hint.
class OptionStrip : public QWidget {
 public:
  OptionStrip();

  void setTool(const QString& name, const std::vector<Option>& options);
  void setStatus(const QString& figures, const QString& hint);
  // Reads the options again.
  void refresh();

  Task onChange = [] {};
  // The user is done with a field.
  Task onLeave = [] {};

 private:
  QLabel* name_;
  QLabel* figures_;
  QLabel* hint_;
  QWidget* panel_ = nullptr;  // Of the options.
  std::vector<std::pair<Option, Field*>> fields_;
};

}  // namespace tellurion::viewer
