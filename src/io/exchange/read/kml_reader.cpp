// KML 2.2 and 2.3, with Google's extensions.
#include <algorithm>

#include "io/exchange/html.h"
#include "io/exchange/read/kml_geometry.h"
#include "io/exchange/read/kml_styles.h"
#include "io/exchange/read/lines.h"
#include "io/tables/text_file.h"

namespace tellurion {
namespace {

using LayerIndex = Importer::LayerIndex;
using SharedPeriod = scene::Shared<scene::Period>;

bool isContainer(XmlNode node) {
  return localName(node) == "Document" || localName(node) == "Folder";
}

bool isVisible(XmlNode feature) {
  const std::string_view flag = textOf(feature, "visibility");
  return flag != "0" && flag != "false";
}

std::string nameOf(XmlNode feature) {
  return withoutEntities(trimmed(wholeTextOf(childOf(feature, "name"))));
}

// What is stamped shows from then on.
SharedPeriod periodOf(XmlNode feature, const SharedPeriod& inherited, Importer& importer) {
  const XmlNode span = childOf(feature, "TimeSpan");
  const auto period =
      statedPeriod(span ? textOf(span, "begin") : textOf(childOf(feature, "TimeStamp"), "when"),
                   textOf(span, "end"), [&](const std::string& text) { importer.note(text); });
  return period ? *period : inherited;
}

class Reader {
 public:
  Reader(Importer& importer, XmlFile& xml, XmlNode root, Pictures& pictures)
      : importer_(importer), xml_(xml), pictures_(pictures), styles_(root, pictures) {}

  void readChildren(XmlNode container, LayerIndex layer, const SharedPeriod& period) {
    for (const XmlNode child : container) {
      if (localName(child) == "Schema") readSchema(child);
      if (!read(child, layer, period)) return;
    }
  }

  bool read(XmlNode element, LayerIndex layer, const SharedPeriod& period) {
    if (!xml_.visit(element)) return false;
    const std::string_view kind = localName(element);
    if (isContainer(element)) {
      const std::string name = nameOf(element);
      readChildren(element,
                   importer_.addLayer(layer, name.empty() ? kind : name, isVisible(element)),
                   periodOf(element, period, importer_));
    } else if (kind == "Placemark" || kind == "PhotoOverlay" || kind == "GroundOverlay") {
      feature_.clear();
      Draft draft{{.name = nameOf(element),
                   .visible = isVisible(element),
                   .shownDuring = periodOf(element, period, importer_)}};
      readData(element);
      if (kind == "GroundOverlay" ? readGroundOverlay(element, draft.item)
                                  : readPlacemark(element, draft)) {
        importer_.place(feature_, std::move(draft), layer);
      }
    } else if (kind == "NetworkLink") {
      importer_.skip("It is a link, and links are not followed.", nameOf(element));
    } else if (kind == "ScreenOverlay" || kind == "Tour") {
      importer_.skip(fmt::format("A {} has no place on the map.", kind), nameOf(element));
    }
    return true;
  }

 private:
  void readSchema(XmlNode schema) {
    for (const XmlNode field : schema) {
      const std::string_view type = field.attribute("type").value();
      if (!type.empty() && !type.ends_with("string"))
        numeric_.insert(field.attribute("name").value());
    }
  }

  void addDatum(XmlNode datum, std::string_view text) {
    std::string_view key = datum.attribute("name").value();
    if (key.find('&') != std::string_view::npos) key = feature_.keep(withoutEntities(key));
    if (key.empty()) return;
    if (numeric_.contains(key) && (isPlainNumber(text) || text == "true" || text == "false")) {
      feature_.add(key, text, PropertyKind::kJson);
    } else {
      feature_.add(key, text.find('&') == std::string_view::npos
                            ? text
                            : feature_.keep(withoutEntities(text)));
    }
  }

  void readData(XmlNode element) {
    if (const std::string html = wholeTextOf(childOf(element, "description"));
        !trimmed(html).empty()) {
      feature_.add("description", feature_.keep(textOfHtml(trimmed(html))));
    }
    if (const std::string_view address = textOf(element, "address"); !address.empty())
      feature_.add("address", address);
    for (const XmlNode data : childOf(element, "ExtendedData")) {
      if (localName(data) == "Data") addDatum(data, textOf(data, "value"));
      if (localName(data) != "SchemaData") continue;
      for (const XmlNode datum : data) {
        if (localName(datum) == "SimpleData") addDatum(datum, trimmed(datum.text().get()));
      }
    }
  }

  bool readPlacemark(XmlNode placemark, Draft& draft) {
    if (!readKmlGeometry(placemark, feature_, draft)) {
      importer_.skip("Its coordinates are not numbers.", draft.item.name);
      return false;
    }
    styles_.apply(placemark, feature_, draft);
    return true;
  }

  bool readGroundOverlay(XmlNode overlay, scene::Item& item) {
    const auto corners = cornersOf(overlay);
    const auto image = pictures_.groundImage(textOf(childOf(overlay, "Icon"), "href"));
    if (!corners || !image) {
      importer_.skip(
          image ? "It has no box." : "It is a ground overlay, and " + image.error().message + ".",
          item.name);
      return false;
    }
    scene::GroundImage ground{*image, *corners};
    ground.tint = kmlColourIn(textOf(overlay, "color")).value_or(ground.tint);
    item.shape = scene::Shape(std::move(ground));
    for (const LatLon corner : *corners) feature_.figure.points.push_back({corner});
    return true;
  }

  Importer& importer_;
  XmlFile& xml_;
  Pictures& pictures_;
  KmlStyles styles_;
  std::unordered_set<std::string_view> numeric_;  // Fields, by the schemas.
  Feature feature_;
};

Result<> readBytes(Importer& importer, Result<std::string> bytes, Pictures pictures) {
  if (!bytes) return failure(bytes);
  XmlFile xml(importer);
  const auto root = xml.parse(std::move(*bytes));
  if (!root) return failure(root);
  if (localName(*root) != "kml" && !isContainer(*root) && localName(*root) != "Placemark") {
    return fail(ErrorKind::kInvalid,
                "{}: it is XML, but not KML. Give it the extension of its format.", importer.name);
  }
  // The outermost container is the file itself.
  XmlNode top = localName(*root) == "kml" ? *root : root->parent();
  Reader reader(importer, xml, top, pictures);
  if (isContainer(top.first_child()) && top.first_child() == top.last_child())
    top = top.first_child();
  reader.readChildren(top, Importer::kTopLayer, periodOf(top, {}, importer));
  return {};
}

}  // namespace

Result<> readKml(Importer& importer) {
  return readBytes(importer, readDocument(importer.file), Pictures(importer));
}

Result<> readKmlIn(Importer& importer, ZipReader& archive, const std::string& entry) {
  const std::filesystem::path folder = std::filesystem::path(entry).parent_path();
  importer.maker.models.setArchive(&archive, folder);
  return readBytes(importer, archive.read(entry), Pictures(importer, &archive, folder));
}

// The document is doc.kml, or else the first of the least deep.
Result<> readKmz(Importer& importer) {
  const auto archive = ZipReader::open(importer.file);
  if (!archive) return failure(archive);
  std::vector<std::string> documents = (*archive)->names();
  std::erase_if(documents, [](const std::string& name) {
    return extensionOf(name) != ".kml" || name.starts_with("__MACOSX/");
  });
  if (documents.empty())
    return fail(ErrorKind::kInvalid, "{}: it holds no KML document. Export it again.",
                importer.name);
  const std::string main = std::ranges::min(documents, {}, [](const std::string& name) {
    return std::pair(name != "doc.kml", std::ranges::count(name, '/'));
  });
  return readKmlIn(importer, **archive, main);
}

}  // namespace tellurion
