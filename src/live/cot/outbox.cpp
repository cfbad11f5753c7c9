#include "live/cot/outbox.h"

#include <algorithm>

namespace tellurion::live {

using feeds::cot::Wire;

void CotMessage::appendTo(std::string& bytes, Wire wire) {
  if (wire == Wire::kXml) {
    feeds::cot::appendXmlFrame(*xml_, bytes);
    return;
  }
  std::string& made = protobuf_[wire == Wire::kMesh ? 1 : 0];
  if (made.empty()) made = feeds::cot::framed(*xml_, wire);
  bytes += made;
}

CotMessagePtr CotOutbox::takeFrom(Lane& lane) {
  CotMessagePtr message = std::move(lane.messages[lane.first++]);
  lane.bytes -= message->size();
  bytes_ -= message->size();
  if (lane.first * 2 >= lane.messages.size()) {
    lane.messages.erase(lane.messages.begin(),
                        lane.messages.begin() + static_cast<std::ptrdiff_t>(lane.first));
    lane.first = 0;
  }
  return message;
}

std::size_t CotOutbox::push(std::uint64_t sender, CotMessagePtr message) {
  Lane& own = lanes_[sender];
  if (own.messages.empty()) turns_.push_back(sender);
  own.bytes += message->size();
  bytes_ += message->size();
  own.messages.push_back(std::move(message));

  std::size_t dropped = 0;
  while (bytes_ > mostBytes_) {
    const auto longest =
        std::ranges::max_element(lanes_, {}, [](const auto& each) { return each.second.bytes; });
    Lane& lane = longest->second;
    for (const std::size_t kept = lane.bytes / 2; lane.bytes > kept; ++dropped) takeFrom(lane);
    if (!lane.messages.empty()) continue;
    std::erase(turns_, longest->first);
    lanes_.erase(longest);
  }
  return dropped;
}

CotMessagePtr CotOutbox::pop() {
  if (turns_.empty()) return nullptr;
  const auto lane = lanes_.find(turns_.front());
  turns_.pop_front();
  CotMessagePtr message = takeFrom(lane->second);
  if (lane->second.messages.empty()) {
    lanes_.erase(lane);
  } else {
    turns_.push_back(lane->first);
  }
  return message;
}

}  // namespace tellurion::live
