// Images on their way from the device to the processor.
#pragma once

#include <memory>

#include "gpu/command_list.h"

namespace tellurion::gpu {

// Copies an image that finishDrawing has left, and leaves it so. The list shares the buffer until
// it has run and is begun again.
std::shared_ptr<const Buffer> copyToHost(const Device& device, CommandList& commands,
                                         const ImageRef& image, std::size_t texelBytes);

// Runs what has been recorded and waits for it. Recording then goes on, with all that was staged
// and published. No drawing may be open.
void runSoFar(const Device& device, CommandList& commands);

}  // namespace tellurion::gpu
