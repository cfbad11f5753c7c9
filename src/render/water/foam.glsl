// The share of a pixel that is foam.

// Thin foam is lace, and thick foam closes up.
float laced(float amount, Ripples ripples) {
  return smoothstep(0.0, 1.3, amount * 1.1 - 0.25 + 0.5 * ripples.grain) * smoothstep(0.0, 0.2, amount);
}

float whitecaps(Ripples ripples) {
  float over = ripples.steepness + (ripples.gust - 1.0) - water.breaking * sqrt(ripples.seen);
  // A gale leaves a net of old foam between them.
  float remains = min(3.0 * water.whitecaps, 0.3) * (1.1 + 0.25 * over);
  float shaped = laced(clamp(max(0.42 + 0.45 * over, remains), 0.0, 1.0), ripples);
  return mix(0.6 * water.whitecaps * ripples.gust * ripples.gust, shaped, smoothstep(0.1, 0.5, ripples.seen));
}

// Lines of breakers follow the floor's contours in to the shore.
float surf(Ripples ripples, float depth) {
  float breaksAt = 0.02 + 2.0 * water.waveMetres;
  float offshore = depth / breaksAt;
  float phase = 2.6 * sqrt(offshore) + water.surf + 0.5 * ripples.height + 1.5 * ripples.gust;
  float blur = smoothstep(0.15, 0.6, fwidth(offshore));
  float behindFront = fract(phase);
  float breaker = smoothstep(0.0, 0.07, behindFront) * (1.0 - behindFront) * (1.0 - behindFront);
  float inZone = 1.0 - smoothstep(0.45, 1.1, offshore);
  float wash = 0.75 * (1.0 - smoothstep(0.0, 0.16, offshore));
  float sharp = laced(max(1.25 * breaker * inZone + 0.2 * inZone, wash), ripples);
  return mix(sharp, 0.35 * inZone / max(fwidth(offshore), 1.0), blur);
}

// Beside something that stands in the water, so many metres further along the ray.
float collar(Ripples ripples, float metres) {
  return laced(0.85 * (1.0 - smoothstep(0.0, 0.25 + 0.7 * water.waveMetres, metres)), ripples);
}
