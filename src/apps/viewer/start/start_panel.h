#pragma once

#include <QAbstractButton>
#include <QBoxLayout>

#include "apps/viewer/background.h"
#include "apps/viewer/start/examples.h"

namespace tellurion::viewer {

// What to try with what is open, and what else to open.
class StartPanel : public QWidget {
 public:
  StartPanel();

  // The example's picture is marked, if there is one.
  void present(const Guide& guide, const Example* example = nullptr);

  Task onArea = [] {}, onOpen = [] {};
  std::function<void(const Example&)> onExample = [](const Example&) {};
  std::function<void(const QString& file)> onRecent = [](const QString&) {};

 private:
  void showEvent(QShowEvent* event) override;
  // In place of `part`, which may be null.
  void renew(QWidget*& part, QWidget* fresh, int index);

  QVBoxLayout* column_ = new QVBoxLayout(this);
  QWidget *guide_ = nullptr, *recent_ = nullptr;
  QList<QAbstractButton*> cards_;  // Of each example.
};

}  // namespace tellurion::viewer
