#pragma once

#include "apps/viewer/inspector/fields.h"
#include "apps/viewer/tools/symbol_shelf.h"

namespace tellurion::viewer {

// A button that shows a symbol, and opens the palette. Civil icons are drawn in `colour()`.
Field* makeSymbolField(SymbolShelf& shelf, std::function<Rgba()> colour);

}  // namespace tellurion::viewer
