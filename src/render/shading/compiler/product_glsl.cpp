#include "render/shading/compiler/product_glsl.h"

#include <array>

namespace tellurion {
namespace {

// clang-format off
constexpr std::array<std::string_view, 5> kManners{
#include "glsl/model_plain.frag.inc"
,
#include "glsl/model_surface.frag.inc"
,
#include "glsl/model_glow.frag.inc"
,
#include "glsl/model_clear.frag.inc"
,
#include "glsl/model_depth.frag.inc"
};
constexpr std::string_view kModelVertex =
#include "glsl/model.vert.inc"
;
constexpr std::string_view kMaterialProbe =
#include "glsl/material_probe.glsl.inc"
;
constexpr std::array<std::string_view, 1> kPass{
#include "glsl/user_pass.glsl.inc"
};
constexpr std::string_view kPassProbe =
#include "glsl/pass_probe.glsl.inc"
;
// clang-format on

}  // namespace

const ProductGlsl kMaterialGlsl{kMaterialProbe, kModelVertex, kManners, 2,
                                "void shade(inout Material material, Point here)"};
const ProductGlsl kPassGlsl{kPassProbe, {}, kPass, 1, "vec3 shade(Pixel here)"};

}  // namespace tellurion
