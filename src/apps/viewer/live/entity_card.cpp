#include "apps/viewer/live/entity_card.h"

#include "apps/viewer/controls.h"
#include "apps/viewer/inspector/fields.h"

namespace tellurion::viewer {
namespace {

constexpr int kNameWidth = 104;

QLabel* wrapping(QLabel* label) {
  label->setWordWrap(true);
  label->setMinimumWidth(1);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return label;
}

}  // namespace

EntityCard::EntityCard()
    : name_(wrapping(plainLabel({}, "heading"))), state_(wrapping(plainLabel({}, "quiet"))) {
  setObjectName("liveEntity");
  setFrameShape(QFrame::NoFrame);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setWidget(new QWidget);
  follow->setCheckable(true);
  follow->setToolTip("The camera keeps up with it");
  copy->setToolTip("Add it to the plan, where it is now");
  auto* buttons = new QHBoxLayout;
  for (QPushButton* button : {follow, copy}) {
    button->setObjectName(button->text());
    button->setFocusPolicy(Qt::TabFocus);
    buttons->addWidget(button);
  }
  form_->setSpacing(6);
  auto* column = new QVBoxLayout(widget());
  column->setContentsMargins(12, 10, 12, 12);
  column->setSpacing(4);
  column->addWidget(name_);
  column->addWidget(state_);
  column->addSpacing(6);
  column->addLayout(buttons);
  column->addSpacing(8);
  column->addLayout(form_);
  column->addStretch();
}

void EntityCard::present(const QString& name, const QString& state, const Rows& rows) {
  name_->setText(name);
  state_->setText(state);
  QStringList labels;
  for (const auto& row : rows) labels += row.first;
  // The same labels stay, so that a value can be selected while the others change.
  if (std::exchange(labels_, labels) != labels) {
    while (form_->rowCount() > 0) form_->removeRow(0);
    values_.clear();
    for (const auto& [label, value] : rows) {
      if (value.isEmpty()) {
        QLabel* heading = plainLabel(label, "section");
        heading->setContentsMargins(0, 8, 0, 0);
        heading->setIndent(0);
        form_->addRow(values_.emplace_back(heading));
        continue;
      }
      QLabel* quiet =
          plainLabel(fontMetrics().elidedText(label, Qt::ElideRight, kNameWidth), "quiet");
      quiet->setFixedWidth(kNameWidth);
      quiet->setToolTip(plainTip(label));
      form_->addRow(quiet, values_.emplace_back(wrapping(plainLabel())));
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!rows[i].second.isEmpty()) values_[i]->setText(rows[i].second);
  }
}

}  // namespace tellurion::viewer
