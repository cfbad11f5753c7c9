#pragma once

#include <QGridLayout>
#include <QScrollArea>
#include <QTimer>

#include "apps/viewer/inspector/fields.h"
#include "apps/viewer/inspector/property.h"
#include "apps/viewer/tools/symbol_shelf.h"

namespace tellurion::viewer {

class MapView;
class NodeForm;

// Shows and changes what the selected items have in common. Each field is named by its label.
class Inspector : public QScrollArea {
 public:
  Inspector(Plan& plan, const MapView& map, SymbolShelf& shelf,
            std::function<std::string(LatLon)> positionText);

  // Enters what is typed, for the items that it was typed for.
  void finishTyping();
  void refresh();
  void focusName();
  void setCoverages(std::vector<RingCoverage> coverages);

  // A button for it follows the location, while it is enabled. Set it before anything is selected.
  QAction* locationAction = nullptr;

  // Hears of an entry that was refused as its field was taken away.
  std::function<void(const QString&)> onMessage = [](const QString&) {};
  // The user is done with a field.
  std::function<void()> onLeave = [] {};

 private:
  struct Row {
    Property property;
    QWidget* widget;
    Field* field;
    QWidget* heading;  // Of its section. May be null.
  };

  void showEvent(QShowEvent* event) override;

  void build();
  Row makeRow(const Property& property, QWidget* heading);
  Field* makeField(const Property& property);
  Field* makeAttributeAdder();
  void listAttributes(const std::vector<scene::ItemPtr>& items);
  void showRows(std::vector<Row>& rows, std::span<const Property> properties,
                const std::vector<scene::ItemPtr>& items, bool locked);
  Circumstances now() const {
    return {plan_.scene(), plan_.time(), positionText_, first_, coverages_};
  }
  scene::Seconds sinceEpoch() const { return plan_.time() - plan_.scene()->settings.epoch; }
  Result<> enter(const Property& property, const std::string& text);
  Result<> change(const QString& title, const ItemChange& itemChange,
                  const scene::Images& images = {});

  Plan& plan_;
  const MapView& map_;
  SymbolShelf& shelf_;
  std::function<std::string(LatLon)> positionText_;
  QTimer due_;
  std::shared_ptr<const scene::IdSet> shown_;  // What the fields are for.
  scene::ItemPtr first_;                       // Of those.
  std::vector<RingCoverage> coverages_;
  QLabel* title_;
  QLabel* subtitle_;
  QWidget* form_ = nullptr;  // Made for the first selection.
  NodeForm* nodeForm_ = nullptr;
  QVBoxLayout* attributeColumn_ = nullptr;
  Field* attributeAdder_ = nullptr;
  std::vector<Row> rows_, attributeRows_;
  std::vector<Property> attributes_;
};

}  // namespace tellurion::viewer
