#include "apps/viewer/console/lua_edit.h"

#include <QApplication>
#include <QFontDatabase>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTextCursor>

#include "apps/viewer/preferences.h"
#include "apps/viewer/theme.h"
#include "script/session.h"

namespace tellurion::viewer {
namespace {

constexpr int kMostRemembered = 200, kMostPromptLines = 8, kMargin = 8;
constexpr int kLongestColoured = 2000;

class Colouring : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 private:
  void highlightBlock(const QString& text) override {
    static const QRegularExpression kToken(
        R"((--.*)|("(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?)|\b(\d[\w.]*)|\b(and|break|do|else|elseif|)"
        R"(end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while)\b)");
    const QPalette palette = QApplication::palette();
    const bool light = theme::isLight();
    const std::array colours{palette.color(QPalette::PlaceholderText),
                             light ? QColor(30, 120, 60) : QColor(150, 205, 140),
                             light ? QColor(160, 90, 10) : QColor(230, 180, 110),
                             palette.color(QPalette::Link)};
    for (auto tokens = kToken.globalMatch(text.left(kLongestColoured)); tokens.hasNext();) {
      const QRegularExpressionMatch token = tokens.next();
      setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()),
                colours.at(token.lastCapturedIndex() - 1));
    }
  }
};

bool isEnter(const QKeyEvent& event) {
  return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

}  // namespace

QFont codeFont() {
  QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  font.setPixelSize(QFontInfo(QApplication::font()).pixelSize());
  return font;
}

LuaEdit::LuaEdit() {
  setFrameShape(NoFrame);
  setFont(codeFont());
  setLineWrapMode(NoWrap);
  setTabStopDistance(fontMetrics().horizontalAdvance("  "));
  document()->setDocumentMargin(kMargin);
  new Colouring(document());
}

void LuaEdit::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Tab) return insertPlainText("  ");
  if (!isEnter(*event)) return QPlainTextEdit::keyPressEvent(event);
  static const QRegularExpression kIndentation("^[ \t]*");
  insertPlainText('\n' + kIndentation.match(textCursor().block().text()).captured());
  ensureCursorVisible();
}

Prompt::Prompt()
    : history_(preferences().value("console").toStringList()), recalled_(history_.size()) {
  setObjectName("Prompt");
  setPlaceholderText("Enter runs it, Shift+Enter starts a line, Up recalls");
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(this, &QPlainTextEdit::blockCountChanged, this, [this] { fitLines(); });
  fitLines();
}

void Prompt::fitLines() {
  const int lines = std::min(blockCount(), kMostPromptLines);
  setVerticalScrollBarPolicy(blockCount() > lines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
  setFixedHeight(lines * (fontMetrics().lineSpacing() + 1) + 2 * kMargin + 2);
}

void Prompt::keyPressEvent(QKeyEvent* event) {
  if (isEnter(*event) && !event->modifiers().testFlag(Qt::ShiftModifier) &&
      !script::isUnfinished(toPlainText().toStdString())) {
    return enter();
  }
  const int line = textCursor().blockNumber();
  if (event->key() == Qt::Key_Up && line == 0 && recall(-1)) return;
  if (event->key() == Qt::Key_Down && line == blockCount() - 1 && recall(1)) return;
  LuaEdit::keyPressEvent(event);
}

void Prompt::enter() {
  const QString text = toPlainText().trimmed();
  if (text.isEmpty() || !onEnter(text)) return;
  history_.removeAll(text);
  history_ += text;
  if (history_.size() > kMostRemembered) history_.removeFirst();
  preferences().setValue("console", history_);
  recalled_ = history_.size();
  clear();
}

bool Prompt::recall(int step) {
  if (recalled_ + step < 0 || recalled_ + step > history_.size()) return false;
  if (recalled_ == history_.size()) unsent_ = toPlainText();
  recalled_ += step;
  setPlainText(history_.value(recalled_, unsent_));
  moveCursor(QTextCursor::End);
  return true;
}

}  // namespace tellurion::viewer
