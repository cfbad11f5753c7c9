#pragma once

#include <array>
#include <deque>
#include <memory>
#include <unordered_map>
#include <vector>

#include "feeds/cot/framing.h"

namespace tellurion::live {

// An event that many clients are sent. Each framing of it is made once, when it is first wanted.
class CotMessage {
 public:
  explicit CotMessage(std::shared_ptr<const std::string> xml) : xml_(std::move(xml)) {}
  explicit CotMessage(std::string xml)
      : xml_(std::make_shared<const std::string>(std::move(xml))) {}

  std::size_t size() const { return xml_->size(); }
  void appendTo(std::string& bytes, feeds::cot::Wire wire);

 private:
  std::shared_ptr<const std::string> xml_;
  std::array<std::string, 2> protobuf_;
};
using CotMessagePtr = std::shared_ptr<CotMessage>;

// What waits for one client. Each sender's messages keep their order, and senders take turns, so
// one that floods neither delays the others nor pushes theirs out.
class CotOutbox {
 public:
  explicit CotOutbox(std::size_t mostBytes) : mostBytes_(mostBytes) {}

  // Gives how many it dropped to make room: the oldest, of the sender that has the most waiting.
  std::size_t push(std::uint64_t sender, CotMessagePtr message);
  CotMessagePtr pop();  // Null if it is empty.
  bool empty() const { return turns_.empty(); }

 private:
  struct Lane {
    std::vector<CotMessagePtr> messages;
    std::size_t first = 0, bytes = 0;
  };
  CotMessagePtr takeFrom(Lane& lane);

  std::size_t mostBytes_, bytes_ = 0;
  std::unordered_map<std::uint64_t, Lane> lanes_;  // None is empty.
  std::deque<std::uint64_t> turns_;
};

}  // namespace tellurion::live
