// What the codes of ITU-R M.1371 stand for. Each is empty for "not available".
#pragma once

#include <array>
#include <string_view>

namespace tellurion::feeds {

inline constexpr std::array<std::string_view, 16> kNavigationStatuses{"under way",
                                                                      "at anchor",
                                                                      "not under command",
                                                                      "restricted in manoeuvring",
                                                                      "constrained by draught",
                                                                      "moored",
                                                                      "aground",
                                                                      "fishing",
                                                                      "sailing",
                                                                      "",
                                                                      "",
                                                                      "towing astern",
                                                                      "pushing or towing alongside",
                                                                      "",
                                                                      "distress beacon",
                                                                      ""};

inline constexpr std::array<std::string_view, 32> kAidTypes{"",
                                                            "reference point",
                                                            "racon",
                                                            "offshore structure",
                                                            "emergency wreck buoy",
                                                            "light",
                                                            "sector light",
                                                            "front leading light",
                                                            "rear leading light",
                                                            "north cardinal beacon",
                                                            "east cardinal beacon",
                                                            "south cardinal beacon",
                                                            "west cardinal beacon",
                                                            "port beacon",
                                                            "starboard beacon",
                                                            "preferred channel port beacon",
                                                            "preferred channel starboard beacon",
                                                            "isolated danger beacon",
                                                            "safe water beacon",
                                                            "special beacon",
                                                            "north cardinal mark",
                                                            "east cardinal mark",
                                                            "south cardinal mark",
                                                            "west cardinal mark",
                                                            "port mark",
                                                            "starboard mark",
                                                            "preferred channel port mark",
                                                            "preferred channel starboard mark",
                                                            "isolated danger mark",
                                                            "safe water mark",
                                                            "special mark",
                                                            "light vessel or rig"};

inline std::string_view shipTypeName(unsigned code) {
  constexpr std::array<std::string_view, 10> kTens{
      "", "",          "wing in ground", "",       "high-speed craft",
      "", "passenger", "cargo",          "tanker", "other"};
  constexpr std::array<std::string_view, 10> kThirties{
      "fishing", "towing", "towing", "dredging", "diving", "military", "sailing", "pleasure craft"};
  constexpr std::array<std::string_view, 10> kFifties{"pilot",
                                                      "search and rescue",
                                                      "tug",
                                                      "port tender",
                                                      "anti-pollution",
                                                      "law enforcement",
                                                      "local",
                                                      "local",
                                                      "medical transport",
                                                      "noncombatant"};
  if (code >= 100) return {};
  return code / 10 == 3   ? kThirties[code % 10]
         : code / 10 == 5 ? kFifties[code % 10]
                          : kTens[code / 10];
}

}  // namespace tellurion::feeds
