#include "apps/viewer/notices.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>

namespace tellurion::viewer {

ErrorBanner::ErrorBanner() : text_(new QLabel), remedyButton_(new QPushButton) {
  setObjectName("banner");
  text_->setTextFormat(Qt::PlainText);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  text_->setWordWrap(true);
  auto* dismiss = new QToolButton;
  dismiss->setText("Dismiss");

  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(14, 8, 8, 8);
  row->addWidget(text_, 1);
  row->addWidget(remedyButton_);
  row->addWidget(dismiss);
  connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
  connect(remedyButton_, &QPushButton::clicked, this, [this] { remedy_(); });
  hide();
}

void ErrorBanner::report(const std::string& message, const QString& remedyName, Task remedy) {
  text_->setText(QString::fromStdString(message));
  remedy_ = std::move(remedy);
  remedyButton_->setText(remedyName);
  remedyButton_->setVisible(remedy_ != nullptr);
  show();
}

WarningButton::WarningButton(WarningSink echo) : echo_(std::move(echo)) {
  setObjectName("warnings");
  setToolTip("Show the warnings");
  connect(this, &QToolButton::clicked, this, &WarningButton::showList);
  hide();
}

WarningSink WarningButton::sink() {
  return [this, send = mailbox_.sender()](const std::string& message) {
    send([this, message] { add(message); });
  };
}

void WarningButton::add(const std::string& message) {
  const QString text = QString::fromStdString(message);
  if (warnings_.contains(text)) return;
  warnings_.append(text);
  echo_(message);
  setText(warnings_.size() == 1 ? "1 warning" : QString::number(warnings_.size()) + " warnings");
  show();
}

void WarningButton::showList() {
  auto* dialog = new QDialog(window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Warnings");
  auto* list = new QPlainTextEdit(warnings_.join("\n\n"));
  list->setReadOnly(true);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  connect(buttons->addButton("Clear", QDialogButtonBox::RejectRole), &QPushButton::clicked, this,
          [this] {
            warnings_.clear();
            hide();
          });
  connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
  auto* column = new QVBoxLayout(dialog);
  column->addWidget(list);
  column->addWidget(buttons);
  dialog->resize(640, 320);
  dialog->open();
}

}  // namespace tellurion::viewer
