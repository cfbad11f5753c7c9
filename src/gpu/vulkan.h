// Vulkan-Hpp, configured once. Its calls throw vk::SystemError when the device fails.
#pragma once

#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <vulkan/vulkan.hpp>

namespace tellurion::gpu {

// Vulkan counts in 32 bits.
template <class Range>
std::uint32_t countOf(const Range& range) {
  return static_cast<std::uint32_t>(std::size(range));
}

}  // namespace tellurion::gpu
