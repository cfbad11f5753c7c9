#include "gpu/published.h"

#include <stdexcept>

namespace tellurion::gpu {
namespace {

template <class Value>
const Value& found(const std::map<std::string, Value>& values, const std::string& name) {
  const auto entry = values.find(name);
  if (entry == values.end()) throw std::logic_error("No pass has published " + name + ".");
  return entry->second;
}

}  // namespace

const Descriptor& Published::descriptor(const std::string& name) const {
  return found(resources_, name);
}

BlockLayout Published::layoutOf(const std::string& name) const {
  return found(layouts_, name)();
}

std::uint32_t Published::option(const std::string& name) const {
  const auto entry = options_.find(name);
  return entry == options_.end() ? 0 : entry->second;
}

}  // namespace tellurion::gpu
