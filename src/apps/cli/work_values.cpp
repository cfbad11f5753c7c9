#include "apps/cli/work_values.h"

#include "apps/cli/option_values.h"
#include "base/text.h"

namespace tellurion {

Result<int> parseThreads(std::string_view text) {
  constexpr int kMostThreads = 1024;
  return parseWholeNumber(text, 1, kMostThreads);
}

// Job arrays count from 0 or from 1, so 0 stands for the last.
Result<Shard> parseShard(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const auto index = numberIn<int>(text.substr(0, slash));
  const auto count = numberIn<int>(text.substr(std::min(slash + 1, text.size())));
  if (!index || !count || *count < 1 || *index < 0 || *index > *count) {
    return fail(ErrorKind::kUsage, "'{}' is not a shard. Give I/N with I from 1 to N, such as 3/8.",
                text);
  }
  return Shard{*index == 0 ? *count : *index, *count};
}

}  // namespace tellurion
