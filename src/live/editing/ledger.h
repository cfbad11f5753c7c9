#pragma once

#include <deque>
#include <map>

#include "live/editing/journal.h"
#include "live/protocol.h"
#include "scene/apply.h"

namespace tellurion::live {

// One edit, in the server's order. A refusal takes its place in that order too, so that an edit
// which is sent again meets the same fate.
struct LedgerEntry {
  std::uint64_t sequence = 0;
  std::uint64_t editor = 0, number = 0;  // Whose it is, and which of theirs. 0 is the server.
  bool refused = false;
  std::string text;  // The command, or why it was refused.

  void write(WireWriter& out) const;
  static LedgerEntry read(WireReader& in);
};

struct EditorRecord {
  std::uint64_t lastNumber = 0, lastSequence = 0;
  std::deque<LedgerEntry> refusals;  // The latest.
};
using EditorRecords = std::map<std::uint64_t, EditorRecord>;

struct SceneSnapshot {
  std::uint64_t sequence = 0;
  std::string text;
  EditorRecords editors;
};

struct LedgerOptions {
  std::filesystem::path folder;  // Of the journal. Without one nothing is written.
  std::string origin;
  bool fresh = false;
  std::string readOnly;  // As in ServerOptions.
  std::size_t compactBytes =
      8 << 20;                       // It is compacted once its edits outweigh this and the scene.
  std::size_t keptBytes = 16 << 20;  // Of the latest entries, for clients to catch up from.
  std::function<void()> onWritten = [] {};
  WarningSink warn = [](const std::string&) {};
};

// The shared scene on the server, and the order of its edits. One thread calls it.
class Ledger {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Ledger>> open(scene::Scene scene,
                                                            LedgerOptions options);

  // One with a number that the editor has used already is passed over.
  void submit(std::uint64_t editor, std::uint64_t number, const std::string& author,
              std::string_view text);
  [[nodiscard]] Result<> apply(const scene::Command& command);  // The server's own.
  void setClock(const SceneClock& clock);

  // Nobody hears of an entry before it has been given here, which is once it is on the disk.
  struct Settled {
    std::uint64_t sequence;
    std::optional<scene::Command> command;  // Nothing for a refusal.
    std::shared_ptr<const scene::Scene> scene;
  };
  [[nodiscard]] Result<std::vector<Settled>> settle(bool wait = false);

  std::uint64_t history() const { return history_; }  // Sequence numbers hold only within it.
  std::uint64_t sequence() const { return settledSequence_; }
  const std::shared_ptr<const scene::Scene>& scene() const { return settledScene_; }
  const scene::Scene& own() const { return own_; }  // The parts that are not shared are in this.
  const std::optional<SceneClock>& clock() const { return clock_; }
  Journal::Sizes sizes() const { return journal_ ? journal_->sizes() : Journal::Sizes(); }

  const LedgerEntry* entry(std::uint64_t sequence) const;  // Null if it is no longer kept.
  // One that the kept entries lead on from. Its sequence may not have settled yet.
  std::shared_ptr<const SceneSnapshot> snapshot();

 private:
  explicit Ledger(LedgerOptions options) : options_(std::move(options)) {}
  Result<> start(scene::Scene scene);
  Result<std::string> restore(const std::vector<Bytes>& records);  // Returns its origin.
  Result<> make(scene::Command& command);
  void enter(LedgerEntry entry);
  void record(LedgerEntry entry, std::optional<scene::Command> command);
  void compact();

  LedgerOptions options_;
  scene::Scene own_;
  std::shared_ptr<const scene::Scene> scene_, settledScene_;
  scene::ItemLists lists_;
  std::uint64_t history_ = 0, sequence_ = 0, settledSequence_ = 0;
  EditorRecords editors_;
  std::optional<SceneClock> clock_;
  std::deque<LedgerEntry> entries_;
  std::size_t entryBytes_ = 0;
  std::deque<Settled> unsettled_;
  std::shared_ptr<const SceneSnapshot> snapshot_;
  std::unique_ptr<Journal> journal_;
};

// As every copy of the scene applies an edit. Where others have shortened a layer meanwhile, the
// places that the command gives its items are dropped, and they go on top.
[[nodiscard]] Result<scene::Scene> editedBy(const scene::Scene& scene, scene::Command& command,
                                            scene::ItemLists& lists);

}  // namespace tellurion::live
