#version 450
// A lamp itself: a Gaussian spot whose sum is the illuminance that it casts on the eye.
#include "render/lamps/glare_params.h"
#include "render/lamps/lamp.glsl"
#include "render/square.glsl"
#include "render/sun/light.glsl"

layout(location = 0) out vec2 deviations;
layout(location = 1) flat out vec3 peak;

const float kReach = 4.0;  // In standard deviations.
// A bare lamp is thousands of times white, and its bloom would veil the whole picture.
const float kBrightestPeak = 120.0;
// A spot's lens is seen to glow from beside its beam, with this share of its intensity.
const float kSpill = 0.002;

void main() {
  Lamp lamp = lamps.all[gl_InstanceIndex];
  vec3 fromViewer = lamp.place.xyz - glare.viewer;
  float metres = max(length(fromViewer), kLampRadius);
  vec3 outward = -fromViewer / metres;
  vec4 centre = glare.clipFromEye * vec4(lamp.place.xyz, 1.0);
  float pixelMetres = glare.pixel * max(centre.w, 0.01);
  float pixels = length(vec2(glare.leastPixels, 0.3 * kLampRadius / pixelMetres));

  float facing = dot(lamp.cone.xyz, outward) / max(length(lamp.cone.xyz), 1e-9);
  float share = max(shareInCone(lamp.cone, outward), kSpill * smoothstep(-0.1, 0.5, facing));
  // A long path through the air makes it twinkle.
  vec3 own = fract(float(gl_InstanceIndex) * vec3(0.8191725, 0.6710436, 0.5497005));
  vec3 waves = sin(2.0 * kPi * fract(own + glare.phase * floor(60.0 + 200.0 * own.yzx)));
  share *= 1.0 + 0.2 * smoothstep(800.0, 6000.0, metres) * (waves.x + waves.y + waves.z);

  // Off the axis a pixel takes in less, by the cube of the cosine.
  float slant = metres / max(centre.w, 0.01);
  vec3 through = veilTo(placeAt(lamp.place.xyz)).through;
  if (kLampsInWater) {
    // From the air, the surface hides a sunken lamp, and no mirror shows it.
    through = lampSea.eyeHeight < 0.0 ? exp(-lampSea.extinction * metres)
                                      : through * step(0.0, heightOverWater(lamp.place.xyz));
  }
  peak = lamp.light * through *
         (share * slant / (2.0 * kPi * pixels * pixels * pixelMetres * pixelMetres));
  float excess = max(max(peak.r, peak.g), peak.b) / kBrightestPeak;
  peak *= inversesqrt(1.0 + min(excess * excess, 1e30));

  deviations = cornerOfSquare(gl_VertexIndex) * kReach;
  // Brought forward, so that neither its own fitting nor the wall that it hangs on hides it.
  float ahead = max(centre.w - 0.3 - 2.0 * pixelMetres, max(0.5 * centre.w, sun.nearPlane));
  gl_Position = centre.w > 2.0 * kLampRadius && excess > 0.0
                    ? vec4(centre.xy / centre.w + deviations * pixels * glare.clipPerPixel,
                           sun.nearPlane / ahead, 1.0)
                    : vec4(2.0, 2.0, 0.0, 1.0);
}
