#pragma once

#include "engine/world.h"
#include "render/space/space_view.h"

namespace tellurion {

// The other bodies for a picture from `view`, in the frame of `world`'s body. Null if the picture
// has no use for them. `last` is returned again if nothing has changed, and may be null.
[[nodiscard]] Result<std::shared_ptr<const SpaceView>> spaceViewFor(
    const World& world, const View& view, const Picture& picture,
    std::shared_ptr<const SpaceView> last);

// `camera` in its place, looking at a body's centre at the picture's time. It keeps its roll.
[[nodiscard]] Result<Camera> turnedTowards(const World& world, Camera camera, std::string_view body,
                                           const Picture& picture);

// Shifts the sky to the next morning at a place on the world's body, unless the Sun is well up
// there or the scene shifts it already.
[[nodiscard]] Result<> putInMorning(const World& world, LatLon place, scene::Scene& scene);

// A body's imagery as one picture, in latitude and longitude with longitude 0 in the middle.
Image pictureOfWhole(const TileProvider& ground, std::uint32_t level);

}  // namespace tellurion
