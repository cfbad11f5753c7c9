#include "api/named_options.h"

#include "api/bridge.h"
#include "base/joined.h"

namespace tellurion::impl {
namespace {

// Empty for the positional words.
std::string nameOf(const Option& option) {
  const std::size_t dashes = option.name.rfind("--");
  return dashes == std::string::npos ? "" : option.name.substr(dashes + 2);
}

}  // namespace

std::vector<std::string> namesOf(const Options& declared) {
  std::vector<std::string> names;
  for (const Option& option : declared.declared) {
    if (std::string name = nameOf(option); !name.empty()) names.push_back(std::move(name));
  }
  return names;
}

void takeOptions(const api::Options& given, const Options& declared,
                 const std::vector<std::string>& allowed, std::string_view what) {
  for (const auto& [name, value] : given) {
    const auto option = std::ranges::find(declared.declared, name, nameOf);
    if (option == declared.declared.end() || std::ranges::count(allowed, name) == 0)
      misuse("'{}' is not an option of {}, which takes {}.", name, what, joined(allowed, ", "));
    if (option->type.empty() && !value.empty())
      misuse("{} is a flag, and takes no value. Give its name alone, or leave it out.", name);
    if (const auto taken = option->take(value); !taken)
      misuse("{}: {}", name, taken.error().message);
  }
}

}  // namespace tellurion::impl
