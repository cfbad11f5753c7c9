// The tools that place entities.
#pragma once

#include "apps/viewer/tools/symbol_shelf.h"
#include "apps/viewer/tools/tool.h"

namespace tellurion::viewer {

// What the tools place: a symbol, and a name to number.
class Stamp {
 public:
  Stamp(Canvas& canvas, SymbolShelf& shelf) : canvas_(canvas), shelf_(shelf) {}

  const std::string& symbol() const { return symbol_; }
  // The name follows the symbol, until the user has typed one.
  void setSymbol(const std::string& code) { symbol_ = code; }
  std::string name() const;

  std::vector<Option> options();
  QCursor cursor() const;
  // Without names.
  std::vector<scene::ItemPtr> previewAt(std::span<const LatLon> places) const;
  void placeAt(std::span<const LatLon> places);

 private:
  Canvas& canvas_;
  SymbolShelf& shelf_;
  std::string symbol_ = "team";
  std::string typedName_;
};

std::unique_ptr<Tool> makePlaceTool(Canvas& canvas, Stamp& stamp);
std::unique_ptr<Tool> makePlaceAlongTool(Canvas& canvas, Stamp& stamp);
std::unique_ptr<Tool> makePlaceOnGridTool(Canvas& canvas, Stamp& stamp);

}  // namespace tellurion::viewer
