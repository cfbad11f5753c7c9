#include "apps/cli/report.h"

#include <algorithm>
#include <cstdio>

namespace tellurion {

std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

int reportError(const Error& error) {
  std::fputs(fmt::format("tellurion: {}\n", printable(error.message)).c_str(), stderr);
  return error.kind == ErrorKind::kUsage ? 2 : 1;
}

void reportWarning(const std::string& message) {
  std::fputs(fmt::format("tellurion: warning: {}\n", printable(message)).c_str(), stderr);
}

}  // namespace tellurion
