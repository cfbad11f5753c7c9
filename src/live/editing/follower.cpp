#include "live/editing/follower.h"

namespace tellurion::live {
namespace {

constexpr std::size_t kMaxBacklog = 64 << 10, kPieceBytes = 32 << 10;
constexpr std::size_t kLongestEntry = kMaxLinkMessageBytes - 64;

void sendEntry(const LedgerEntry& entry, MessageSink& sink) {
  WireWriter out(ToClient::kEdit);
  entry.write(out);
  sink.send(Lane::kScene, out.bytes);
}

}  // namespace

void Follower::sendPiece(MessageSink& sink) {
  const auto own = snapshot_->editors.find(editor_);
  const bool hasEdited = own != snapshot_->editors.end();
  if (offset_ == 0 && hasEdited) {
    for (const LedgerEntry& refusal : own->second.refusals) sendEntry(refusal, sink);
  }
  const ByteSpan rest = bytesIn(snapshot_->text).subspan(offset_);
  const ByteSpan piece = rest.first(std::min(rest.size(), kPieceBytes));
  WireWriter out(ToClient::kScenePiece);
  out.fixed(history_, 8).count(snapshot_->sequence).count(hasEdited ? own->second.lastNumber : 0);
  sink.send(Lane::kScene, out.count(snapshot_->text.size()).count(offset_).raw(piece).bytes);
  offset_ += piece.size();
  if (offset_ < snapshot_->text.size()) return;
  sequence_ = snapshot_->sequence;
  snapshot_.reset();
}

void Follower::serve(Ledger& ledger, MessageSink& sink) {
  if (caughtUp_ && !snapshot_ && sequence_ == ledger.sequence()) return;
  // A link that is closing takes nothing, so its backlog would never end this.
  for (int turn = 0; turn < 1024 && sink.backlog(Lane::kScene) < kMaxBacklog; ++turn) {
    if (snapshot_) {
      if (snapshot_->sequence > ledger.sequence()) return;
      sendPiece(sink);
      continue;
    }
    const bool known = history_ == ledger.history() && sequence_ <= ledger.sequence();
    if (known && sequence_ == ledger.sequence()) {
      if (!std::exchange(caughtUp_, true))
        sink.send(Lane::kScene, WireWriter(ToClient::kCaughtUp).bytes);
      return;
    }
    const LedgerEntry* entry = known ? ledger.entry(sequence_ + 1) : nullptr;
    if (entry && entry->text.size() <= kLongestEntry) {
      ++sequence_;
      if (!entry->refused || entry->editor == editor_) sendEntry(*entry, sink);
    } else {
      history_ = ledger.history();
      snapshot_ = ledger.snapshot();
      offset_ = 0;
    }
  }
}

}  // namespace tellurion::live
