#include "gpu/instance.h"

#include <cstdio>
#include <cstdlib>

#include "gpu/vulkan.h"

namespace tellurion::gpu {
namespace {

VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data,
                                      void* sink) {
  (*static_cast<WarningSink*>(sink))(data->pMessage);
  return VK_FALSE;
}

void abortWith(const std::string& message) {
  fmt::print(stderr, "{}\n", message);
  std::abort();
}

}  // namespace

Error noVulkanDevice(const std::string& cause) {
  return {ErrorKind::kUnavailable,
          fmt::format("No Vulkan 1.3 driver is available ({}). Install one: on Debian and Ubuntu, "
                      "mesa-vulkan-drivers, which also works without a graphics card.",
                      cause)};
}

struct Instance::State {
  WarningSink validation;
  vk::UniqueInstance instance;
  vk::DispatchLoaderDynamic extensions;
  vk::UniqueHandle<vk::DebugUtilsMessengerEXT, vk::DispatchLoaderDynamic> messenger;
};

Result<std::shared_ptr<Instance>> Instance::create(InstanceOptions options) try {
  auto state = std::make_unique<State>();
  state->validation = std::move(options.validation);
  const char* validate = std::getenv("TELLURION_VALIDATE");
  if (!state->validation && validate != nullptr && std::string_view(validate) == "1") {
    state->validation = abortWith;
  }

  std::vector<const char*> extensions;
  std::vector<vk::ExtensionProperties> offered;
  if (options.windows) offered = vk::enumerateInstanceExtensionProperties();
  for (const vk::ExtensionProperties& extension : offered) {
    const std::string_view name = extension.extensionName.data();
    if (name.starts_with("VK_KHR_") && name.ends_with("_surface")) {
      extensions.push_back(extension.extensionName);
    }
  }

  const vk::ApplicationInfo application{.pApplicationName = "Tellurion",
                                        .apiVersion = VK_API_VERSION_1_3};
  vk::InstanceCreateInfo info{.pApplicationInfo = &application};
  const char* layer = "VK_LAYER_KHRONOS_validation";
  const auto synchronisation = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
  const vk::ValidationFeaturesEXT features{.enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
  if (state->validation) {
    info.pNext = &features;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &layer;
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
  }
  info.enabledExtensionCount = countOf(extensions);
  info.ppEnabledExtensionNames = extensions.data();
  state->instance = vk::createInstanceUnique(info);

  if (state->validation) {
    using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
    state->extensions.init(*state->instance, vkGetInstanceProcAddr);
    state->messenger = state->instance->createDebugUtilsMessengerEXTUnique(
        {.messageSeverity = Severity::eWarning | Severity::eError,
         .messageType = vk::DebugUtilsMessageTypeFlagBitsEXT::eValidation,
         .pfnUserCallback = report,
         .pUserData = &state->validation},
        nullptr, state->extensions);
  }
  return std::shared_ptr<Instance>(new Instance(std::move(state)));
} catch (const vk::LayerNotPresentError&) {
  return fail(ErrorKind::kUnavailable,
              "Vulkan's validation layers were asked for, but are not installed. Install "
              "vulkan-validationlayers, or unset TELLURION_VALIDATE.");
} catch (const vk::SystemError& error) {
  return tl::unexpected(noVulkanDevice(error.code().message()));
}

Instance::Instance(std::unique_ptr<State> state) : state_(std::move(state)) {}

Instance::~Instance() = default;

VkInstance_T* Instance::handle() const {
  return *state_->instance;
}

}  // namespace tellurion::gpu
