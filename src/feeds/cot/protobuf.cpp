#include "feeds/cot/protobuf.h"

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "feeds/cot/xml.h"
#include "feeds/xml_writing.h"

namespace tellurion::feeds::cot {
namespace {

using protozero::pbf_wire_type;

enum class Type : std::uint8_t { kText, kTime, kCount, kNumber };
struct Field {
  std::uint32_t number;
  const char* attribute;
  Type type = Type::kText;
};

constexpr std::uint32_t kEventField = 2, kDetailField = 15, kXmlDetailField = 1;

constexpr Field kEvent[] = {{1, "type"},
                            {2, "access"},
                            {3, "qos"},
                            {4, "opex"},
                            {5, "uid"},
                            {6, "time", Type::kTime},
                            {7, "start", Type::kTime},
                            {8, "stale", Type::kTime},
                            {9, "how"},
                            {16, "caveat"},
                            {17, "releasableTo"}};
constexpr Field kPoint[] = {{10, "lat", Type::kNumber},
                            {11, "lon", Type::kNumber},
                            {12, "hae", Type::kNumber},
                            {13, "ce", Type::kNumber},
                            {14, "le", Type::kNumber}};
constexpr Field kContact[] = {{1, "endpoint"}, {2, "callsign"}};
constexpr Field kGroup[] = {{1, "name"}, {2, "role"}};
constexpr Field kSources[] = {{1, "geopointsrc"}, {2, "altsrc"}};
constexpr Field kStatus[] = {{1, "battery", Type::kCount}};
constexpr Field kDevice[] = {{1, "device"}, {2, "platform"}, {3, "os"}, {4, "version"}};
constexpr Field kTrack[] = {{1, "speed", Type::kNumber}, {2, "course", Type::kNumber}};

// The children of <detail> that have messages of their own.
struct Part {
  std::uint32_t number;
  const char* element;
  std::span<const Field> fields;
};
constexpr Part kParts[] = {
    {2, "contact", kContact}, {3, "__group", kGroup}, {4, "precisionlocation", kSources},
    {5, "status", kStatus},   {6, "takv", kDevice},   {7, "track", kTrack}};

void writeFields(pugi::xml_node element, std::span<const Field> fields,
                 protozero::pbf_writer& out) {
  for (const Field& field : fields) {
    const std::string_view text = attributeOf(element, field.attribute);
    if (field.type == Type::kNumber) {
      out.add_double(field.number, numberIn(text).value_or(kUnknown));
    } else if (field.type == Type::kCount) {
      out.add_uint32(field.number, numberIn<std::uint32_t>(text).value_or(0));
    } else if (field.type == Type::kText) {
      if (!text.empty()) out.add_string(field.number, text.data(), text.size());
    } else if (const auto time = scene::timeIn(text)) {
      out.add_int64(field.number,
                    std::max(0LL, std::llround(time->time_since_epoch().count() * 1000)));
    }
  }
}

// An element that its message would not hold whole stays XML.
bool fits(pugi::xml_node element, const Part& part) {
  if (element.empty() || !element.first_child().empty() ||
      !element.next_sibling(part.element).empty())
    return false;
  std::ptrdiff_t held = 0;
  for (const Field& field : part.fields) {
    const std::string_view text = attributeOf(element, field.attribute);
    if (field.attribute == kContact[0].attribute && text.empty()) continue;
    if (text.empty() || (field.type == Type::kNumber && !numberIn(text)) ||
        (field.type == Type::kCount && !numberIn<std::uint32_t>(text))) {
      return false;
    }
    ++held;
  }
  return held == std::distance(element.attributes_begin(), element.attributes_end());
}

void writeDetail(pugi::xml_node detail, protozero::pbf_writer& out) {
  for (const Part& part : kParts) {
    const pugi::xml_node element = detail.child(part.element);
    if (!fits(element, part)) continue;
    protozero::pbf_writer inner(out, part.number);
    writeFields(element, part.fields, inner);
    detail.remove_child(element);
  }
  std::string others;
  for (const pugi::xml_node child : detail.children()) appendXml(child, others);
  if (!others.empty()) out.add_string(kXmlDetailField, others);
}

// Protobuf leaves out numbers that are 0.
void readFields(protozero::data_view message, std::span<const Field> fields,
                pugi::xml_node element) {
  std::array<protozero::data_view, std::size(kEvent)> texts{};
  std::array<double, std::size(kEvent)> numbers{};
  for (protozero::pbf_reader in(message); in.next();) {
    const auto field = std::ranges::find(fields, in.tag(), &Field::number);
    const auto index = static_cast<std::size_t>(field - fields.begin());
    if (field == fields.end()) {
      in.skip();
    } else if (in.has_wire_type(pbf_wire_type::length_delimited)) {
      texts[index] = in.get_view();
    } else if (in.has_wire_type(pbf_wire_type::fixed64)) {
      numbers[index] = in.get_double();
    } else if (in.has_wire_type(pbf_wire_type::varint)) {
      numbers[index] = static_cast<double>(in.get_uint64());
    } else {
      throw protozero::unknown_pbf_wire_type_exception();
    }
  }
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const char* name = fields[i].attribute;
    if (fields[i].type == Type::kText) {
      if (!texts[i].empty())
        element.append_attribute(name).set_value(texts[i].data(), texts[i].size());
    } else if (fields[i].type != Type::kTime) {
      addNumber(element, name, std::isfinite(numbers[i]) ? numbers[i] : kUnknown);
    } else if (numbers[i] != 0) {
      addTime(element, name, scene::Time(scene::Seconds(numbers[i] / 1000)));
    }
  }
}

std::optional<protozero::data_view> partOf(protozero::data_view message, std::uint32_t number) {
  protozero::pbf_reader in(message);
  if (!in.next(number, pbf_wire_type::length_delimited)) return std::nullopt;
  return in.get_view();
}

bool readDetail(protozero::data_view message, pugi::xml_node detail) {
  const auto xml = partOf(message, kXmlDetailField);
  if (xml &&
      !detail.append_buffer(xml->data(), xml->size(), pugi::parse_default | pugi::parse_fragment,
                            pugi::encoding_utf8)) {
    return false;
  }
  for (const Part& part : kParts) {
    // Where both state an element, the XML holds.
    if (const auto inner = partOf(message, part.number);
        inner && detail.child(part.element).empty())
      readFields(*inner, part.fields, detail.append_child(part.element));
  }
  return true;
}

}  // namespace

std::string protobufOf(std::string_view eventXml) {
  pugi::xml_document document;
  if (!parse(eventXml, document)) return {};
  const pugi::xml_node event = document.first_child();
  std::string payload;
  {
    protozero::pbf_writer message(payload);
    protozero::pbf_writer out(message, kEventField);
    writeFields(event, kEvent, out);
    writeFields(event.child("point"), kPoint, out);
    protozero::pbf_writer detail(out, kDetailField);
    writeDetail(event.child("detail"), detail);
  }
  return payload;
}

bool readProtobuf(std::string_view payload, pugi::xml_document& document) {
  try {
    const auto message = partOf({payload.data(), payload.size()}, kEventField);
    if (!message) return true;
    pugi::xml_node event = document.append_child("event");
    event.append_attribute("version").set_value("2.0");
    readFields(*message, kEvent, event);
    readFields(*message, kPoint, event.append_child("point"));
    const auto detail = partOf(*message, kDetailField);
    return !detail || readDetail(*detail, event.append_child("detail"));
  } catch (const protozero::exception&) {
    return false;
  }
}

}  // namespace tellurion::feeds::cot
