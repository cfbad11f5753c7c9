#pragma once

#include <QLineEdit>

#include "apps/viewer/search/finding_list.h"
#include "apps/viewer/search/found_mark.h"
#include "apps/viewer/search/place_lists.h"

namespace tellurion::viewer {

// Searches places, coordinates and the plan's items as the user types. Enter flies to one.
class SearchBox : public QLineEdit {
 public:
  SearchBox(Desk desk, const PlaceLists& places);

  bool idle() const { return answered_ == asked_; }
  const FoundMark& mark() const { return mark_; }
  QSize sizeHint() const override { return {440, QLineEdit::sizeHint().height()}; }

 private:
  void search();
  void present(const Result<std::vector<Finding>>& findings, LatLon near);
  void choose(int row);
  void setMark(std::optional<Finding> finding);
  void keepMark();

  void keyPressEvent(QKeyEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;
  bool event(QEvent* event) override;

  Desk desk_;
  const PlaceLists& places_;
  FindingList* list_;
  FoundMark mark_;
  QAction* keep_;
  std::vector<Finding> findings_;
  int asked_ = 0, answered_ = 0;  // Serial numbers of searches.
  bool entered_ = false;          // Enter came before the answer.
  Worker worker_;
};

}  // namespace tellurion::viewer
