#pragma once

#include <QKeyEvent>
#include <QPlainTextEdit>

namespace tellurion::viewer {

QFont codeFont();

// Lua, in colour. A new line keeps the indentation of the last.
class LuaEdit : public QPlainTextEdit {
 public:
  LuaEdit();

 protected:
  void keyPressEvent(QKeyEvent* event) override;
};

// Enter runs what is typed, unless a statement is unfinished or Shift is down. Up and Down go
// through what was run before, in earlier sittings too.
class Prompt : public LuaEdit {
 public:
  Prompt();

  // False leaves the text where it is.
  std::function<bool(const QString&)> onEnter = [](const QString&) { return false; };

 private:
  void keyPressEvent(QKeyEvent* event) override;
  void enter();
  bool recall(int step);
  void fitLines();

  QStringList history_;
  qsizetype recalled_;  // One past the end for `unsent_`.
  QString unsent_;
};

}  // namespace tellurion::viewer
