#include "assets/military.h"

#include <glm/common.hpp>

#include <array>
#include <cmath>

namespace tellurion {
namespace {

constexpr double kPixelsPerUnit = 0.24, kFrameWidth = 4;
constexpr int kPlanned = 1, kFirstMobility = 30, kFirstLeadership = 70;
constexpr Rgba kBlack{0, 0, 0, 255}, kOffWhite{239, 239, 239, 255};

enum Certainty : std::uint8_t { kCertain, kAnticipated, kPending };

// The standard's light fills, and the colours of lines where there is no fill.
Inks inksOf(const MilitaryCode& code) {
  constexpr Inks kUnknown{{255, 255, 0, 255}, {255, 255, 128, 255}};
  constexpr std::array<Inks, 5> kOfAffiliation{kUnknown,
                                               kUnknown,
                                               {{0, 255, 255, 255}, {128, 224, 255, 255}},
                                               {{0, 255, 0, 255}, {170, 255, 170, 255}},
                                               {{255, 0, 0, 255}, {255, 128, 128, 255}}};
  Inks inks = kOfAffiliation.at(static_cast<std::size_t>(code.affiliation));
  if (code.has(Trait::kCivilian) && code.affiliation != Affiliation::kHostile) {
    inks = {{255, 0, 255, 255}, {255, 161, 255, 255}};
  }
  if (code.has(Trait::kSuspectColour)) inks = {{255, 188, 1, 255}, {255, 229, 153, 255}};
  if (!code.has(Trait::kUnfilled)) inks.line = kBlack;
  return inks;
}

// Jokers and fakers are friends who play the enemy: they have its colour, but their own frame.
Affiliation shapeOf(const MilitaryCode& code) {
  if (code.context == 'J' || code.context == 'K') return Affiliation::kFriend;
  return std::max(code.affiliation, Affiliation::kUnknown);
}

class Composer {
 public:
  explicit Composer(const MilitaryCode& code)
      : code_(code),
        inks_(inksOf(code)),
        certainty_(code.has(Trait::kPending) ? kPending
                   : code.status == kPlanned ? kAnticipated
                                             : kCertain) {}

  MilitaryDrawing compose() {
    const bool isFramed = !code_.has(Trait::kUnframed);
    if (isFramed) addFrame();
    addIcon();
    addAmplifiers();
    addCondition();
    if (isFramed && code_.has(Trait::kUnknownDimension)) add(part("?"));
    if (isFramed && code_.context != 0) add(part({&code_.context, 1}));
    result_.halo = code_.has(Trait::kUnfilled) ? Rgba{0, 0, 0, 220} : Rgba{255, 255, 255, 220};
    return std::move(result_);
  }

 private:
  Drawing variant(std::string_view drawings) const {
    std::string_view number = takeField(drawings, ',');
    const int wanted = 3 * (static_cast<int>(shapeOf(code_)) - 1) + certainty_;
    for (int i = 0; i < wanted && !drawings.empty(); ++i) number = takeField(drawings, ',');
    return parseDrawing(militaryTable().row(number), inks_);
  }

  Drawing part(std::string_view name) const {
    return variant(
        militaryTable().row(fmt::format("{} {} {}", code_.frame, nameOf(shapeOf(code_)), name)));
  }

  Drawing modifier(int sector, std::string_view number) const {
    return variant(militaryTable().row(fmt::format("{} {} {}", code_.symbolSet, sector, number)));
  }

  void add(const Drawing& drawing) { append(result_.drawing, drawing); }

  void addFrame() {
    Drawing frame = part("frame");
    if (frame.empty()) return;
    if (code_.has(Trait::kUnfilled)) frame[0].fill = {};
    add(frame);
    if (code_.has(Trait::kSpace)) add(part("space"));
    if (code_.has(Trait::kActivity)) add(part("activity"));
    if (code_.has(Trait::kCyberspace)) add(part("cyberspace"));
    if (certainty_ == kCertain) return;
    SymbolShape& gaps = frame[0];
    gaps.fill = {};
    gaps.stroke = kOffWhite;
    gaps.width += 1;
    gaps.dashes = certainty_ == kPending ? std::vector{4.0, 4.0} : std::vector{8.0, 12.0};
    add(frame);
  }

  void addIcon() {
    Drawing icon = variant(code_.icon);
    const bool above = code_.sector1 != "000", below = code_.sector2 != "000";
    if (code_.has(Trait::kShrinksForModifiers) && (above || below)) {
      const double scale = above && below ? 0.45 : 0.7;
      transform(icon, scale, {0, (above ? 10 : 0) - (below ? 10 : 0)});
      for (SymbolShape& shape : icon) shape.width /= scale;
    }
    add(icon);
    add(variant(code_.specialSubtype));
    add(modifier(1, code_.sector1));
    add(modifier(2, code_.sector2));
  }

  void addAmplifiers() {
    const bool isEchelon = code_.amplifier < kFirstMobility;
    if (code_.has(Trait::kHeadquarters)) {
      const Drawing staff = part("headquarters");
      if (!staff.empty()) result_.anchor = staff[0].points.back();
      add(staff);
    }
    if (code_.has(Trait::kTaskForce)) {
      const Drawing widened = part(fmt::format("taskForce {}", code_.amplifier));
      add(widened.empty() ? part("taskForce") : widened);
    }
    if (code_.has(Trait::kInstallation)) add(part("installation"));
    if (code_.has(Trait::kFeint)) add(part("feintDummy"));
    Drawing amplifier = part(fmt::format("amplifier {}", code_.amplifier));
    if (isEchelon && code_.has(Trait::kInstallation)) transform(amplifier, 1, {0, -15});
    add(amplifier);
  }

  void addCondition() {
    const bool isBar = !code_.has(Trait::kUnfilled);
    Drawing condition = part(fmt::format("{} {}", isBar ? "bar" : "slash", code_.status));
    if (isBar && code_.amplifier > kFirstMobility && code_.amplifier < kFirstLeadership) {
      transform(condition, 1, {0, 20});
    }
    add(condition);
  }

  const MilitaryCode& code_;
  Inks inks_;
  Certainty certainty_;
  MilitaryDrawing result_;
};

}  // namespace

MilitaryDrawing composeMilitary(MilitaryCode code) {
  // Without an icon, the frame is all that there is to see.
  if (code.icon.empty()) code.remove(Trait::kUnframed);
  if (code.frame.empty() && !code.has(Trait::kUnframed)) code.frame = "Ground";
  return Composer(code).compose();
}

SymbolImage drawMilitary(const MilitaryCode& code, double scale) {
  auto [drawing, anchor, halo] = composeMilitary(code);
  const double unit = kPixelsPerUnit * scale;
  // Lines through the middle of the frame are then sharp, and the frame is symmetric.
  const glm::dvec2 middle(std::fmod(wholeWidth(kFrameWidth * unit), 2) / 2);
  transform(drawing, unit, middle);
  for (SymbolShape& shape : drawing) fitToPixels(shape);
  SymbolImage symbol = withHalo(paint(drawing), halo, 0.9 * scale);
  symbol.anchor += glm::ivec2(glm::round(anchor * unit));
  return symbol;
}

}  // namespace tellurion
