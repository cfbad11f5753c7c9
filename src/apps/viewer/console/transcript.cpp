#include "apps/viewer/console/transcript.h"

#include <QScrollBar>
#include <QTextCharFormat>
#include <QTextCursor>

#include "apps/viewer/console/lua_edit.h"

namespace tellurion::viewer {
namespace {

constexpr int kMostLines = 2000, kLongestLine = 2000;
constexpr std::chrono::milliseconds kPause{50};

}  // namespace

struct Transcript::Waiting {
  std::mutex mutex;
  std::deque<std::string> lines;
};

Transcript::Transcript() : waiting_(std::make_shared<Waiting>()) {
  setObjectName("Transcript");
  setReadOnly(true);
  setFrameShape(NoFrame);
  setFont(codeFont());
  setMaximumBlockCount(kMostLines);
  document()->setDocumentMargin(8);
  setPlaceholderText(
      "Lua 5.4, working on the plan. Try:\n"
      "  mast = scene.add{name = \"Mast\", position = camera.get().place}\n"
      "  environment:weather(\"cloudy\")\n"
      "  tellurion.height{at = mast}");
  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, [this] { takeWaiting(); });
}

std::function<void(const std::string&)> Transcript::printer() {
  return [this, waiting = waiting_, send = mailbox_.courier()](const std::string& text) {
    const std::lock_guard lock(waiting->mutex);
    if (waiting->lines.empty()) send([this] { pause_.start(kPause); });
    for (std::size_t from = 0; from <= text.size();) {
      const std::size_t end = std::min(text.find('\n', from), text.size());
      waiting->lines.push_back(text.substr(from, std::min<std::size_t>(end - from, kLongestLine)));
      if (waiting->lines.size() > kMostLines) waiting->lines.pop_front();
      from = end + 1;
    }
  };
}

void Transcript::takeWaiting() {
  std::deque<std::string> lines;
  {
    const std::lock_guard lock(waiting_->mutex);
    lines.swap(waiting_->lines);
  }
  QStringList texts;
  for (const std::string& line : lines) texts += QString::fromStdString(line);
  if (!texts.empty()) append(Voice::kPrinted, texts.join('\n'));
}

void Transcript::add(Voice voice, const QString& text) {
  takeWaiting();
  append(voice, text);
}

void Transcript::append(Voice voice, const QString& text) {
  constexpr std::array kRoles{QPalette::Link, QPalette::Text, QPalette::BrightText,
                              QPalette::PlaceholderText};
  QTextCharFormat format;
  if (voice != Voice::kPrinted)
    format.setForeground(palette().color(kRoles.at(static_cast<std::size_t>(voice))));
  QTextCursor cursor(document());
  cursor.movePosition(QTextCursor::End);
  cursor.insertText(document()->isEmpty() ? text : '\n' + text, format);
  verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

}  // namespace tellurion::viewer
