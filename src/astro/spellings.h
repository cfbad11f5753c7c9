#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace tellurion::astro {

// Up to three of `names`, for a message about a word that is none of them. Case is ignored.
std::vector<std::string_view> nearestSpellings(std::string_view word,
                                               std::span<const std::string_view> names);

}  // namespace tellurion::astro
