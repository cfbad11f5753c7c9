#pragma once

#include <memory>

#include "feeds/decoder.h"

namespace tellurion::feeds {

// Cursor-on-Target, as XML or as TAK protocol 1 in either framing, in any mixture.
std::unique_ptr<Decoder> cotDecoder();

}  // namespace tellurion::feeds
