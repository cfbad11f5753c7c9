// What the Edit menu does to the selected items. Each is one step, and passes over what is locked.
#pragma once

#include "apps/viewer/tools/canvas.h"
#include "geo/bounds.h"

namespace tellurion::viewer {

// Locked items are copied too.
void copySelection(Canvas& canvas);
void cutSelection(Canvas& canvas);
// Their middle goes to `place`.
void pasteAt(Canvas& canvas, LatLon place);
// Beside the originals, in their layers.
void duplicateSelection(Canvas& canvas);
void deleteSelection(Canvas& canvas);
// Within their layers.
void restackSelection(Canvas& canvas, bool toFront);
// To a new layer, if `layer` names nothing.
void moveSelectionTo(Canvas& canvas, scene::Id layer);
// What is shown and not locked.
void selectEverything(Canvas& canvas);

// With a margin.
std::optional<Bounds> boundsOfSelection(const Canvas& canvas);

}  // namespace tellurion::viewer
