#pragma once

#include <QPlainTextEdit>
#include <QTimer>

#include "apps/viewer/background.h"

namespace tellurion::viewer {

// What has been typed, printed and refused, as plain text.
class Transcript : public QPlainTextEdit {
 public:
  enum class Voice : std::uint8_t { kTyped, kPrinted, kError, kNote };

  Transcript();

  void add(Voice voice, const QString& text);
  // For any thread. Lines are gathered and the oldest dropped, so no flood holds up the window.
  std::function<void(const std::string&)> printer();

 private:
  struct Waiting;
  void takeWaiting();
  void append(Voice voice, const QString& text);

  std::shared_ptr<Waiting> waiting_;
  QTimer pause_;
  Mailbox mailbox_;
};

}  // namespace tellurion::viewer
