#pragma once

#include <array>

#include "engine/analysis/chart.h"

namespace tellurion {

// Good and bad differ in lightness too, and bad lines are dashed, for the colour-blind.
struct ChartColours {
  Rgba paper, ink, quiet, rule, ground, edge, bulge, clutter;
  std::array<Rgba, 5> tones;

  Rgba of(Chart::Tone tone) const { return tones[static_cast<std::size_t>(tone)]; }
};

inline constexpr ChartColours kLightChart{.paper = {255, 255, 255, 255},
                                          .ink = {28, 33, 40, 255},
                                          .quiet = {98, 107, 119, 255},
                                          .rule = {28, 33, 40, 28},
                                          .ground = {226, 218, 201, 255},
                                          .edge = {128, 113, 86, 255},
                                          .bulge = {184, 172, 148, 255},
                                          .clutter = {120, 165, 105, 110},
                                          .tones = {{{31, 104, 200, 255},
                                                     {16, 150, 96, 255},
                                                     {214, 140, 10, 255},
                                                     {196, 44, 44, 255},
                                                     {128, 134, 144, 255}}}};

inline constexpr ChartColours kDarkChart{.paper = {27, 30, 36, 255},
                                         .ink = {230, 233, 238, 255},
                                         .quiet = {152, 160, 172, 255},
                                         .rule = {230, 233, 238, 26},
                                         .ground = {72, 69, 63, 255},
                                         .edge = {168, 157, 134, 255},
                                         .bulge = {50, 48, 45, 255},
                                         .clutter = {110, 165, 100, 100},
                                         .tones = {{{104, 168, 255, 255},
                                                    {72, 214, 146, 255},
                                                    {244, 184, 64, 255},
                                                    {248, 100, 92, 255},
                                                    {150, 156, 166, 255}}}};

}  // namespace tellurion
