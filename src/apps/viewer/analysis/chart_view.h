#pragma once

#include <QWidget>

#include "engine/analysis/chart.h"

namespace tellurion::viewer {

// A chart's plot in the window's theme, with a mark that follows the pointer.
class ChartView : public QWidget {
 public:
  ChartView();
  ~ChartView() override;

  // Null for none.
  void setChart(std::shared_ptr<const Chart> chart);
  const std::shared_ptr<const Chart>& chart() const { return chart_; }

  // Metres along.
  void setMark(std::optional<double> mark);
  std::optional<double> mark() const { return mark_; }

  std::function<void(std::optional<double>)> onHover = [](auto) {};

 private:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;
  Result<> drawIfStale();

  std::shared_ptr<const Chart> chart_;
  std::optional<double> mark_;
  std::unique_ptr<Typeface> typeface_;  // Opened on first use.
  std::optional<DrawnChart> drawn_;
  ChartLook look_;  // Of what is drawn.
};

}  // namespace tellurion::viewer
