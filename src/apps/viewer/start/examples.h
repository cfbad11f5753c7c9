// What the Start panel offers, and says about each.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace tellurion::viewer {

// The text is rich, and ours.
struct Guide {
  const char *title, *about;
  std::array<const char*, 4> steps;  // Null after the last.
};

struct Example {
  const char* name;  // As exampleScene takes it, and of its picture in the example folder.
  const char* caption;
  Guide guide;
  bool plays = false;                // The timeline starts once it shows.
  const char* pulsesFrom = nullptr;  // The name of an entity.
};

std::span<const Example> examples();
// Null if there is none.
const Example* exampleNamed(std::string_view name);

// Of "Get My Area", and of a plan that is no example.
extern const Guide kAreaGuide, kPlainGuide;

}  // namespace tellurion::viewer
