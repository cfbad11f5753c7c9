#pragma once

#include "apps/cli/options.h"
#include "engine/world.h"

namespace tellurion {

// Declares INPUT. The reference lasts until the next declaration.
Option& declareInputs(Options& options, std::vector<std::string>& inputs);

// Declares what the inputs' files may leave out, under a heading of its own.
void declareInputOptions(Options& options, InputOptions& inputOptions);

void declareNoBase(Options& options, InputOptions& inputOptions);

// Explains POS at the end of the help.
void notePositions(Options& options);

}  // namespace tellurion
