#include "apps/viewer/space/body_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QPushButton>

#include "apps/viewer/controls.h"
#include "apps/viewer/space/body_facts.h"
#include "navigation/scale_bar.h"

namespace tellurion::viewer {

BodyPanel::BodyPanel(const QList<QAction*>& commands, const QList<QAction*>& switches) {
  tree_->setObjectName("bodies");
  tree_->setAccessibleName("Bodies");
  tree_->setHeaderLabels({"Body", "Diameter"});
  tree_->setFrameShape(QFrame::NoFrame);
  tree_->setExpandsOnDoubleClick(false);
  tree_->setIndentation(16);
  tree_->header()->setStretchLastSection(false);
  tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  tree_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  connect(tree_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
    if (row) onSelect(row->text(0).toStdString());
  });
  connect(tree_, &QTreeWidget::itemActivated, this,
          [this](const QTreeWidgetItem* row) { onActivate(row->text(0).toStdString()); });

  auto* below = new QVBoxLayout;
  below->setContentsMargins(12, 4, 12, 10);
  auto* buttons = new QGridLayout;
  below->addLayout(buttons);
  for (QAction* action : commands) {
    auto* button = new QPushButton;
    const auto follow = [button, action] {
      button->setText(plainMenuText(action->iconText()));
      button->setToolTip(action->toolTip());
      button->setEnabled(action->isEnabled());
    };
    follow();
    button->setMinimumWidth(1);
    button->setFocusPolicy(Qt::TabFocus);
    connect(action, &QAction::changed, button, follow);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    buttons->addWidget(button, buttons->count() / 2, buttons->count() % 2);
  }
  auto* boxes = new QHBoxLayout;
  below->addLayout(boxes);
  for (QAction* action : switches) {
    auto* box = new QCheckBox(action->iconText());
    box->setToolTip(action->toolTip());
    box->setChecked(action->isChecked());
    box->setFocusPolicy(Qt::TabFocus);
    connect(action, &QAction::toggled, box, &QCheckBox::setChecked);
    connect(box, &QCheckBox::clicked, action, &QAction::trigger);
    boxes->addWidget(box);
  }
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(tree_, 1);
  column->addLayout(below);
}

void BodyPanel::present(std::shared_ptr<const astro::SolarSystem> system) {
  if (!system || system == system_) return;
  system_ = std::move(system);
  const QSignalBlocker quiet(tree_);
  tree_->clear();
  rows_.clear();
  for (const astro::CelestialBody& body : system_->bodies()) {
    const bool star = body.kind == astro::CelestialBody::Kind::kStar;
    const astro::CelestialBody* parent = star ? nullptr : system_->parentOf(body);
    auto* row =
        parent ? new QTreeWidgetItem(rows_[system_->indexOf(*parent)]) : new QTreeWidgetItem(tree_);
    row->setText(0, QString::fromStdString(body.name));
    row->setToolTip(0, plainTip(QString::fromStdString(kindText(body))));
    row->setSizeHint(0, {0, 24});
    if (!isUndescribed(body))
      row->setText(1, QString::fromStdString(farDistanceText(2 * body.ellipsoid.equatorialRadius)));
    row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    row->setExpanded(star);
    rows_.push_back(row);
  }
}

void BodyPanel::highlight(const std::string& name) {
  const auto body = system_ && !name.empty() ? system_->find(name).value_or(nullptr) : nullptr;
  const QSignalBlocker quiet(tree_);
  tree_->setCurrentItem(body ? rows_[system_->indexOf(*body)] : nullptr);
}

}  // namespace tellurion::viewer
