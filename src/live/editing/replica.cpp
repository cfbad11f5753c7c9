#include "live/editing/replica.h"

#include "live/editing/ledger.h"
#include "scene/command_text.h"
#include "scene/scene_file.h"
#include "scene/shareable.h"

namespace tellurion::live {
namespace {

constexpr std::size_t kLongestEdit = kMaxLinkMessageBytes - 1024;  // The server adds the author.
// Fewer than the server remembers refusals of, so that none goes unreported.
constexpr std::size_t kMaxInFlight = 64;
constexpr std::size_t kMaxBacklog = 256 << 10, kMaxRefusals = 1000;
constexpr std::uint64_t kMaxSceneBytes = std::uint64_t{2} << 30;
constexpr const char* kViewerOnly = "This key lets you watch, but not edit.";

// As in a drag, where each move sets all that the last one did.
bool supersedes(const scene::Command& later, const scene::Command& earlier) {
  const auto editsOf = [](const scene::Command& command) {
    return command.changes.size() == 1 ? std::get_if<scene::EditItems>(command.changes.data())
                                       : nullptr;
  };
  return editsOf(later) && editsOf(earlier) &&
         std::ranges::equal(editsOf(later)->edits, editsOf(earlier)->edits,
                            [](const scene::ItemEdit& a, const scene::ItemEdit& b) {
                              return a.values->id == b.values->id &&
                                     (b.properties & ~a.properties) == 0;
                            });
}

}  // namespace

void Replica::refuse(std::string reason) {
  if (refusals.size() < kMaxRefusals && (refusals.empty() || refusals.back() != reason))
    refusals.push_back(std::move(reason));
  hoped_.reset();
  ++version_;
}

void Replica::submit(const scene::Command& command) {
  Pending edit{lastNumber_ + 1, shareable(command)};
  if (edit.command.changes.empty()) return;
  if (role_ == Role::kViewer) return refuse(kViewerOnly);
  edit.command.author.clear();
  edit.text = scene::commandText(edit.command);
  if (edit.text.size() > kLongestEdit)
    return refuse(
        "That edit is past the limit of 2 MiB. Make it in parts, or give its file to the server.");
  if (hoped_) {
    if (auto edited = editedBy(*hoped_, edit.command, lists_))
      hoped_ = std::make_shared<const scene::Scene>(std::move(*edited));
  }
  ++lastNumber_;
  if (!pending_.empty() && pending_.back().number > everSent_ &&
      supersedes(edit.command, pending_.back().command))
    pending_.pop_back();
  pending_.push_back(std::move(edit));
}

void Replica::send(MessageSink& sink) {
  for (std::size_t i = 0; i < std::min(pending_.size(), kMaxInFlight); ++i) {
    const Pending& edit = pending_[i];
    if (edit.number <= sent_) continue;
    if (sink.backlog(Lane::kScene) > kMaxBacklog) return;
    sink.send(Lane::kScene, WireWriter(ToServer::kEdit).count(edit.number).text(edit.text).bytes);
    sent_ = edit.number;
    everSent_ = std::max(everSent_, sent_);
  }
}

void Replica::restart() {
  sent_ = 0;
  pieces_ = {};
}

void Replica::setRole(Role role) {
  role_ = role;
  if (role == Role::kEditor || pending_.empty()) return;
  pending_.clear();
  refuse(kViewerOnly);
}

void Replica::confirmUpTo(std::uint64_t number) {
  while (!pending_.empty() && pending_.front().number <= number) pending_.pop_front();
}

bool Replica::readPiece(WireReader& in) {
  const std::uint64_t history = in.fixed(8), sequence = in.count(), lastNumber = in.count();
  const std::uint64_t total = in.count(), offset = in.count();
  if (!in.ok() || total > kMaxSceneBytes || offset != pieces_.size() || offset + in.left() > total)
    return false;
  pieces_ += textIn(in.raw(in.left()));
  if (pieces_.size() < total) return true;
  const auto read = scene::parseScene(std::exchange(pieces_, {}), "scene");
  if (!read) return false;
  confirmed_ = std::make_shared<const scene::Scene>(shareable(*read));
  history_ = history;
  sequence_ = sequence;
  confirmUpTo(lastNumber);
  hoped_.reset();
  ++version_;
  return true;
}

bool Replica::readEdit(WireReader& in) {
  const LedgerEntry entry = LedgerEntry::read(in);
  if (!in.ok()) return false;
  if (entry.refused) {
    // It may come ahead of a whole scene, and so says nothing of the sequence or of earlier edits.
    if (std::erase_if(pending_, [&](const Pending& edit) { return edit.number == entry.number; }) >
        0)
      refuse(tamed(entry.text, 500));
    return true;
  }
  auto edited = scene::parseCommand(entry.text).and_then([&](const scene::Command& sent) {
    scene::Command command = shareable(sent);
    return editedBy(confirmed_ ? *confirmed_ : scene::Scene(), command, lists_);
  });
  if (!edited || !confirmed_ || entry.sequence <= sequence_) {
    history_ = 0;
    return false;
  }
  confirmed_ = std::make_shared<const scene::Scene>(std::move(*edited));
  sequence_ = entry.sequence;
  if (entry.editor == editor_) confirmUpTo(entry.number);
  if (entry.editor != editor_ || pending_.empty()) {
    hoped_.reset();
    ++version_;
  }
  return true;
}

std::shared_ptr<const scene::Scene> Replica::scene() {
  if (hoped_ || !confirmed_) return hoped_;
  hoped_ = confirmed_;
  for (const Pending& edit : pending_) {
    scene::Command command = edit.command;
    if (auto edited = editedBy(*hoped_, command, lists_))
      hoped_ = std::make_shared<const scene::Scene>(std::move(*edited));
  }
  return hoped_;
}

}  // namespace tellurion::live
