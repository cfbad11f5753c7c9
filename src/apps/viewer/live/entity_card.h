#pragma once

#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace tellurion::viewer {

// What is known of one live entity. None of it can be changed, and all of it is plain text.
class EntityCard : public QScrollArea {
 public:
  using Rows = std::vector<std::pair<QString, QString>>;  // One with no value is a heading.
  EntityCard();

  void present(const QString& name, const QString& state, const Rows& rows);

  QPushButton* const follow = new QPushButton("Follow");
  QPushButton* const copy = new QPushButton("Copy to the Plan");

 private:
  QLabel *name_, *state_;
  QFormLayout* form_ = new QFormLayout;
  QStringList labels_;
  std::vector<QLabel*> values_;
};

}  // namespace tellurion::viewer
