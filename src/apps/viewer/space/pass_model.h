#pragma once

#include <QAbstractTableModel>

#include "engine/satellites/passes_job.h"

namespace tellurion::viewer {

// A row for each pass of a report.
class PassModel : public QAbstractTableModel {
 public:
  enum Column : std::uint8_t { kName, kRise, kCulmination, kSet, kSunlit, kSky, kColumns };

  // May be null.
  void present(std::shared_ptr<const PassesReport> report);
  const std::shared_ptr<const PassesReport>& report() const { return report_; }
  // The rise or the set in those columns, and else the culmination.
  const astro::Look& lookAt(const QModelIndex& cell) const;

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& /*parent*/) const override { return kColumns; }
  QVariant data(const QModelIndex& cell, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  std::shared_ptr<const PassesReport> report_;
};

}  // namespace tellurion::viewer
