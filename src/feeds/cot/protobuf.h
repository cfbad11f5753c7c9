// TAK protocol 1's TakMessage, to and from the XML that it stands for.
#pragma once

#include <string>
#include <string_view>

namespace pugi {
class xml_document;
}

namespace tellurion::feeds::cot {

// Empty if the <event> element is not well formed.
std::string protobufOf(std::string_view eventXml);

// False if it is damaged. The document stays empty if the message holds no event.
[[nodiscard]] bool readProtobuf(std::string_view payload, pugi::xml_document& document);

}  // namespace tellurion::feeds::cot
