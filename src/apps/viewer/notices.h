// Errors and warnings, shown without stopping the user. Both are shown as plain text.
#pragma once

#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "apps/viewer/background.h"
#include "base/result.h"

namespace tellurion::viewer {

// Whether a message advises an option that Open with Options can supply.
bool namesOptions(const std::string& message);

// The message, with the command line's options put in the window's terms.
std::string withoutOptions(const std::string& message);

// A strip that says why the last request failed. It stays until it is dismissed.
class ErrorBanner : public QFrame {
 public:
  ErrorBanner();

  // With a remedy, it offers a button for it.
  void report(const std::string& message, const QString& remedyName = {}, Task remedy = {});
  // It shows the first few, and a button lists them all.
  void report(const std::vector<std::string>& messages, const QString& remedyName = {},
              Task remedy = {});
  // The same, for what is no failure.
  void notify(const QString& heading, const std::vector<std::string>& messages);

 private:
  void present(QStringList lines, const std::vector<std::string>& messages, bool notice);

  QLabel* text_;
  QPushButton* remedyButton_;
  QPushButton* listButton_;
  Task remedy_;
  QStringList messages_;
};

// A count of warnings, hidden while there are none. A click lists them.
class WarningButton : public QToolButton {
 public:
  // `echo` hears of each warning once.
  explicit WarningButton(WarningSink echo);

  // For any thread. Repeats are dropped.
  WarningSink sink();

 private:
  void add(const std::string& message);
  void showList();

  WarningSink echo_;
  QStringList warnings_;
  Mailbox mailbox_;
};

// Opens a dialog that lists lines of plain text. With `clear`, it has a button for that.
void showLines(QWidget* parent, const QString& title, const QStringList& lines,
               const Task& clear = {});

}  // namespace tellurion::viewer
