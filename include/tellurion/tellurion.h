// The whole API, but for tellurion/vulkan.h, which needs Vulkan's headers.
#pragma once

#include "tellurion/view.h"
