// Which lights the shadow volumes hide from this pixel. None, until readShadowVolumes is called.
#ifndef TELLURION_RENDER_VOLUME_SHADE_GLSL
#define TELLURION_RENDER_VOLUME_SHADE_GLSL

// The lowest bit is the key light's. Those of LampList::shadowed follow.
uint hiddenByVolumes = 0u;

float keyPastVolumes() {
  return float(~hiddenByVolumes & 1u);
}

// `shadow` is as lampVisibility takes it.
float lampPastVolumes(int shadow) {
  return float(~((hiddenByVolumes & ~1u) >> uint(clamp(shadow + 1, 0, 31))) & 1u);
}

#endif
