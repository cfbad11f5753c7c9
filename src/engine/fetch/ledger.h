// A pack's table `fetched`, which names every piece that was downloaded into it.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/files.h"

namespace tellurion {

// By source and piece. Most pieces have no text; a source's terms and its list of surveys do.
using Ledger = std::map<std::string, std::map<std::string, std::string>>;

// Empty if there is no such file yet, or if nothing was fetched into it.
[[nodiscard]] Result<Ledger> readLedger(const std::filesystem::path& pack);

[[nodiscard]] Result<> writeLedger(const std::filesystem::path& pack, const Ledger& ledger);

}  // namespace tellurion
