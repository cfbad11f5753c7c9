#pragma once

#include "render/typeface.h"

namespace tellurion {

// Sets text in lines that end at '\n' or before `maxWidth`, those of a paragraph about equally
// long. If more than `maxLines` are needed, the last ends in an ellipsis.
std::vector<TextLine> setWrapped(Typeface& typeface, std::u32string_view text, TextStyle style,
                                 float maxWidth, std::size_t maxLines);

}  // namespace tellurion
