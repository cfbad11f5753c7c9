// The light of the lamps round a point. It is 0, and costs nothing, where there are none.
#ifndef TELLURION_RENDER_LAMPS_LAMPS_GLSL
#define TELLURION_RENDER_LAMPS_LAMPS_GLSL
#include "render/lamps/lamp.glsl"

// ClusterGrid, and LampClusters::table.
layout(set = 0, binding = 35, std430) readonly buffer LampGrid {
  mat3x4 tileFromEye;
  ivec4 cells;  // And then the number of directional lamps.
  vec2 slices;
} lampGrid;
layout(set = 0, binding = 36, std430) readonly buffer LampCells {
  uint all[];
} lampCells;

// for (LampWalk walk = lampsAround(fromEye); walk.next < walk.end; ++walk.next) lampOf(walk)
struct LampWalk {
  int next, listed, end;  // The directional lamps come before `listed`.
};

LampWalk lampsAround(vec3 fromEye) {
  vec3 seen = vec4(fromEye, 1.0) * lampGrid.tileFromEye;
  float depth = max(seen.z, 0.01);
  ivec4 cells = lampGrid.cells;
  vec3 exact = vec3(seen.xy / depth, log2(depth) * lampGrid.slices.x + lampGrid.slices.y);
  ivec3 at = clamp(ivec3(min(exact, 1e6)), ivec3(0), cells.xyz - 1);
  int cell = (at.z * cells.y + at.y) * cells.x + at.x;
  int listed = int(lampCells.all[cell]);
  return LampWalk(listed - cells.w, listed, int(lampCells.all[cell + 1]));
}

uint lampOf(LampWalk walk) {
  uint listed = lampCells.all[clamp(walk.next, 0, walk.end - 1)];
  return walk.next < walk.listed ? uint(walk.listed - 1 - walk.next) : listed;
}

// As glintsFromAfar in lamp_sea.cpp.
bool isInGlints(uint number) {
  return lamps.all[number].place.w > 0.0 && lamps.all[number].shadow < 0 &&
         (!kSpotLamps || lamps.all[number].cone.xyz == vec3(0.0));
}

// The irradiance on a speck in the air, summed over all directions. A white speck that scatters
// evenly has a radiance of this over 4π. With `forward` from 0 to under 1, lamps behind the speck
// count for more, by Henyey and Greenstein's law.
vec3 lamplightAt(vec3 fromEye, float forward) {
  vec3 sum = vec3(0.0);
  if (!kLamps) return sum;
  vec3 ray = normalize(fromEye);
  for (LampWalk walk = lampsAround(fromEye); walk.next < walk.end; ++walk.next) {
    Lamplight lamp = lamplightFrom(lampOf(walk), fromEye, vec3(0.0));
    float spread = 1.0 + forward * forward - 2.0 * forward * dot(ray, lamp.toward);
    sum += lamp.light * (inversesqrt(spread) / spread);
  }
  return withinBounds(sum * (1.0 - forward * forward));
}

// The irradiance on a matt surface.
vec3 lamplightOn(vec3 fromEye, vec3 normal) {
  vec3 sum = vec3(0.0);
  if (!kLamps) return sum;
  for (LampWalk walk = lampsAround(fromEye); walk.next < walk.end; ++walk.next) {
    Lamplight lamp = lamplightFrom(lampOf(walk), fromEye, normal);
    sum += lamp.light * max(dot(normal, lamp.toward), 0.0);
  }
  return withinBounds(sum);
}

#endif
