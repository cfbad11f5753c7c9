#include "apps/viewer/start/examples.h"

#include <algorithm>

namespace tellurion::viewer {
namespace {

constexpr std::array kExamples{
    Example{"search",
            "A search",
            {"A search at Blanca Peak",
             "A made-up incident, on real ground in Colorado.",
             {"<b>Drag the lookout.</b> Its ring is filled wherever it can see.",
              "<b>Drag the map</b> to pan, or right-drag to tilt. The wheel zooms.",
              "<b>Space</b> pauses the teams. <b>Right-click</b> sends a pulse."}},
            true,
            "Last known point"},
    Example{"repeaters",
            "Three repeaters",
            {"Siting three repeaters",
             "Which of these summits cover the district best?",
             {"<b>Ctrl+A</b> selects the sites and the district.",
              "Open <b>Analysis &gt; Radio Coverage</b>.",
              "Set <b>Choose</b> to 3, and press <b>Run</b>."}}},
    Example{"drone",
            "A drone route",
            {"Checking a drone route",
             "Does it clear the ground, and keep its link?",
             {"<b>Ctrl+A</b> selects the route and the pilot.",
              "<b>F3</b> shows the clearance, and where the pilot loses sight of it.",
              "Choose a radio under <b>By</b>, and drag the pilot to a better place."}}},
    Example{"valley",
            "A valley in the sun",
            {"The Huerfano valley",
             "Under the real Sun. Without a GPU it draws slowly.",
             {"<b>Shift+F9</b> sets the hour and the weather.",
              "<b>F12</b>, then Play, flies up the valley.",
              "<b>File &gt; Export</b> makes a poster or a film."}}},
    Example{
        "offshore",
        "An offshore incident",
        {"An offshore incident",
         "Models, lamps, weather, fire and sound, all made by scripts.",
         {"<b>F12</b>, then Play, shows its film.", "<b>Space</b> plays it under your own camera.",
          "<b>Shift+W</b>, then a click on a deck, walks there."}}},
    Example{"saturn",
            "The solar system",
            {"Saturn",
             "Planets and moons stand where they do at the timeline's date.",
             {"<b>Drag</b> to circle it, and turn the wheel to leave.",
              "<b>Ctrl+K</b>, then <i>Jupiter</i>, flies there.",
              "<b>Space</b> runs the time, and <b>&gt;</b> speeds it up."}}}};

}  // namespace

const Guide kAreaGuide{
    "Get your area",
    "It is downloaded once, and then needs no connection.",
    {"<b>Type a place</b> or coordinates above the map, and press Enter.",
     "<b>Drag a box</b> on the map.",
     "On the right, press <b>Get Sizes</b> and then <b>Fetch</b>. Nothing is sent before that."}};

const Guide kPlainGuide{"Tellurion", "Drop terrain, maps, tracks or a plan on the window.", {}};

std::span<const Example> examples() {
  return kExamples;
}

const Example* exampleNamed(std::string_view name) {
  const auto* found = std::ranges::find(kExamples, name, &Example::name);
  return found == kExamples.end() ? nullptr : found;
}

}  // namespace tellurion::viewer
