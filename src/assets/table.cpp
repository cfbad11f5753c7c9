#include "assets/table.h"

#include "base/system.h"
#include "tiles/compression.h"

namespace tellurion {

SymbolTable::SymbolTable(std::string_view name) {
  const std::filesystem::path path = dataDirectory() / "symbols" / name;
  auto bytes = readFile(path);
  if (bytes) bytes = decompress(std::move(*bytes), Compression::kUnknown);
  if (!bytes) {
    state_ = fail(ErrorKind::kUnavailable,
                  "{}: the built-in symbols cannot be read. Set TELLURION_DATA to a whole copy of "
                  "the data folder.",
                  path.string());
    return;
  }
  text_ = std::move(*bytes);
  for (std::string_view rest(reinterpret_cast<const char*>(text_.data()), text_.size());
       !rest.empty();) {
    std::string_view line = takeField(rest, '\n');
    keys_.push_back(takeField(line));
    rows_.emplace(keys_.back(), line);
  }
}

std::string_view SymbolTable::row(std::string_view key) const {
  const auto found = rows_.find(key);
  return found == rows_.end() ? std::string_view() : found->second;
}

}  // namespace tellurion
