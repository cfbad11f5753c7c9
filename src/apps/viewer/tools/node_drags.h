#pragma once

#include "apps/viewer/tools/drags.h"
#include "apps/viewer/tools/node_grips.h"

namespace tellurion::viewer {

// Slides the selection with the point `held` of the node `item`: over its parent's plane, or level.
std::unique_ptr<Drag> dragNodes(Canvas& canvas, scene::Id item, const Ecef& held, glm::dvec2 start);

// Of the one selected node.
std::unique_ptr<Drag> dragNodeGrip(Canvas& canvas, const NodeGrips& grips, NodeGrips::Kind kind,
                                   glm::dvec2 start);

}  // namespace tellurion::viewer
