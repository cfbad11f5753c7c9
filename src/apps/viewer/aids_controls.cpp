#include "apps/viewer/aids_controls.h"

#include <QActionGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

#include "apps/viewer/controls.h"
#include "scene/edits.h"

namespace tellurion::viewer {
namespace {

using scene::Aids;
using scene::GridKind;

constexpr const char* kFollowing = "Follow the view";

// "S&lope Shading" gives "Slope shading".
QString sentenceOf(QString menuText) {
  menuText.remove('&');
  return menuText.left(1) + menuText.mid(1).toLower();
}

}  // namespace

AidsControls::AidsControls(Plan& plan) : plan_(plan), menu_(new QMenu(this)) {
  auto* form = new QFormLayout(this);
  form->setContentsMargins({});
  form->setVerticalSpacing(8);

  addSwitch("&Contours", "I", "Lines of equal height above sea level. Every fifth is heavier",
            &Aids::contours);
  std::vector<std::pair<QString, std::optional<double>>> intervals{{kFollowing, std::nullopt}};
  for (const int metres : {1, 2, 5, 10, 20, 25, 50, 100, 200, 500}) {
    intervals.emplace_back(QString::number(metres) + " m", metres);
  }
  interval_ = addChoice("Contour &Interval", "The height between contours", &Aids::contourMetres,
                        intervals);
  follow([this](const Aids& aids) {
    interval_->setEnabled(aids.contours);
    // A scene may state any interval.
    interval_->setPlaceholderText(QString::number(aids.contourMetres.value_or(0)) + " m");
  });
  addSwitch("S&lope Shading", "Shift+I", "Colours the ground by its steepness", &Aids::slope);
  addChoice<GridKind>("&Grid", "A labelled grid on the ground", &Aids::grid,
                      {{"None", GridKind::kNone},
                       {"Latitude and longitude", GridKind::kLatLon},
                       {"MGRS", GridKind::kMgrs},
                       {"UTM", GridKind::kUtm},
                       {"British National Grid", GridKind::kBritish}});
  addSwitch("Item La&bels", "", "The names of entities and drawings", &Aids::labels);
  addSwitch("&Place Names", "", "From the built-in list, your own lists and the open maps",
            &Aids::placeNames);
  addSwitch("Cl&uster Symbols", "", "Joins crowded symbols into one, with their count",
            &Aids::cluster);
}

void AidsControls::addSwitch(const QString& name, const char* keys, const char* tip,
                             bool Aids::*field) {
  const auto toggle = [this, name, field] {
    change(name, [&](Aids& aids) { aids.*field = !(aids.*field); });
  };
  QAction* action = withTip(addCommand(*menu_, name, {{keys}}, toggle), tip);
  action->setCheckable(true);
  auto* box = new QCheckBox(sentenceOf(name));
  box->setObjectName(box->text());
  box->setToolTip(action->toolTip());
  connect(box, &QCheckBox::clicked, this, toggle);
  static_cast<QFormLayout*>(layout())->addRow(box);
  follow([=](const Aids& aids) {
    action->setChecked(aids.*field);
    box->setChecked(aids.*field);
  });
}

template <class Value>
QComboBox* AidsControls::addChoice(const QString& name, const char* tip, Value Aids::*field,
                                   const std::vector<std::pair<QString, Value>>& choices) {
  const auto choose = [=, this](int index) {
    change(name, [&](Aids& aids) { aids.*field = choices.at(index).second; });
  };
  QMenu* menu = menu_->addMenu(name);
  auto* box = new QComboBox;
  box->setObjectName(sentenceOf(name));
  box->setToolTip(tip);
  box->setMaxVisibleItems(static_cast<int>(choices.size()));
  auto* group = new QActionGroup(menu);
  for (const auto& choice : choices) {
    QAction* action =
        menu->addAction(choice.first, this, [choose, index = box->count()] { choose(index); });
    group->addAction(action)->setCheckable(true);
    box->addItem(choice.first);
  }
  connect(box, &QComboBox::activated, this, choose);
  auto* label = new QLabel(sentenceOf(name.section(' ', -1)));
  label->setMinimumWidth(fontMetrics().horizontalAdvance("Light elevation"));  // As those beneath.
  static_cast<QFormLayout*>(layout())->addRow(label, box);
  follow([=](const Aids& aids) {
    const auto chosen = std::ranges::find(choices, aids.*field, &std::pair<QString, Value>::second);
    const int index = chosen == choices.end() ? -1 : static_cast<int>(chosen - choices.begin());
    box->setCurrentIndex(index);
    for (int i = 0; i < box->count(); ++i) group->actions().at(i)->setChecked(i == index);
  });
  return box;
}

void AidsControls::showDrawnInterval(double metres) {
  const bool following = metres > 0 && !plan_.scene()->settings.aids.contourMetres;
  const QString text = following ? QString("%1: %2 m").arg(kFollowing).arg(metres) : kFollowing;
  if (interval_->itemText(0) != text) interval_->setItemText(0, text);
}

void AidsControls::change(const QString& title, const std::function<void(Aids&)>& edit) {
  plan_.apply(editSettings(*plan_.scene(), [&](scene::Settings& settings) { edit(settings.aids); }),
              "Change " + QString(title).remove('&'));
}

void AidsControls::follow(const std::function<void(const Aids&)>& show) {
  plan_.listen(Plan::Topic::kScene, this, [this, show] { show(plan_.scene()->settings.aids); });
  show(plan_.scene()->settings.aids);
}

}  // namespace tellurion::viewer
