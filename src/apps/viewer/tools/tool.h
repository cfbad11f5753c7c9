#pragma once

#include "apps/viewer/inspector/fields.h"
#include "apps/viewer/map_input.h"
#include "apps/viewer/tools/canvas.h"

namespace tellurion::viewer {

// A setting of a tool, shown in the strip above the map.
struct Option {
  QString label;
  std::function<Field*()> make;
  std::function<std::string()> text;
  std::function<Result<>(const std::string&)> enter;
};

Option colourOption(Canvas& canvas);
Option countOption(const QString& label, int& count, int most);
// Nothing leaves the length to the tool, as `whenEmpty` says.
Option lengthOption(const QString& label, std::optional<double>& metres, const QString& whenEmpty);

// One way of working on the map.
class Tool : public MapTool {
 public:
  explicit Tool(Canvas& canvas) : canvas_(canvas) {}

  // What to do next, in one line.
  virtual QString hint() const = 0;
  virtual std::vector<Option> options() { return {}; }

  // Shows its draft, after anything that may have changed it.
  virtual void refresh() { canvas_.show({}); }
  // Drops what is half done.
  virtual void reset() {}
  virtual void beforeFrame() {}
  virtual void afterFrame() {}

  // Esc leaves the tool.
  bool wants(const QKeyEvent& key) const override { return key.key() == Qt::Key_Escape; }
  void key(const QKeyEvent& /*key*/) override { canvas_.onDone(); }

 protected:
  Canvas& canvas_;
};

}  // namespace tellurion::viewer
