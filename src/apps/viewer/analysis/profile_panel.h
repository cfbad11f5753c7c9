#pragma once

#include <QStackedLayout>

#include "apps/viewer/analysis/chart_view.h"
#include "apps/viewer/analysis/fact_list.h"
#include "apps/viewer/analysis/newest_job.h"
#include "apps/viewer/analysis/terms.h"
#include "apps/viewer/tools/option_strip.h"
#include "apps/viewer/workspace.h"

namespace tellurion::viewer {

// The profile of the selected line or track, or the one that a tool gives it. The pointer marks the
// same place on the chart and on the map.
class ProfilePanel : public QWidget {
 public:
  ProfilePanel(Canvas& canvas, const Workspace& workspace, Terms& terms);
  ~ProfilePanel() override { silenceFields(*controls_); }

  // For the dock's title: the options, what is under the pointer, and the buttons.
  QWidget* controls() const { return controls_; }
  QAction* keepAction() const { return keep_; }
  QAction* saveAction() const { return save_; }

  // While it is lent to a tool, it leaves the selection alone.
  void setLent(bool lent);
  void present(std::shared_ptr<const Chart> chart);
  void clear();
  void tell(const Error& error);
  const std::shared_ptr<const Chart>& chart() const { return view_->chart(); }

  // Works the selection's profile out again, if it shows.
  void refresh();
  bool idle() const { return job_.idle(); }

  // It has changed the terms; the user wants to state a radio's figures.
  Task onTermsChange = [] {}, onOwnRadio = [] {};

 private:
  // What a profile was last asked for.
  struct Subject {
    scene::ItemPtr line, watcher;
    scene::Position watcherAt;
    bool operator==(const Subject&) const = default;
  };

  enum class Options : std::uint8_t { kNone, kRoute, kWatchedRoute };

  void showEvent(QShowEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void tell(const QString& advice);
  void follow();
  Subject selectedSubject() const;
  void askAbout(const Subject& subject);
  void showOptions(Options wanted);
  Option signalOption();
  void mark(std::optional<double> metresAlong);
  void markOnMap(std::optional<double> metresAlong);

  Canvas& canvas_;
  const Workspace& workspace_;
  Terms& terms_;
  std::optional<StatedHeight> altitude_;
  double paceKmh_;

  QWidget* controls_ = new QWidget;
  OptionStrip* strip_ = new OptionStrip;
  QAction *keep_, *save_;
  QStackedLayout* pages_ = new QStackedLayout(this);
  QLabel* advice_;
  FactList* facts_ = new FactList("profileFacts");
  ChartView* view_ = new ChartView;

  Options options_ = Options::kNone;
  bool lent_ = false, byRadio_ = false, marksMap_ = false;
  QString hint_;
  std::optional<Subject> subject_;
  NewestJob job_;
};

// Whether it is a line, a route or a track.
bool hasProfile(const scene::Item& item);

}  // namespace tellurion::viewer
