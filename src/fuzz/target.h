#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/wire.h"

namespace tellurion::fuzz {

struct Target {
  std::string name;
  // Whether the bytes were accepted. It throws if they break a promise, such as that what was read
  // can be saved and read again.
  std::function<bool(ByteSpan)> read;
  std::vector<Bytes> seeds;  // Inputs that it accepts.
};

std::vector<Target> fileTargets();
std::vector<Target> textTargets();
std::vector<Target> codecTargets();
std::vector<Target> messageTargets();

const std::vector<Target>& allTargets();

// The command line's samples and stored files that have this extension.
std::vector<Bytes> samplesOf(std::string_view extension);

// The inputs that once broke a target.
std::vector<std::filesystem::path> findingsOf(const Target& target);

inline std::vector<Bytes> seedsOf(std::initializer_list<std::string_view> texts) {
  std::vector<Bytes> seeds;
  for (const std::string_view text : texts) seeds.emplace_back(text.begin(), text.end());
  return seeds;
}

inline void ignoreWarning(const std::string& /*message*/) {}

}  // namespace tellurion::fuzz
