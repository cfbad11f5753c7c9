#pragma once

#include <QListWidget>

#include "apps/viewer/search/findings.h"

namespace tellurion::viewer {

// The list that hangs beneath the search box. It is a window of its own, since no widget can lie
// over the map, and it never takes the focus.
class FindingList : public QListWidget {
 public:
  explicit FindingList(QWidget* box);

  // Distances are from `near`.
  void present(const std::vector<Finding>& findings, LatLon near);
  void presentNote(const QString& note);

 private:
  void drop();
};

}  // namespace tellurion::viewer
