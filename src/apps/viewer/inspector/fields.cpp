#include "apps/viewer/inspector/fields.h"

#include "apps/viewer/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QToolTip>

#include <limits>

namespace tellurion::viewer {
namespace {

constexpr const char* kMixed = "Mixed";

class TextField : public Field {
 public:
  TextField(QString whenEmpty, bool reasonBeneath) : whenEmpty_(std::move(whenEmpty)) {
    hold(edit_);
    edit_->setMaxLength(std::numeric_limits<int>::max());
    edit_->installEventFilter(this);
    connect(edit_, &QLineEdit::textEdited, this, [this] { typed_ = true; });
    if (!reasonBeneath) return;
    reason_ = plainLabel();
    reason_->setProperty("failed", true);
    reason_->setWordWrap(true);
    reason_->hide();
    layout()->addWidget(reason_);
  }

  void present(const std::optional<std::string>& value) override {
    value_ = QString::fromStdString(value.value_or(""));
    edit_->setPlaceholderText(value ? whenEmpty_ : kMixed);
    if (!typed_) revert();
  }

  Result<> finish() override {
    Result<> entered = enter();
    revert();
    return entered;
  }

 private:
  bool eventFilter(QObject* /*watched*/, QEvent* event) override {
    if (event->type() == QEvent::FocusOut) {
      // Its own menu, or another program, may be where the rest of the entry comes from.
      const Qt::FocusReason why = static_cast<QFocusEvent*>(event)->reason();
      const bool ownMenu = why == Qt::PopupFocusReason && edit_->findChild<QMenu*>();
      if (!ownMenu && why != Qt::ActiveWindowFocusReason) enterOrExplain();
    }
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) {
      return false;
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter) return false;
    event->accept();
    if (event->type() == QEvent::ShortcutOverride) return true;
    if (key == Qt::Key_Escape) revert();
    if (enterOrExplain()) onLeave();
    return true;
  }

  Result<> enter() {
    if (!typed_ || (edit_->text() == value_ && !value_.isEmpty())) return {};
    const QString typed = edit_->text();
    typed_ = false;
    Result<> entered = onEntry(typed.toStdString());
    typed_ = !entered;
    if (typed_ && edit_->text() != typed) edit_->setText(typed);
    return entered;
  }

  bool enterOrExplain() {
    const Result<> entered = enter();
    if (entered) {
      revert();
      return true;
    }
    edit_->setStyleSheet(
        "QLineEdit { border: 1px solid #e5534b; border-radius: 4px; padding: 2px; }");
    if (reason_) {
      reason_->setText(QString::fromStdString(entered.error().message));
      reason_->show();
    } else {
      explain(entered.error());
    }
    return false;
  }

  void revert() {
    typed_ = false;
    if (reason_) reason_->hide();
    if (!edit_->styleSheet().isEmpty()) edit_->setStyleSheet({});
    if (edit_->text() == value_) return;
    edit_->setText(value_);
    edit_->setCursorPosition(0);
  }

  QLineEdit* edit_ = new QLineEdit;
  QLabel* reason_ = nullptr;
  QString whenEmpty_, value_;
  bool typed_ = false;
};

class FlagField : public Field {
 public:
  explicit FlagField(const QString& label) : box_(new QCheckBox(label)) {
    hold(box_);
    connect(box_, &QCheckBox::clicked, this, [this] { offer(on_ ? "0" : "1"); });
  }

  void present(const std::optional<std::string>& value) override {
    on_ = value == "1";
    box_->setCheckState(!value ? Qt::PartiallyChecked : on_ ? Qt::Checked : Qt::Unchecked);
    box_->setTristate(!value);
  }

 private:
  QCheckBox* box_;
  bool on_ = false;
};

// Scrolling past it must not change it.
class SteadyComboBox : public QComboBox {
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class ChoiceField : public Field {
 public:
  explicit ChoiceField(const std::vector<std::string>& choices) {
    hold(box_);
    box_->setFocusPolicy(Qt::TabFocus);
    box_->setPlaceholderText(kMixed);
    for (const std::string& choice : choices) box_->addItem(QString::fromStdString(choice));
    connect(box_, &QComboBox::activated, this,
            [this] { offer(box_->currentText().toStdString()); });
  }

  void present(const std::optional<std::string>& value) override {
    box_->setCurrentIndex(value ? box_->findText(QString::fromStdString(*value)) : -1);
  }

 private:
  QComboBox* box_ = new SteadyComboBox;
};

QIcon swatch(const QColor& colour) {
  QPixmap picture(64, 64);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(QColor(128, 128, 128, 160), 4));
  painter.setBrush(colour);
  painter.drawRoundedRect(4, 4, 56, 56, 14, 14);
  painter.end();
  return picture;
}

class ColourField : public Field {
 public:
  explicit ColourField(bool named) : named_(named) {
    hold(button_);
    button_->setFocusPolicy(Qt::TabFocus);
    button_->setStyleSheet("QPushButton { text-align: left; padding: 4px 18px 4px 6px; }");
    auto* menu = new QMenu(this);
    button_->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
      if (menu->isEmpty()) fill(*menu);
    });
  }

  void present(const std::optional<std::string>& value) override {
    colour_ = QString::fromStdString(value.value_or(""));
    QString name = value ? colour_ : kMixed;
    for (const auto& [known, code] : kColours) {
      if (colour_ == code) name = known;
    }
    named_ ? button_->setText(" " + name) : button_->setToolTip(name);
    button_->setIcon(value ? swatch(QColor(colour_)) : QIcon());
  }

 private:
  // They stand out from vegetation, rock and snow, and from one another.
  static constexpr std::pair<const char*, const char*> kColours[] = {
      {"Amber", "#ffb020"},  {"Orange", "#ff7020"}, {"Red", "#f03838"},  {"Magenta", "#f048c8"},
      {"Violet", "#9868f8"}, {"Blue", "#3080f8"},   {"Cyan", "#28d0e8"}, {"Green", "#38d060"},
      {"Yellow", "#f8e838"}, {"White", "#ffffff"},  {"Black", "#000000"}};

  void fill(QMenu& menu) {
    for (const auto& [name, code] : kColours) {
      menu.addAction(swatch(QColor(code)), name, [this, chosen = code] { offer(chosen); });
    }
    menu.addSeparator();
    menu.addAction("Other…", [this] {
      auto* dialog = new QColorDialog(QColor(colour_), this);
      dialog->setAttribute(Qt::WA_DeleteOnClose);
      connect(dialog, &QColorDialog::colorSelected, this,
              [this](const QColor& colour) { offer(colour.name().toStdString()); });
      dialog->open();
    });
  }

  QPushButton* button_ = new QPushButton;
  QString colour_;
  bool named_;
};

class FactField : public Field {
 public:
  FactField() {
    hold(label_);
    label_->setWordWrap(true);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setContentsMargins(2, 3, 0, 3);
  }

  void present(const std::optional<std::string>& value) override {
    label_->setText(QString::fromStdString(value.value_or(kMixed)));
  }

 private:
  QLabel* label_ = plainLabel();
};

}  // namespace

void Field::hold(QWidget* control) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(3);
  column->addWidget(control);
  setFocusProxy(control);
}

void Field::offer(const std::string& value) {
  if (const Result<> entered = onEntry(value); !entered) explain(entered.error());
}

void Field::explain(const Error& refusal) {
  QToolTip::showText(mapToGlobal(rect().bottomLeft()),
                     plainTip(QString::fromStdString(refusal.message)), this);
}

Field* makeTextField(const QString& whenEmpty) {
  return new TextField(whenEmpty, true);
}

Field* makeShortTextField(int width, const QString& whenEmpty) {
  Field* field = new TextField(whenEmpty, false);
  field->setFixedWidth(width);
  return field;
}

Field* makeFlagField(const QString& label) {
  return new FlagField(label);
}

Field* makeChoiceField(const std::vector<std::string>& choices) {
  return new ChoiceField(choices);
}

Field* makeColourField() {
  return new ColourField(true);
}

Field* makeShortColourField() {
  Field* field = new ColourField(false);
  field->setFixedWidth(44);
  return field;
}

Field* makeFactField() {
  return new FactField;
}

void silenceFields(const QWidget& parent) {
  for (QWidget* child : parent.findChildren<QWidget*>()) {
    if (auto* field = dynamic_cast<Field*>(child))
      field->onEntry = [](auto&) { return Result<>(); };
  }
}

QLabel* plainLabel(const QString& text, const char* style) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setObjectName(style);
  return label;
}

}  // namespace tellurion::viewer
