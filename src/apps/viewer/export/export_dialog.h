#pragma once

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

#include "apps/viewer/desk.h"

namespace tellurion::viewer {

// What the dialogs that export pictures and films share. Its fields are named "export " and their
// label. It is deleted when it closes.
class ExportDialog : public QDialog {
 protected:
  struct SizePreset {
    QString name;
    glm::ivec2 size;
  };

  ExportDialog(const Desk& desk, const QString& title, const QString& about);

  QComboBox* addChoice(const QString& label, const QStringList& choices);
  template <class Field>
  Field* add(const QString& label, Field* field) {
    field->setObjectName("export " + label);
    form_->addRow(label, field);
    return field;
  }
  // A choice of the presets and "Custom", under the label "Size".
  void addSizePresets(std::vector<SizePreset> presets);
  // Its width and height, which make the size a custom one when they are edited.
  void addPixels();
  // With the samples.
  void addQuality();
  // The summary and the buttons. From here on, each change of a field calls refresh().
  void finishForm();

  virtual void refresh() = 0;

  glm::ivec2 pixels() const { return {width_->value(), height_->value()}; }
  void setPixels(glm::ivec2 size);
  std::optional<int> samples() const;
  // The map's picture without the marks of editing, at the chosen quality.
  Picture picture(bool instruments) const;
  // Exporting is refused while the summary is an error.
  void setSummary(const Result<QString>& summary);

  Desk desk_;
  QFormLayout* form_ = new QFormLayout(this);
  QComboBox* preset_ = nullptr;
  std::vector<SizePreset> presets_;

 private:
  void takeChange();

  QSpinBox *width_ = new QSpinBox, *height_ = new QSpinBox;
  QComboBox *quality_ = nullptr, *samples_ = nullptr;
  QLabel* summary_ = textLabel("exportSummary");
  QPushButton* export_ = nullptr;
};

}  // namespace tellurion::viewer
