#include "apps/viewer/notices.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QStyle>

#include "apps/viewer/controls.h"
#include "engine/input_spec.h"

namespace tellurion::viewer {

bool namesOptions(const std::string& message) {
  return withoutOptions(message).find("Open with Options") != std::string::npos;
}

std::string withoutOptions(const std::string& message) {
  QStringList others;
  for (const InputSetting& setting : inputSettings()) {
    if (setting.flag) others += QString::fromUtf8(setting.name.data(), std::ssize(setting.name));
  }
  // "--raw-size 10x10" becomes "raw-size=10x10", as the dialog takes it.
  const QRegularExpression setting(" --(" + others.join('|') +
                                   R"()\b(?: (?=[A-Z\d]|big|little|[iuf]\d))?)");
  const QRegularExpression field(" --(crs|vertical-unit|datum)\\b");

  QString text = QString::fromStdString(message).remove(QRegularExpression("^--crs:? "));
  text.replace(QRegularExpression(" --bounds(, which is [a-z,]+)?"), " the box")
      .replace(" --max-level", " the detail")
      .replace(" --size", " window")
      .remove(QRegularExpression(R"( See [^.]* with tellurion info\.| against tellurion info)"));
  if (text.contains(setting)) {
    text.replace(setting, " \\1=").replace(" --crs", " a coordinate system");
    return text.toStdString() + " Open with Options takes these, as other settings.";
  }
  // The first sentence names the file and the cause.
  QStringList sentences = text.split(". ");
  const QString cause = sentences.takeFirst();
  if (sentences.removeIf([&](const QString& one) { return one.contains(field); }) == 0)
    return text.toStdString();
  text = (QStringList(cause) + sentences).join(". ");
  return text.toStdString() + (text.endsWith('.') ? "" : ".") +
         " Open with Options lets you supply this.";
}

ErrorBanner::ErrorBanner()
    : text_(new QLabel), remedyButton_(new QPushButton), listButton_(new QPushButton) {
  setObjectName("banner");
  text_->setTextFormat(Qt::PlainText);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  text_->setWordWrap(true);

  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(14, 8, 8, 8);
  row->addWidget(text_, 1);
  row->addWidget(remedyButton_);
  row->addWidget(listButton_);
  row->addWidget(iconButton("x", "Dismiss", [this] { hide(); }));
  connect(remedyButton_, &QPushButton::clicked, this,
          [this] { Task{remedy_}(); });  // It may replace itself.
  connect(listButton_, &QPushButton::clicked, this,
          [this] { showLines(window(), "Messages", messages_); });
  hide();
}

void ErrorBanner::report(const std::string& message, const QString& remedyName, Task remedy) {
  report(std::vector{message}, remedyName, std::move(remedy));
}

void ErrorBanner::report(const std::vector<std::string>& messages, const QString& remedyName,
                         Task remedy) {
  remedy_ = std::move(remedy);
  remedyButton_->setText(remedyName);
  present({}, messages, false);
}

void ErrorBanner::notify(const QString& heading, const std::vector<std::string>& messages) {
  remedy_ = nullptr;
  present({heading}, messages, true);
}

void ErrorBanner::present(QStringList lines, const std::vector<std::string>& messages,
                          bool notice) {
  constexpr int kMessagesShown = 3;
  messages_.clear();
  for (const std::string& message : messages)
    messages_ += QString::fromStdString(withoutOptions(message));
  text_->setText((lines += messages_.mid(0, kMessagesShown)).join('\n'));
  remedyButton_->setVisible(remedy_ != nullptr);
  listButton_->setText(QString("Show All %1").arg(messages_.size()));
  listButton_->setVisible(messages_.size() > kMessagesShown);
  setProperty("notice", notice);
  style()->polish(this);
  show();
}

WarningButton::WarningButton(WarningSink echo) : echo_(std::move(echo)) {
  setObjectName("warnings");
  setToolTip("Show the warnings");
  setAutoRaise(true);
  connect(this, &QToolButton::clicked, this, &WarningButton::showList);
  hide();
}

WarningSink WarningButton::sink() {
  return [this, send = mailbox_.courier()](const std::string& message) {
    send([this, message] { add(message); });
  };
}

void WarningButton::add(const std::string& message) {
  const QString text = QString::fromStdString(withoutOptions(message));
  if (warnings_.contains(text)) return;
  warnings_.append(text);
  echo_(message);
  setText(warnings_.size() == 1 ? "1 warning" : QString::number(warnings_.size()) + " warnings");
  show();
}

void WarningButton::showList() {
  showLines(window(), "Warnings", warnings_, [this] {
    warnings_.clear();
    hide();
  });
}

void showLines(QWidget* parent, const QString& title, const QStringList& lines, const Task& clear) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  auto* list = new QPlainTextEdit(lines.join("\n\n"));
  list->setObjectName("lines");
  list->setReadOnly(true);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  if (clear) {
    QObject::connect(buttons->addButton("Clear", QDialogButtonBox::RejectRole),
                     &QPushButton::clicked, dialog, clear);
  }
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
  auto* column = new QVBoxLayout(dialog);
  column->addWidget(list);
  column->addWidget(buttons);
  dialog->resize(640, 320);
  dialog->open();
}

}  // namespace tellurion::viewer
