// A fixture that edits the plan with the mouse and the keyboard.
#pragma once

#include <QApplication>
#include <QLineEdit>
#include <QMenu>

#include "apps/viewer/test_window.h"
#include "geo/geodesic.h"

namespace tellurion::viewer {

class Editing : public Window {
 protected:
  void SetUp() override { startOverCone(5000, -60); }

  Plan& plan() const { return window_->plan(); }
  std::string undoTitle() const { return plan().document().undoTitle().value_or(""); }

  std::vector<scene::Item> items() const {
    std::vector<scene::Item> all;
    for (const scene::FlatLayer& flat : flatLayers(*plan().scene())) {
      for (const scene::ItemPtr& item : *flat.layer->items) all.push_back(*item);
    }
    return all;
  }

  std::vector<std::string> selectedNames() const {
    std::vector<std::string> names;
    for (const scene::Item& item : items()) {
      if (plan().selection()->contains(item.id)) names.push_back(item.name);
    }
    return names;
  }

  scene::Id addAt(QPoint point, scene::Item item) {
    item.id = scene::newId();
    item.position.place = groundAt(point).place;
    plan().add({std::make_shared<const scene::Item>(item)}, "Add");
    settle();
    return item.id;
  }

  void click(QPoint point, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mouseClick(handle(), Qt::LeftButton, modifiers, inWindow(point));
  }
  void clickEach(const std::vector<QPoint>& points) {
    for (const QPoint point : points) click(point);
  }
  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(handle(), key, modifiers);
  }

  void chooseFromMenuAt(QPoint point, const QString& name) {
    QTest::mouseClick(handle(), Qt::RightButton, {}, inWindow(point));
    auto* menu = dynamic_cast<QMenu*>(QApplication::activePopupWidget());
    ASSERT_TRUE(menu);
    auto* action = menu->findChild<QAction*>(name);
    ASSERT_TRUE(action) << name.toStdString();
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
  }

  QLineEdit& field(const QString& name) const {
    QCoreApplication::processEvents();
    return *part<QWidget>(name).findChild<QLineEdit*>();
  }
  void typeInto(QLineEdit& edit, std::string_view text) const {
    edit.setFocus();
    edit.selectAll();
    for (const char letter : text) QTest::keyClick(handle(), letter);
  }
  void enter(const QString& name, std::string_view text) {
    typeInto(field(name), text);
    press(Qt::Key_Return);
  }

  QPoint pointOf(LatLon place) const {
    const Surface& surface = *map().lastFrame().surface;
    const glm::dvec2 pixel =
        surface.view().project(kWgs84.toEcef({place, surface.groundAt(place)})).value();
    return {static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
  }
  // A pixel is about 12 m wide.
  double metresOff(LatLon place, QPoint point) const {
    return courseBetween(place, groundAt(point).place).metres;
  }
};

}  // namespace tellurion::viewer
