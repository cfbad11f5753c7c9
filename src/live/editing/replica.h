#pragma once

#include <deque>

#include "live/protocol.h"
#include "live/transport/link.h"
#include "scene/apply.h"

namespace tellurion::live {

// A client's copy of the server's scene, and the edits that the server has yet to confirm.
class Replica {
 public:
  explicit Replica(std::uint64_t editor) : editor_(editor) {}

  // A viewer's are refused here.
  void submit(const scene::Command& command);
  void send(MessageSink& sink);  // What is due on this link.

  void restart();  // On a new link.
  void setRole(Role role);
  // The rest of a message of kScenePiece or of kEdit. False if this copy can no longer follow; it
  // then asks for the whole scene on its next link.
  [[nodiscard]] bool readPiece(WireReader& in);
  [[nodiscard]] bool readEdit(WireReader& in);

  std::uint64_t history() const { return history_; }
  std::uint64_t sequence() const { return sequence_; }
  std::size_t unconfirmed() const { return pending_.size(); }
  std::uint64_t version() const { return version_; }  // As Client::sceneVersion.
  const std::shared_ptr<const scene::Scene>& confirmed() const { return confirmed_; }
  std::shared_ptr<const scene::Scene> scene();  // With those of the edits that still apply.

  std::vector<std::string> refusals;

 private:
  struct Pending {
    std::uint64_t number;
    scene::Command command;
    std::string text;
  };
  void refuse(std::string reason);
  void confirmUpTo(std::uint64_t number);

  std::uint64_t editor_, history_ = 0, sequence_ = 0, version_ = 0;
  std::optional<Role> role_;
  std::shared_ptr<const scene::Scene> confirmed_,
      hoped_;  // `hoped_` is null until it is asked for.
  scene::ItemLists lists_;
  std::string pieces_;

  std::deque<Pending> pending_;
  std::uint64_t lastNumber_ = 0;
  std::uint64_t sent_ = 0, everSent_ = 0;  // The last number, on this link and on any.
};

}  // namespace tellurion::live
