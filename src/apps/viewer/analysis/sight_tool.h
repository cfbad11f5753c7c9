#pragma once

#include "apps/viewer/analysis/profile_panel.h"
#include "apps/viewer/analysis/sight.h"

namespace tellurion::viewer {

// A line from an observer to the pointer, coloured by what is in sight, with its profile.
class SightTool : public Tool {
 public:
  SightTool(Canvas& canvas, const Workspace& workspace, Terms& terms, ProfilePanel& profile);

  QString hint() const override;
  std::vector<Option> options() override;
  void refresh() override;
  void reset() override;

  void click(const Pointer& pointer) override;
  bool doubleClick(const Pointer& /*pointer*/) override { return true; }
  QCursor hover(const Pointer& pointer) override;
  bool wants(const QKeyEvent& key) const override;
  void key(const QKeyEvent& key) override;

  // Adds the fixed line to the plan as a layer, once it has its answer.
  void keep();
  bool idle() const { return job_.idle(); }

  // The user wants a radio that is no preset.
  Task onOwnRadio = [] {};
  // An option may have changed.
  Task onRefresh = [] {};

 private:
  struct End {
    LatLon place;
    scene::Id entity;  // It is followed, while it exists.
    bool snaps;
  };

  std::optional<End> endAt(const Pointer& pointer, bool snaps) const;
  StatedSite siteAt(const End& end, StatedHeight height) const;
  Option signalOption();
  void ask();
  void take(const Result<SightAnswer>& answer);
  void draw();

  const Workspace& workspace_;
  Terms& terms_;
  ProfilePanel& profile_;
  double refraction_ = kOpticalRefraction;
  bool byRadio_ = false;

  std::optional<End> from_, to_;
  bool fixed_ = false, keepWanted_ = false;
  std::optional<SightQuestion> asked_;
  std::weak_ptr<const LayerStack> askedOf_;
  std::optional<SightAnswer> answer_;
  bool failed_ = false;
  NewestJob job_;
};

}  // namespace tellurion::viewer
