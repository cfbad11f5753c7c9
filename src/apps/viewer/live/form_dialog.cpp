#include "apps/viewer/live/form_dialog.h"

#include <QDialogButtonBox>
#include <QFileDialog>

#include "apps/viewer/controls.h"
#include "apps/viewer/inspector/fields.h"

namespace tellurion::viewer {
namespace {

constexpr int kWidth = 440;

}  // namespace

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& about,
                       const QString& verb)
    : QDialog(parent), message_(plainLabel({}, "outcome")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  setObjectName(title);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  submit_ = buttons->addButton(verb, QDialogButtonBox::AcceptRole);
  submit_->setObjectName("submit");
  submit_->setDefault(true);
  connect(buttons, &QDialogButtonBox::accepted, this, [this] { onSubmit(); });
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

  QLabel* introduction = plainLabel(about, "quiet");
  for (QLabel* label : {introduction, message_}) {
    label->setWordWrap(true);
    label->setFixedWidth(kWidth);
  }
  message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  message_->hide();
  form_->setContentsMargins({});
  form_->setSpacing(8);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(16, 16, 16, 12);
  column->setSpacing(12);
  column->setSizeConstraint(QLayout::SetFixedSize);
  for (QWidget* part : std::initializer_list<QWidget*>{introduction, fields_, message_, buttons})
    column->addWidget(part);
}

void FormDialog::addRow(const QString& label, QWidget* field, QWidget* row) {
  const auto* button = qobject_cast<QAbstractButton*>(field);
  field->setObjectName(button ? button->text() : label);
  field->setAccessibleName(field->objectName());
  form_->addRow(label, row);
  if (form_->rowCount() == 1) field->setFocus();
}

QLineEdit* FormDialog::addFile(const QString& label, const QStringList& filters) {
  auto* path = new QLineEdit;
  auto* row = new QWidget;
  auto* line = new QHBoxLayout(row);
  line->setContentsMargins({});
  line->addWidget(path, 1);
  line->addWidget(iconButton("folder-open", "Browse", [=, this] {
    auto* chooser = new QFileDialog(this, label);
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setNameFilters(filters);
    chooser->setFileMode(QFileDialog::ExistingFile);
    connect(chooser, &QFileDialog::fileSelected, path, &QLineEdit::setText);
    chooser->open();
  }));
  addRow(label, path, row);
  return path;
}

void FormDialog::showRow(QWidget* field, bool shown) {
  form_->setRowVisible(field->parentWidget() == fields_ ? field : field->parentWidget(), shown);
}

void FormDialog::say(const QString& text, bool busy) {
  message_->setText(text);
  message_->setForegroundRole(busy ? QPalette::Link : QPalette::BrightText);
  message_->show();
  fields_->setEnabled(!busy);
  submit_->setEnabled(!busy);
}

void FormDialog::setBusy(const QString& activity) {
  say(activity, true);
}

void FormDialog::conclude(const Result<>& outcome) {
  if (outcome) return accept();
  say(QString::fromStdString(outcome.error().message), false);
  fields_->nextInFocusChain()->setFocus();
}

}  // namespace tellurion::viewer
