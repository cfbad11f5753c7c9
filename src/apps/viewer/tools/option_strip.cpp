#include "apps/viewer/tools/option_strip.h"

#include "apps/viewer/controls.h"

#include <QBoxLayout>
#include <QPainter>

namespace tellurion::viewer {
namespace {

constexpr int kHeight = 36;

// It takes the room that is left, and if need be two lines of it.
class Hint : public QLabel {
 public:
  Hint() {
    setObjectName("hint");
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  }

 private:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    if (fontMetrics().horizontalAdvance(text()) > width()) {
      QFont small = font();
      small.setPointSizeF(small.pointSizeF() * 0.85);
      painter.setFont(small);
    }
    painter.drawText(rect(), Qt::AlignVCenter | Qt::TextWordWrap,
                     painter.fontMetrics().elidedText(text(), Qt::ElideRight, width() * 9 / 5));
  }
};

}  // namespace

OptionStrip::OptionStrip()
    : name_(plainLabel({}, "toolName")), figures_(plainLabel({}, "figures")), hint_(new Hint) {
  setObjectName("optionStrip");
  setFixedHeight(kHeight);
  // The map keeps its size, whatever the tool.
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setStyleSheet("#toolName, #figures { font-weight: 600; }");
  figures_->setForegroundRole(QPalette::Link);
  figures_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* row = new QHBoxLayout(this);
  row->setSizeConstraint(QLayout::SetNoConstraint);
  row->setContentsMargins(10, 0, 10, 0);
  row->setSpacing(14);
  row->addWidget(name_);
  row->addWidget(hint_, 1);
  row->addWidget(figures_);
}

void OptionStrip::setTool(const QString& name, const std::vector<Option>& options) {
  name_->setText(name);
  fields_.clear();
  if (panel_) {
    panel_->hide();
    std::exchange(panel_, nullptr)->deleteLater();
  }
  if (options.empty()) return;

  panel_ = new QWidget;
  auto* row = new QHBoxLayout(panel_);
  row->setContentsMargins({});
  row->setSpacing(6);
  row->setSizeConstraint(QLayout::SetFixedSize);
  for (const Option& option : options) {
    Field* field = option.make();
    field->setObjectName("option " + option.label);
    field->focusProxy()->setAccessibleName(option.label);
    field->onEntry = [this, enter = option.enter](const std::string& text) {
      return enter(text).map([this] {
        refresh();
        onChange();
      });
    };
    field->onLeave = [this] { onLeave(); };
    if (!fields_.empty()) row->addSpacing(6);
    row->addWidget(plainLabel(option.label, "quiet"));
    row->addWidget(field, 0, Qt::AlignVCenter);
    fields_.emplace_back(option, field);
  }
  static_cast<QHBoxLayout*>(layout())->insertWidget(1, panel_);
  refresh();
}

void OptionStrip::setStatus(const QString& figures, const QString& hint) {
  figures_->setText(figures);
  if (hint_->text() == hint) return;
  hint_->setText(hint);
  hint_->setToolTip(plainTip(hint));
}

void OptionStrip::refresh() {
  for (const auto& [option, field] : fields_) field->present(option.text());
}

}  // namespace tellurion::viewer
