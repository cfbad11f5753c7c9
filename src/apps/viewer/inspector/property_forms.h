// The parts that properties are put together from.
#pragma once

#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/inspector/property.h"
#include "base/text.h"

namespace tellurion::viewer {

using Now = const Circumstances&;
using ItemTest = bool (*)(Now, const scene::Item&);

// How values of one sort are written and read.
template <class Value>
struct Form {
  using Get = Value (*)(Now, const scene::Item&);
  using Set = void (*)(Now, scene::Item&, const Value&);

  std::function<std::string(Now, const Value&)> text;
  std::function<Result<Value>(Now, const std::string&)> parse;
  Property::Kind kind = Property::Kind::kText;
  std::vector<std::string> choices;
};

// `about` gives its label, its tip and where it applies.
template <class Value>
Property editable(Property about, const Form<Value>& form, typename Form<Value>::Get get,
                  typename Form<Value>::Set set) {
  about.kind = form.kind;
  about.choices = form.choices;
  about.same = [get](Now now, const scene::Item& a, const scene::Item& b) {
    return get(now, a) == get(now, b);
  };
  about.text = [get, text = form.text](Now now, const scene::Item& item) {
    return text(now, get(now, item));
  };
  about.parse = [set, parse = form.parse](Now now, const std::string& text) -> Result<ItemChange> {
    const Result<Value> value = parse(now, text);
    if (!value) return failure(value);
    return [set, &now, entered = *value](scene::Item& item) { set(now, item, entered); };
  };
  return about;
}

// Of one item, and not to be changed.
Property fact(const char* label, ItemTest applies, std::string (*text)(Now, const scene::Item&));

Form<double> numberForm(std::string (*text)(double), Result<double> (*parse)(std::string_view));
Form<double> rangeForm(const char* unit, double least, double most);
Form<int> countForm(int least, int most);
Form<int> choiceForm(const std::vector<std::string>& choices);
Form<bool> flagForm();
Form<Rgba> colourForm();
Form<std::string> textForm(Property::Kind kind = Property::Kind::kText);
// Empty text is nothing. A height is above the ground unless it says otherwise.
Form<std::optional<StatedHeight>> heightForm();

bool anyItem(Now now, const scene::Item& item);

// Of rings and drawings, in the section "Shape".
std::vector<Property> shapeProperties();

}  // namespace tellurion::viewer
