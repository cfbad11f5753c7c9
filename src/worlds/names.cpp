#include "worlds/names.h"

#include <initializer_list>
#include <string_view>

namespace tellurion::worlds {

std::string inventName(Dice& dice) {
  using Sounds = std::initializer_list<std::string_view>;
  const auto any = [&](Sounds sounds) { return sounds.begin()[dice.below(sounds.size())]; };
  const Sounds vowels{"a", "a", "e", "e", "i", "o", "o", "u"};
  const Sounds links{"l",  "m",  "n",  "r",  "s",  "v",  "d",  "z",
                     "ld", "lm", "lv", "nd", "rn", "rv", "sk", "dr"};
  std::string name(any({"B", "Br", "D", "Dr", "F", "G", "H", "J", "K",  "Kr", "L",
                        "M", "N",  "P", "R",  "S", "T", "V", "Z", "Th", "Tr"}));
  name += any(vowels);
  name += any(links);
  if (dice.chance(0.4)) {
    name += any(vowels);
    name += any({"l", "m", "n", "r", "v"});
  }
  // No real body's name ends in one of these.
  name += any({"ath", "eth", "ax", "ix", "un", "ai", "ys", "esh", "oa", "iru", "ova", "ek"});
  return name;
}

}  // namespace tellurion::worlds
