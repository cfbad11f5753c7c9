#include "apps/viewer/inspector/node_fields.h"

#include <QComboBox>
#include <QFileDialog>
#include <QPushButton>
#include <QWheelEvent>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"

namespace tellurion::viewer {
namespace {

void chooseOne(QWidget* parent, const QString& title, const QString& filter,
               const FileChosen& then) {
  auto* dialog = new QFileDialog(parent, title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setNameFilters({filter, "All files (*)"});
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->resize(820, 520);
  QObject::connect(dialog, &QFileDialog::fileSelected, dialog,
                   [then](const QString& file) { then(file.toStdString()); });
  dialog->open();
}

class FileField : public Field {
 public:
  explicit FileField(void (*choose)(QWidget*, const FileChosen&)) {
    hold(button_);
    button_->setIcon(icon("folder-open"));
    button_->setFocusPolicy(Qt::TabFocus);
    button_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button_->setStyleSheet("QPushButton { text-align: left; padding: 4px 6px; }");
    connect(button_, &QPushButton::clicked, this,
            [this, choose] { choose(this, [this](const std::string& file) { offer(file); }); });
  }

  void present(const std::optional<std::string>& value) override {
    const QString path = QString::fromStdString(value.value_or("Mixed"));
    button_->setText(" " + plainMenuText(path.section('/', -1)));
    button_->setToolTip(plainTip(path));
  }

 private:
  QPushButton* button_ = new QPushButton;
};

class LiveComboBox : public QComboBox {
 public:
  Task beforePopup;

  void showPopup() override {
    beforePopup();
    QComboBox::showPopup();
  }

 private:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class ListField : public Field {
 public:
  ListField(std::function<std::vector<std::string>()> values,
            std::function<QString(const std::string&)> nameOf)
      : nameOf_(std::move(nameOf)) {
    hold(box_);
    box_->setFocusPolicy(Qt::TabFocus);
    box_->setPlaceholderText("Mixed");
    box_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box_->beforePopup = [this, values = std::move(values)] {
      listed_ = values();
      box_->clear();
      for (const std::string& value : listed_) box_->addItem(nameOf_(value));
      present(value_);
    };
    connect(box_, &QComboBox::activated, this, [this](int index) {
      const std::string chosen = listed_.at(static_cast<std::size_t>(index));
      if (chosen != value_) offer(chosen);
    });
  }

  void present(const std::optional<std::string>& value) override {
    value_ = value;
    if (!value) return box_->setCurrentIndex(-1);
    const auto index = static_cast<int>(std::ranges::find(listed_, *value) - listed_.begin());
    if (index == box_->count()) {
      listed_.push_back(*value);
      box_->addItem({});
    }
    box_->setItemText(index, nameOf_(*value));
    if (box_->currentIndex() != index) box_->setCurrentIndex(index);
  }

 private:
  LiveComboBox* box_ = new LiveComboBox;
  std::function<QString(const std::string&)> nameOf_;
  std::vector<std::string> listed_;
  std::optional<std::string> value_;
};

}  // namespace

void chooseModel(QWidget* parent, const FileChosen& then) {
  chooseOne(parent, "Choose a Model", "Models (*.glb *.gltf *.obj)", then);
}

void chooseSound(QWidget* parent, const FileChosen& then) {
  chooseOne(parent, "Choose a Sound", "Sounds (*.wav *.flac *.ogg *.opus *.mp3 *.aiff)", then);
}

Field* makeFileField(void (*choose)(QWidget*, const FileChosen&)) {
  return new FileField(choose);
}

Field* makeListField(std::function<std::vector<std::string>()> values,
                     std::function<QString(const std::string&)> nameOf) {
  return new ListField(std::move(values), std::move(nameOf));
}

}  // namespace tellurion::viewer
