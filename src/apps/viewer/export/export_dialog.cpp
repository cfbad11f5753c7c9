#include "apps/viewer/export/export_dialog.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QHBoxLayout>
#include <QSignalBlocker>

#include "engine/poster/still.h"

namespace tellurion::viewer {

ExportDialog::ExportDialog(const Desk& desk, const QString& title, const QString& about)
    : QDialog(&desk.window), desk_(desk) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  setObjectName(title);
  setMinimumWidth(460);
  form_->setContentsMargins(16, 16, 16, 12);
  form_->setSpacing(10);
  form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  form_->addRow(textLabel("quiet", about));
}

QComboBox* ExportDialog::addChoice(const QString& label, const QStringList& choices) {
  QComboBox* box = add(label, new QComboBox);
  box->addItems(choices);
  box->setMaxVisibleItems(20);
  return box;
}

void ExportDialog::addSizePresets(std::vector<SizePreset> presets) {
  presets_ = std::move(presets);
  preset_ = addChoice("Size", {});
  for (const SizePreset& preset : presets_) preset_->addItem(preset.name);
  preset_->addItem("Custom");
}

void ExportDialog::addPixels() {
  auto* row = new QHBoxLayout;
  for (QSpinBox* side : {width_, height_}) {
    side->setRange(1, kLargestPictureSide);
    side->setKeyboardTracking(false);
    side->setAccessibleName(side == width_ ? "Width" : "Height");
    side->setObjectName("export " + side->accessibleName());
    connect(side, &QSpinBox::valueChanged, this,
            [this] { preset_->setCurrentIndex(preset_->count() - 1); });
  }
  row->addWidget(width_, 1);
  row->addWidget(new QLabel("×"));
  row->addWidget(height_, 1);
  form_->addRow("Pixels", row);
}

void ExportDialog::addQuality() {
  quality_ = addChoice("Quality", {"As in the window", "Low", "Medium", "High"});
  quality_->setToolTip("Without a graphics card, high takes seconds for each million pixels");
  samples_ = addChoice("Samples", {"Automatic", "1", "4", "16", "64"});
  samples_->setToolTip("So many drawings are averaged, for smoother edges");
}

void ExportDialog::finishForm() {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  export_ = buttons->addButton("Export…", QDialogButtonBox::AcceptRole);
  export_->setDefault(true);
  summary_->setMinimumHeight(2 * fontMetrics().lineSpacing());
  form_->addRow(summary_);
  form_->addRow(buttons);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  for (auto* box : findChildren<QComboBox*>())
    connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::takeChange);
  for (auto* box : findChildren<QSpinBox*>())
    connect(box, &QSpinBox::valueChanged, this, &ExportDialog::takeChange);
  for (auto* box : findChildren<QDoubleSpinBox*>())
    connect(box, &QDoubleSpinBox::valueChanged, this, &ExportDialog::takeChange);
  for (auto* box : findChildren<QCheckBox*>())
    connect(box, &QCheckBox::toggled, this, &ExportDialog::takeChange);
  takeChange();
}

void ExportDialog::takeChange() {
  const auto preset = static_cast<std::size_t>(preset_->currentIndex());
  if (preset < presets_.size()) setPixels(presets_[preset].size);
  refresh();
  form_->invalidate();
  form_->activate();
  resize(std::max(width(), minimumWidth()), heightForWidth(minimumWidth()));
}

void ExportDialog::setPixels(glm::ivec2 size) {
  const QSignalBlocker quietWidth(width_), quietHeight(height_);
  width_->setValue(size.x);
  height_->setValue(size.y);
}

std::optional<int> ExportDialog::samples() const {
  if (samples_->currentIndex() == 0) return std::nullopt;
  return samples_->currentText().toInt();
}

Picture ExportDialog::picture(bool instruments) const {
  Picture picture = desk_.map.stillPicture();
  picture.pulses.clear();
  if (!instruments) picture.overlays.clear();
  if (pixels() != desk_.map.navigator().stage().size) picture.pixelRatio = 1;
  if (const int quality = quality_->currentIndex(); quality > 0)
    picture.quality = static_cast<Quality>(quality - 1);
  return picture;
}

void ExportDialog::setSummary(const Result<QString>& summary) {
  export_->setEnabled(summary.has_value());
  setOutcome(*summary_, summary ? *summary : QString::fromStdString(summary.error().message),
             !summary);
}

}  // namespace tellurion::viewer
