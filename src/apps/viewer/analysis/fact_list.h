#pragma once

#include <QLabel>

#include "engine/analysis/chart.h"
#include "engine/analysis/result_key.h"

namespace tellurion::viewer {

// An answer in words. None of its text is taken for markup.
struct Facts {
  std::string verdict;
  Chart::Tone tone = Chart::Tone::kPlain;
  std::string title;
  std::vector<std::pair<std::string, std::string>> rows;
  std::vector<ResultKey::Entry> key;
  std::string smallPrint;
};

class FactList : public QLabel {
 public:
  explicit FactList(const QString& name);
  void present(Facts facts);

 private:
  void changeEvent(QEvent* event) override;
  void write();

  Facts facts_;
};

}  // namespace tellurion::viewer
