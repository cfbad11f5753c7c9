#include "engine/print/legend_items.h"

#include <bit>

#include "base/joined.h"
#include "engine/analysis/result_classes.h"
#include "scene/figures.h"
#include "scene/motion.h"
#include "scene/paths.h"

namespace tellurion {
namespace {

using Form = LegendItems::Form;

constexpr std::size_t kMostNames = 3;

struct Group {
  Form form;
  const scene::Item* first;
  const scene::Layer* layer;
  std::vector<std::string> names;
  std::size_t count = 0;
};

// A line counts if the box of one of its edges meets the area.
bool crosses(const std::vector<scene::Path>& lines, const Bounds& area) {
  for (const scene::Path& line : lines) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
      const auto box = [](LatLon at) {
        return Bounds::between(at.lon.degrees, at.lat.degrees, at.lon.degrees, at.lat.degrees);
      };
      if (united(box(line[i].place), box(line[i + 1].place)).intersects(area)) return true;
    }
  }
  return false;
}

std::vector<Form> formsShown(const scene::Scene& scene, const scene::Item& item, scene::Time time,
                             const Bounds& area) {
  using Kind = scene::Drawing::Kind;
  std::vector<Form> forms;
  if ((!item.shape || !item.symbol.empty()) &&
      area.contains(scene::positionAt(scene, item, time).place))
    forms.push_back(Form::kSymbol);
  if (item.track && crosses(scene::trailAt(*item.track, time), area)) forms.push_back(Form::kLine);
  if (!item.shape || !scene::boundsOf(scene, item, time).intersects(area)) return forms;
  if (item.as<scene::Ring>() != nullptr) forms.push_back(Form::kRing);
  if (const auto* drawing = item.as<scene::Drawing>();
      drawing != nullptr && drawing->kind != Kind::kText) {
    if (!drawing->figure.areas.empty() || drawing->kind == Kind::kCorridor ||
        drawing->kind == Kind::kArrow) {
      forms.push_back(Form::kArea);
    } else if (crosses(drawing->figure.lines, area)) {
      forms.push_back(Form::kLine);
    } else if (!drawing->figure.points.empty() && forms.empty()) {
      forms.push_back(Form::kSymbol);
    }
  }
  return forms;
}

std::string labelOf(const Group& group) {
  const auto meaning = group.form == Form::kSymbol && !group.first->symbol.empty()
                           ? meaningOf(group.first->symbol)
                           : std::nullopt;
  if (meaning) {
    // The map names each, so the legend says what the symbol stands for.
    if (meaning->affiliation == Affiliation::kNone) return meaning->type;
    return fmt::format("{} ({})", meaning->type, nameOf(meaning->affiliation));
  }
  if (group.names.size() == group.count) return joined(group.names, ", ");
  const std::string_view name = group.names.size() == 1 ? group.names[0] : group.layer->name;
  return group.count > 1 ? fmt::format("{} ({})", name, group.count) : std::string(name);
}

template <class Value>
void addOnce(std::vector<Value>& values, Value value) {
  if (std::ranges::find(values, value) == values.end()) values.push_back(std::move(value));
}

}  // namespace

LegendItems legendItemsIn(const scene::Scene& scene, scene::Time time, const Bounds& area) {
  LegendItems legend;
  std::vector<Group> groups;
  std::map<std::tuple<Form, std::string_view, std::uint32_t, std::uint32_t, scene::Dash>,
           std::size_t>
      byLook;
  for (const scene::FlatLayer& flat : scene::flatLayers(scene)) {
    if (!flat.visible) continue;
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (!scene::isShown(*item, time)) continue;
      if (item->as<scene::GroundImage>() != nullptr &&
          scene::boundsOf(scene, *item, time).intersects(area)) {
        if (ResultKey key = ResultKey::in(item->attributes); !key.entries.empty())
          addOnce(legend.results, std::move(key));
        if (const auto credit = item->attributes.find(kCreditAttribute))
          addOnce(legend.credits, std::string(credit->text));
      }
      for (const Form form : formsShown(scene, *item, time, area)) {
        if (form == Form::kRing && item->as<scene::Ring>()->sensor) {
          addOnce(legend.results,
                  {"Sensors fill what they see", {{kUnknownHatch, "Unknown: no data", true}}});
        }
        const scene::Style& style = item->style;
        const bool isSymbol = form == Form::kSymbol, isFilled = !isSymbol && form != Form::kLine;
        const auto [entry, isNew] =
            byLook.try_emplace({form, isSymbol ? std::string_view(item->symbol) : "",
                                std::bit_cast<std::uint32_t>(style.stroke),
                                isFilled ? std::bit_cast<std::uint32_t>(style.fill) : 0,
                                isSymbol ? scene::Dash::kSolid : style.dash},
                               groups.size());
        if (isNew) groups.push_back({form, item.get(), flat.layer});
        Group& group = groups[entry->second];
        ++group.count;
        if (!item->name.empty() && group.names.size() < kMostNames)
          addOnce(group.names, item->name);
      }
    }
  }
  std::ranges::stable_sort(groups, {}, &Group::form);
  for (const Group& group : groups)
    legend.looks.push_back({group.form, group.first, labelOf(group)});
  return legend;
}

}  // namespace tellurion
