#include "live/editing/ledger.h"

#include "live/transport/link.h"
#include "scene/command_text.h"
#include "scene/scene_file.h"
#include "scene/shareable.h"
#include "scene/validity.h"

namespace tellurion::live {
namespace {

enum class JournalRecord : std::uint8_t { kScene, kEntry, kClock };

constexpr std::size_t kKeptRefusals = 64, kKeptEditors = 100'000, kMaxReasonBytes = 500;

void writeEditors(WireWriter& out, const EditorRecords& editors) {
  out.count(editors.size());
  for (const auto& [id, editor] : editors) {
    out.fixed(id, 8)
        .count(editor.lastNumber)
        .count(editor.lastSequence)
        .count(editor.refusals.size());
    for (const LedgerEntry& refusal : editor.refusals) refusal.write(out);
  }
}

EditorRecords readEditors(WireReader& in) {
  EditorRecords editors;
  for (std::uint64_t left = in.count(); left > 0 && in.ok(); --left) {
    EditorRecord& editor = editors[in.fixed(8)];
    editor = {in.count(), in.count()};
    for (std::uint64_t refusals = in.count(); refusals > 0 && in.ok(); --refusals)
      editor.refusals.push_back(LedgerEntry::read(in));
  }
  return editors;
}

}  // namespace

void LedgerEntry::write(WireWriter& out) const {
  out.count(sequence).fixed(editor, 8).count(number).fixed(refused, 1).text(text);
}

LedgerEntry LedgerEntry::read(WireReader& in) {
  return {in.count(), in.fixed(8), in.count(), in.fixed(1) != 0, std::string(in.text())};
}

Result<scene::Scene> editedBy(const scene::Scene& scene, scene::Command& command,
                              scene::ItemLists& lists) {
  auto applied = scene::applied(scene, command, scene::Checks::kAll, lists);
  bool loosened = false;
  for (scene::Change& change : command.changes) {
    std::visit(
        [&](auto& each) {
          if constexpr (requires { each.indices; })
            loosened = (!applied && !std::exchange(each.indices, {}).empty()) || loosened;
        },
        change);
  }
  if (loosened) applied = scene::applied(scene, command, scene::Checks::kAll, lists);
  if (!applied) return failure(applied);
  return std::move(applied->scene);
}

Result<std::unique_ptr<Ledger>> Ledger::open(scene::Scene scene, LedgerOptions options) {
  std::unique_ptr<Ledger> ledger(new Ledger(std::move(options)));
  const LedgerOptions& asked = ledger->options_;
  Journal::Opened opened;
  if (!asked.folder.empty()) {
    auto found = Journal::open(asked.folder, asked.fresh, asked.onWritten, asked.warn);
    if (!found) return failure(found);
    opened = std::move(*found);
    ledger->journal_ = std::move(opened.journal);
  }
  bool restored = !opened.records.empty();
  if (restored) {
    const auto origin = ledger->restore(opened.records);
    if (!origin) return failure(origin);
    if (!asked.origin.empty() && *origin != asked.origin) {
      // Without edits there is nothing to lose by taking the inputs as they are now.
      restored = ledger->sequence_ > 0;
      if (restored) {
        asked.warn(fmt::format(
            "The inputs have changed, but the scene is served as it was edited, from {}. To start "
            "from the inputs, add --fresh.",
            ledger->journal_->file().string()));
      }
    }
    if (restored) ledger->options_.origin = *origin;
  }
  if (!restored) {
    if (const auto started = ledger->start(std::move(scene)); !started) return failure(started);
  }
  if (!restored || opened.damaged) {
    ledger->history_ = randomNumber() | 1;
    ledger->compact();
  }
  ledger->settledScene_ = ledger->scene_;
  ledger->settledSequence_ = ledger->sequence_;
  return ledger->settle(/*wait=*/true).map([&](const auto&) { return std::move(ledger); });
}

Result<> Ledger::start(scene::Scene scene) {
  own_ = std::move(scene);
  clock_.reset();
  // Through text, so that it is to the last digit what clients will have.
  return scene::parseScene(scene::sceneText(shareable(own_), {}), "The scene")
      .map([&](scene::Scene read) {
        scene_ = std::make_shared<const scene::Scene>(std::move(read));
      });
}

Result<std::string> Ledger::restore(const std::vector<Bytes>& records) {
  std::string origin;
  for (const Bytes& record : records) {
    WireReader in(record);
    const auto kind = in.kind<JournalRecord>();
    in.expect((kind == JournalRecord::kScene) == !scene_);
    if (in.ok() && kind == JournalRecord::kScene) {
      history_ = in.fixed(8);
      sequence_ = in.count();
      origin = in.text();
      editors_ = readEditors(in);
      auto read = scene::parseScene(in.text(), journal_->file());
      if (!read) return failure(read);
      own_ = std::move(*read);
      scene_ = std::make_shared<const scene::Scene>(shareable(own_));
      if (in.more()) clock_ = SceneClock::read(in);
    } else if (in.ok() && kind == JournalRecord::kClock) {
      clock_ = SceneClock::read(in);
    } else if (in.ok()) {
      LedgerEntry entry = LedgerEntry::read(in);
      in.expect(kind == JournalRecord::kEntry && entry.sequence == sequence_ + 1);
      if (in.ok() && !entry.refused) {
        in.expect(scene::parseCommand(entry.text)
                      .and_then([&](scene::Command command) { return make(command); })
                      .has_value());
      }
      settledSequence_ = entry.sequence;
      if (in.ok()) enter(std::move(entry));
    }
    if (!in.ok()) {
      return fail(ErrorKind::kCorrupt,
                  "{}: what follows edit {} cannot be applied. Restore a copy, or start again with "
                  "--fresh.",
                  journal_->file().string(), sequence_);
    }
  }
  return origin;
}

Result<> Ledger::make(scene::Command& command) {
  return editedBy(*scene_, command, lists_).map([&](scene::Scene edited) {
    scene_ = std::make_shared<const scene::Scene>(std::move(edited));
  });
}

void Ledger::enter(LedgerEntry entry) {
  sequence_ = entry.sequence;
  if (entry.editor != 0) {
    EditorRecord& editor = editors_[entry.editor];
    editor.lastNumber = entry.number;
    editor.lastSequence = entry.sequence;
    if (entry.refused) editor.refusals.push_back(entry);
    if (editor.refusals.size() > kKeptRefusals) editor.refusals.pop_front();
  }
  if (editors_.size() > kKeptEditors) {
    editors_.erase(std::ranges::min_element(
        editors_, {}, [](const auto& each) { return each.second.lastSequence; }));
  }
  entryBytes_ += sizeof(entry) + entry.text.size();
  entries_.push_back(std::move(entry));
  while (entryBytes_ > options_.keptBytes && entries_.front().sequence < settledSequence_) {
    entryBytes_ -= sizeof(entry) + entries_.front().text.size();
    entries_.pop_front();
  }
}

void Ledger::record(LedgerEntry entry, std::optional<scene::Command> command) {
  entry.sequence = sequence_ + 1;
  if (journal_) {
    WireWriter out(JournalRecord::kEntry);
    entry.write(out);
    journal_->append(out.bytes, entry.sequence);
  }
  unsettled_.push_back({entry.sequence, std::move(command), scene_});
  enter(std::move(entry));
  if (const auto now = sizes();
      now.rest > std::max<std::uint64_t>(options_.compactBytes, now.first))
    compact();
}

void Ledger::submit(std::uint64_t editor, std::uint64_t number, const std::string& author,
                    std::string_view text) {
  if (const auto known = editors_.find(editor);
      number == 0 || (known != editors_.end() && number <= known->second.lastNumber)) {
    return;
  }
  auto command =
      scene::parseCommand(text).and_then([&](scene::Command sent) -> Result<scene::Command> {
        if (!options_.readOnly.empty()) return fail(ErrorKind::kInvalid, "{}", options_.readOnly);
        sent.author = author;
        const std::string clean = scene::commandText(shareable(sent));
        if (clean != scene::commandText(sent))
          return fail(ErrorKind::kInvalid, "Maps, models, sounds and scripts are not shared.");
        // What is applied is what the others will read.
        return scene::parseCommand(clean);
      });
  const Result<> made = command ? make(*command) : failure(command);
  if (!made)
    return record({0, editor, number, true, tamed(made.error().message, kMaxReasonBytes)}, {});
  LedgerEntry entry{0, editor, number, false, scene::commandText(*command)};
  record(std::move(entry), std::move(*command));
}

Result<> Ledger::apply(const scene::Command& command) {
  auto read = scene::parseCommand(scene::commandText(shareable(command)));
  if (!read) return failure(read);
  return make(*read).map([&] {
    LedgerEntry entry{.text = scene::commandText(*read)};
    record(std::move(entry), std::move(*read));
  });
}

void Ledger::setClock(const SceneClock& clock) {
  clock_ = clock;
  WireWriter out(JournalRecord::kClock);
  clock.write(out);
  if (journal_) journal_->append(out.bytes, sequence_);
}

void Ledger::compact() {
  if (!journal_) return;
  WireWriter head(JournalRecord::kScene);
  head.fixed(history_, 8).count(sequence_).text(options_.origin);
  writeEditors(head, editors_);
  journal_->begin(
      [out = std::move(head), shared = scene_, own = own_, clock = clock_]() mutable {
        // An edit may have taken a map's id, and a scene like that could not be read again.
        const scene::Scene whole = withOwnParts(*shared, own);
        out.text(scene::sceneText(scene::faultOfStructure(whole) ? *shared : whole, {}));
        if (clock) clock->write(out);
        return std::move(out.bytes);
      },
      sequence_);
}

Result<std::vector<Ledger::Settled>> Ledger::settle(bool wait) {
  Result<std::uint64_t> written = sequence_;
  if (journal_) written = wait ? journal_->finish() : journal_->written();
  if (!written) return failure(written);
  std::vector<Settled> settled;
  for (; !unsettled_.empty() && unsettled_.front().sequence <= *written; unsettled_.pop_front()) {
    settledSequence_ = unsettled_.front().sequence;
    settledScene_ = unsettled_.front().scene;
    settled.push_back(std::move(unsettled_.front()));
  }
  return settled;
}

const LedgerEntry* Ledger::entry(std::uint64_t sequence) const {
  if (entries_.empty() || sequence < entries_.front().sequence || sequence > sequence_)
    return nullptr;
  return &entries_[sequence - entries_.front().sequence];
}

std::shared_ptr<const SceneSnapshot> Ledger::snapshot() {
  // An old one serves while the edits since would take less time to send than it does.
  std::size_t since = 0;
  const std::size_t most = snapshot_ ? snapshot_->text.size() : 0;
  for (auto next = snapshot_ ? snapshot_->sequence + 1 : 0; next <= sequence_ && since <= most;
       ++next)
    since += entry(next) ? entry(next)->text.size() : most + 1;
  if (!snapshot_ || since > std::min(most, kMaxLinkMessageBytes / 2)) {
    snapshot_ = std::make_shared<const SceneSnapshot>(
        SceneSnapshot{sequence_, scene::sceneText(*scene_, {}), editors_});
  }
  return snapshot_;
}

}  // namespace tellurion::live
