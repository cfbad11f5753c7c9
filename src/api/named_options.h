// The library's options are the command line's, so each is declared and checked in one place.
#pragma once

#include "apps/cli/options.h"
#include "tellurion/basics.h"

namespace tellurion::impl {

// Without dashes.
std::vector<std::string> namesOf(const Options& declared);

// Passes each to its declaration. It throws for one that is not `allowed`; `what` takes them.
void takeOptions(const api::Options& given, const Options& declared,
                 const std::vector<std::string>& allowed, std::string_view what);

}  // namespace tellurion::impl
