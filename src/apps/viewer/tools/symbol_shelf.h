#pragma once

#include <QPixmap>

#include "apps/viewer/plan.h"

namespace tellurion::viewer {

// The symbols at hand: those built in, the plan's images and images that the user has just chosen.
// Codes are as Item::symbol spells them.
class SymbolShelf {
 public:
  explicit SymbolShelf(const Plan& plan);

  // Gives its code.
  [[nodiscard]] Result<std::string> addImage(const std::filesystem::path& file);
  // What a scene needs in order to show the symbol.
  scene::Images imagesFor(std::string_view code) const;

  QString nameOf(const std::string& code) const;
  // Null if it cannot be drawn. It fits a square of `points`.
  QPixmap pictureOf(const std::string& code, Rgba colour, int points, double pixelRatio) const;

  // The latest first. Those that are built in are remembered between runs.
  const std::vector<std::string>& recent() const { return recent_; }
  void noteUse(const std::string& code);

 private:
  const Plan& plan_;
  scene::Images images_;
  std::map<std::string, QString> imageNames_;
  std::vector<std::string> recent_;
};

}  // namespace tellurion::viewer
