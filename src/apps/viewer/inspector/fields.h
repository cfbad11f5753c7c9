// Widgets that each show one value, as text in the manner of a Property.
#pragma once

#include <QLabel>

#include <optional>

#include "base/result.h"

namespace tellurion::viewer {

class Field : public QWidget {
 public:
  // Nothing stands for values that differ. What the user is typing is left alone.
  virtual void present(const std::optional<std::string>& value) = 0;

  // Enters what is typed, if anything is. An entry that is refused is dropped.
  virtual Result<> finish() { return {}; }

  // Hears only of what the user changed.
  std::function<Result<>(const std::string&)> onEntry;
  // The user has pressed Enter or Esc, and is done with it.
  std::function<void()> onLeave = [] {};

 protected:
  // Lays it out to fill the field, and passes the focus on to it.
  void hold(QWidget* control);
  // Enters a value, and explains a refusal.
  void offer(const std::string& value);
  // In a tooltip.
  void explain(const Error& refusal);
};

// It keeps a refused entry, and gives the reason beneath it.
Field* makeTextField(const QString& whenEmpty = {});
// The same for a row of controls: the reason is a tooltip.
Field* makeShortTextField(int width, const QString& whenEmpty = {});
Field* makeFlagField(const QString& label);
Field* makeChoiceField(const std::vector<std::string>& choices);
Field* makeColourField();
Field* makeShortColourField();  // Without the colour's name.
// It cannot be changed, but can be copied.
Field* makeFactField();

// For the fields within a widget that is taken apart. Losing the focus would enter what is typed,
// when there is nothing left to hear of it.
void silenceFields(const QWidget& parent);

// Shows its text as it is, never as HTML.
QLabel* plainLabel(const QString& text = {}, const char* style = "");

}  // namespace tellurion::viewer
