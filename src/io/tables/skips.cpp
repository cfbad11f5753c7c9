#include "io/tables/skips.h"

#include <algorithm>

namespace tellurion {
namespace {

constexpr std::size_t kMaxWarnings = 20;
constexpr std::size_t kLongestReason = 400;

// A reason quotes the file, whose cell may be all the rest of it.
void shorten(std::string& text) {
  if (text.size() <= kLongestReason) return;
  const auto startOfLetter = [&](std::size_t at) {
    while ((text[at] & 0xC0) == 0x80) --at;
    return at;
  };
  const std::size_t cut = startOfLetter(kLongestReason / 4);
  text.replace(cut, startOfLetter(text.size() - kLongestReason / 2) - cut, "…");
}

}  // namespace

std::string Skips::located(int line, const std::string& text) const {
  return line > 0 ? fmt::format("{}, line {}: {}", file_, line, text)
                  : fmt::format("{}: {}", file_, text);
}

void Skips::add(int line, std::string reason) {
  shorten(reason);
  if (++count_ <= kMaxWarnings) skipped_.push_back(located(line, reason));
  if (each_) each_({line, std::move(reason)});
}

void Skips::note(int line, const std::string& text) {
  if (notes_.size() == kMaxWarnings) return;
  std::string note = located(line, text);
  shorten(note);
  if (std::ranges::count(notes_, note) == 0) notes_.push_back(std::move(note));
}

Result<> Skips::finish(std::size_t kept) const {
  if (kept == 0 && count_ > 0) return tl::unexpected(Error{ErrorKind::kInvalid, skipped_[0]});
  if (!warn_) return {};
  for (const std::string& skipped : skipped_) warn_("Left out " + skipped);
  if (count_ > kMaxWarnings)
    warn_(fmt::format("Left out {} more of {}.", count_ - kMaxWarnings, file_));
  for (const std::string& note : notes_) warn_(note);
  return {};
}

}  // namespace tellurion
