#include "render/space/guide_pass.h"

#include "render/solids/raised_pass.h"
#include "render/space/guides.h"

namespace tellurion {

void GuidePass::record(const SceneFrame& frame) {
  const Picture& picture = frame.picture;
  const View& view = frame.snapshot.view();
  if (!picture.space || !hasHeavens(view, picture)) return;
  const std::vector pieces =
      guideLines(*picture.space, view, spaceSettingsOf(picture), picture.pixelRatio);
  if (pieces.empty()) return;
  if (!lines_) lines_.emplace(device_, screenLinePipeline());
  drawScreenLines(frame, *lines_, pieces, /*cased=*/false);
}

}  // namespace tellurion
