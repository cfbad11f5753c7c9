#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "apps/viewer/background.h"
#include "base/result.h"

namespace tellurion::viewer {

// A form that stays open, with the reason, when what it asks for fails. It deletes itself.
class FormDialog : public QDialog {
 public:
  FormDialog(QWidget* parent, const QString& title, const QString& about, const QString& verb);

  // The label names the field too, for tests and screen readers.
  template <class Widget>
  Widget* add(const QString& label, Widget* field) {
    addRow(label, field, field);
    return field;
  }
  // With a button that browses.
  QLineEdit* addFile(const QString& label, const QStringList& filters);
  void showRow(QWidget* field, bool shown);

  Task onSubmit;
  void setBusy(const QString& activity);
  // Closes it, or shows the error.
  void conclude(const Result<>& outcome);

 private:
  void addRow(const QString& label, QWidget* field, QWidget* row);
  void say(const QString& text, bool busy);

  QWidget* fields_ = new QWidget;
  QFormLayout* form_ = new QFormLayout(fields_);
  QLabel* message_;
  QPushButton* submit_;
};

}  // namespace tellurion::viewer
