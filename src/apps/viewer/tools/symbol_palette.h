#pragma once

#include <QButtonGroup>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

#include "apps/viewer/tools/symbol_shelf.h"

namespace tellurion::viewer {

// Pictures of every symbol, group by group, with a search by name or code.
class SymbolPalette : public QWidget {
 public:
  explicit SymbolPalette(SymbolShelf& shelf);

  // Marks this one, and takes on its affiliation. Civil icons are shown in `colour`.
  void present(const std::string& code, Rgba colour);
  void focusSearch();

  std::function<void(const std::string& code)> onChosen = [](const std::string&) {};
  // The same symbol has been given another affiliation.
  std::function<void(const std::string& code)> onAffiliated = [](const std::string&) {};
  // Esc was pressed in the search box.
  std::function<void()> onLeave = [] {};

 private:
  class Tiles;

  void showEvent(QShowEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

  QLayout* makeAffiliations();
  void fill();
  void markCurrent();
  void choose(const QListWidgetItem* tile);
  void chooseImage();

  SymbolShelf& shelf_;
  QLineEdit* search_ = new QLineEdit;
  QListWidget* list_ = new QListWidget;
  QLabel* note_;
  QButtonGroup affiliations_;
  std::string code_;
  Rgba colour_ = scene::Style{}.stroke;
};

}  // namespace tellurion::viewer
