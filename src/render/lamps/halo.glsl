#include "render/frame_params.h"
#include "render/lamps/halo_params.h"

float texelRadians() {
  return float(halo.reduction) * 2.0 * frame.window.z / frame.pixels.x;
}
