#include "apps/viewer/space/pass_model.h"

#include <QFontMetrics>

#include <array>

#include "apps/viewer/timeline/time_ruler.h"

namespace tellurion::viewer {
namespace {

const char* pointOfCompass(Degrees azimuth) {
  constexpr std::array kPoints{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
  return kPoints.at(std::lround(azimuth.degrees / 45) % 8);
}

const char* tipOf(PassLimit limit) {
  switch (limit) {
    case PassLimit::kTerrain:
      return "At the terrain's horizon";
    case PassLimit::kMinElevation:
      return "At the least elevation";
    case PassLimit::kUnknown:
      return "Ground of which there is no data might still hide it";
    case PassLimit::kPeriod:
      break;
  }
  return "It is already, or still, in sight: the period ends here";
}

}  // namespace

void PassModel::present(std::shared_ptr<const PassesReport> report) {
  beginResetModel();
  report_ = std::move(report);
  endResetModel();
}

const astro::Look& PassModel::lookAt(const QModelIndex& cell) const {
  const SatellitePass& pass = report_->passes.at(cell.row());
  return cell.column() == kRise  ? pass.rise()
         : cell.column() == kSet ? pass.set()
                                 : pass.culmination;
}

int PassModel::rowCount(const QModelIndex& parent) const {
  return report_ && !parent.isValid() ? static_cast<int>(report_->passes.size()) : 0;
}

QVariant PassModel::data(const QModelIndex& cell, int role) const {
  const SatellitePass& pass = report_->passes.at(cell.row());
  const astro::Look& look = lookAt(cell);
  const int column = cell.column();
  if (role == Qt::ToolTipRole && (column == kRise || column == kSet))
    return tipOf(report_->limitOf(look));
  if (role == Qt::SizeHintRole) {
    return QSize(
        QFontMetrics(QFont()).horizontalAdvance(data(cell, Qt::DisplayRole).toString()) + 10, 22);
  }
  if (role != Qt::DisplayRole) return {};
  const auto text = [](std::string_view words) {
    return QString::fromStdString(std::string(words));
  };
  if (column == kName)
    return text(report_->satellites[pass.satellite].name) +
           (pass.condition == astro::Condition::kOld ? " (old)" : "");
  if (column == kSunlit) return text(sunlitText(pass));
  if (column == kSky) return text(skyText(pass));
  return QString("%1  %2 %3°%4")
      .arg(clockText(look.time, column == kRise ? "d MMM HH:mm:ss" : "HH:mm:ss"),
           pointOfCompass(look.azimuth), QString::number(std::lround(look.elevation.degrees)),
           look.cut ? " *" : "");
}

QVariant PassModel::headerData(int section, Qt::Orientation orientation, int role) const {
  constexpr std::array kNames{"Satellite", "Rise (UTC)", "Culmination", "Set", "Sunlit", "Sky"};
  return role == Qt::DisplayRole && orientation == Qt::Horizontal ? kNames.at(section) : QVariant();
}

}  // namespace tellurion::viewer
