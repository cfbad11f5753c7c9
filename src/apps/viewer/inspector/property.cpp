#include "apps/viewer/inspector/property.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace tellurion::viewer {
namespace {

using scene::Attributes;
using scene::Item;

bool isJsonOtherThanText(const std::string& text) {
  const QJsonArray list =
      QJsonDocument::fromJson(QByteArray::fromStdString("[" + text + "]")).array();
  return list.size() == 1 && !list.first().isString();
}

}  // namespace

Property attributeProperty(const std::string& key) {
  return {.section = "Attributes",
          .label = key,
          .applies = [](const Circumstances&, const Item&) { return true; },
          .same = [key](const Circumstances&, const Item& a,
                        const Item& b) { return a.attributes.find(key) == b.attributes.find(key); },
          .text =
              [key](const Circumstances&, const Item& item) {
                return std::string(item.attributes.find(key).value_or(Attributes::Value{}).text);
              },
          .parse = [key](const Circumstances&, const std::string& text) -> Result<ItemChange> {
            return [key, text, json = isJsonOtherThanText(text)](Item& item) {
              const auto old = item.attributes.find(key);
              const auto kind = json && old ? old->kind : Attributes::Kind::kText;
              item.attributes.set(key, {text, kind});
            };
          }};
}

std::vector<PropertyReading> readingsOf(std::span<const Property> properties,
                                        const Circumstances& now,
                                        std::span<const scene::ItemPtr> items) {
  std::vector<PropertyReading> readings(properties.size());
  if (items.empty()) return readings;
  const Item& first = *items.front();

  struct Open {
    const Property* property;
    bool same = true;
  };
  std::vector<Open> open;
  for (const Property& property : properties) {
    if (property.forOneOnly && items.size() > 1) continue;
    if (property.applies(now, first)) open.push_back({&property});
  }
  // Item by item, so that each comes from memory once.
  for (const scene::ItemPtr& item : items.subspan(1)) {
    std::erase_if(open, [&](const Open& each) { return !each.property->applies(now, *item); });
    for (Open& each : open) each.same = each.same && each.property->same(now, first, *item);
  }
  for (const auto& [property, same] : open) {
    PropertyReading& reading = readings[static_cast<std::size_t>(property - properties.data())];
    reading.applies = true;
    if (same) reading.text = property->text(now, first);
  }
  return readings;
}

}  // namespace tellurion::viewer
