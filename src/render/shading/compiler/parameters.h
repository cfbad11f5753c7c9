#pragma once

#include "render/shading/compiler/user_source.h"

namespace tellurion {

// Gives `program` the parameters and defaults of a compiled probe, and refuses one that asks for
// anything else of the device.
[[nodiscard]] Result<> readParameters(const std::vector<std::uint32_t>& words,
                                      const std::string& file, const UserSource& source,
                                      ShaderProgram& program);

}  // namespace tellurion
