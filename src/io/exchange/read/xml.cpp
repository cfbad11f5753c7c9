#include "io/exchange/read/xml.h"

#include "io/tables/text_file.h"

namespace tellurion {
namespace {

// A declaration that can be read byte by byte and says UTF-16 is wrong.
std::string declaredEncoding(std::string_view bytes) {
  const std::string_view declaration =
      bytes.substr(0, std::min<std::size_t>(bytes.find("?>"), 200) + 2);
  pugi::xml_document document;
  document.load_buffer(declaration.data(), declaration.size(),
                       pugi::parse_declaration | pugi::parse_fragment, pugi::encoding_utf8);
  const std::string encoding = lowerCase(document.first_child().attribute("encoding").value());
  return encoding.starts_with("utf") ? "" : encoding;
}

struct DepthLimit : pugi::xml_tree_walker {
  bool for_each(XmlNode&) override { return depth() <= kMaxNesting; }
};

}  // namespace

std::string wholeTextOf(XmlNode node) {
  std::string text = node.value();
  for (const XmlNode child : node) text += wholeTextOf(child);
  return text;
}

Result<XmlNode> XmlFile::parse(std::string bytes) {
  const std::string encoding =
      importer_.options.encoding.empty() ? declaredEncoding(bytes) : importer_.options.encoding;
  auto text = decodedText(std::move(bytes), importer_.name, encoding);
  if (!text) return failure(text);
  text_ = std::move(*text);
  const pugi::xml_parse_result parsed =
      document_.load_buffer(text_.data(), text_.size(),
                            pugi::parse_default | pugi::parse_embed_pcdata, pugi::encoding_utf8);
  if (!parsed) {
    return fail(ErrorKind::kCorrupt,
                "{}, line {}: it is not whole and valid XML ({}). Mend it, or export it again.",
                importer_.name, lineAt(text_, parsed.offset), lowerCase(parsed.description()));
  }
  if (DepthLimit limit; !document_.traverse(limit)) return nestedTooDeep(importer_.name);
  importer_.line = [this] { return importer_.lineOf(text_, offset_); };
  return document_.document_element();
}

bool XmlFile::visit(XmlNode node) {
  if (node.offset_debug() >= 0) offset_ = node.offset_debug();
  return importer_.proceed(offset_, text_.size());
}

}  // namespace tellurion
