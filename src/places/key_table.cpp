#include "places/key_table.h"

#include <array>

#include "places/bisection.h"

namespace tellurion {
namespace {

constexpr std::size_t kKeysPerBlock = 2048;

// A block has a byte of these for each key, then for each the count of bytes that it shares with
// the key before, then the ids byte by byte, then the rests of the keys.
constexpr unsigned kOtherName = 1, kLaterWord = 2, kSameId = 4;

}  // namespace

void KeyTableWriter::add(std::string_view key, std::uint32_t id, bool otherName, bool everyWord) {
  const std::size_t start = text_.size();
  text_ += key;
  for (std::size_t word = 0; word < key.size(); word = key.find(' ', word) + 1) {
    Entry entry{};
    for (std::size_t i = word; i < word + sizeof entry.head; ++i) {
      entry.head = entry.head << 8 | (i < key.size() ? static_cast<std::uint8_t>(key[i]) : 0U);
    }
    entry.start = (start + word) & 0xffff'ffff'ffff;
    entry.length = static_cast<std::uint16_t>(key.size() - word);
    entry.target = {id & 0x3fff'ffff, otherName, word > 0};
    entries_.push_back(entry);
    if (!everyWord) break;
  }
}

std::string_view KeyTableWriter::keyAt(const Entry& entry) const {
  return std::string_view(text_).substr(entry.start, entry.length);
}

void KeyTableWriter::writeBlock(std::span<const Entry> entries, BlockWriter& file) const {
  Column marks, shared, rests;
  std::array<Column, 4> ids;
  marks.addNumber(entries.size());
  const Entry* before = nullptr;
  for (const Entry& entry : entries) {
    const KeyTarget target = entry.target;
    const bool sameId = before != nullptr && before->target.id == target.id;
    marks.addNumber((target.otherName ? kOtherName : 0U) | (target.laterWord ? kLaterWord : 0U) |
                    (sameId ? kSameId : 0U));
    for (std::size_t i = 0; i < ids.size() && !sameId; ++i) {
      ids[i].bytes += static_cast<char>(target.id >> (8 * i));
    }
    // Every key ends in a space, so that is not stored.
    const std::string_view key = keyAt(entry).substr(0, entry.length - 1U);
    const auto differs = std::ranges::mismatch(key, before != nullptr ? keyAt(*before) : "").in1;
    shared.bytes += static_cast<char>(differs - key.begin());
    rests.addText({differs, key.end()});
    before = &entry;
  }
  file.add({&marks, &shared, ids.data(), &ids[1], &ids[2], &ids[3], &rests});
}

std::size_t KeyTableWriter::write(BlockWriter& file) {
  const auto rest = [&](const Entry& entry) {
    const KeyTarget to = entry.target;
    return std::tuple(keyAt(entry), std::uint32_t{to.id}, bool{to.laterWord}, bool{to.otherName});
  };
  std::ranges::sort(entries_, [&](const Entry& a, const Entry& b) {
    return a.head != b.head ? a.head < b.head : rest(a) < rest(b);
  });
  const auto repeats =
      std::unique(entries_.begin(), entries_.end(), [&](const Entry& a, const Entry& b) {
        return a.target.id == b.target.id && keyAt(a) == keyAt(b);
      });
  entries_.erase(repeats, entries_.end());

  Column firstKeys;
  for (std::span<const Entry> left = entries_; !left.empty();) {
    const std::size_t count = std::min(left.size(), kKeysPerBlock);
    firstKeys.addText(keyAt(left.front()));
    writeBlock(left.first(count), file);
    left = left.subspan(count);
  }
  return file.add({&firstKeys});
}

std::size_t KeyTable::Keys::lowerBound(std::string_view key) const {
  return firstNotBefore(0, static_cast<std::uint32_t>(starts.size() - 1),
                        [&](std::uint32_t i) { return (*this)[i] < key; });
}

bool KeyTable::hasPrefix(std::string_view prefix) const {
  bool found = false;
  scan(prefix, [&](std::string_view, KeyTarget) {
    found = true;
    return false;
  });
  return found;
}

const KeyTable::Directory& KeyTable::directory() const {
  return directory_.get([&] {
    Keys keys;
    for (BlockReader in = file_.read(block_); in.left() > 0;) {
      keys.text += in.text();
      keys.starts.push_back(static_cast<std::uint32_t>(keys.text.size()));
    }
    std::vector<Decoded<Block>> blocks(keys.starts.size() - 1);
    return Directory{std::move(keys), std::move(blocks)};
  });
}

const KeyTable::Block& KeyTable::blockAt(const Directory& all, std::size_t index) const {
  return all.blocks[index].get([&] {
    BlockReader in = file_.read(block_ - all.blocks.size() + index);
    const ByteSpan marks = in.bytes(in.number());
    const ByteSpan shared = in.bytes(marks.size());
    const auto idCount = static_cast<std::size_t>(
        std::ranges::count_if(marks, [](std::uint8_t mark) { return (mark & kSameId) == 0; }));
    const ByteSpan ids = in.bytes(4 * idCount);
    Block block;
    if (in.left() == 0) return block;

    block.targets.reserve(marks.size());
    block.keys.starts.reserve(marks.size() + 1);
    std::string key;
    std::uint32_t id = 0;
    for (std::size_t i = 0, next = 0; i < marks.size(); ++i) {
      if ((marks[i] & kSameId) == 0) {
        for (const std::size_t byte : {3U, 2U, 1U, 0U}) id = id << 8 | ids[byte * idCount + next];
        ++next;
      }
      key.resize(shared[i]);
      block.keys.text += (key += in.text()) += ' ';
      block.keys.starts.push_back(static_cast<std::uint32_t>(block.keys.text.size()));
      block.targets.push_back(
          {id & 0x3fff'ffff, (marks[i] & kOtherName) != 0, (marks[i] & kLaterWord) != 0});
    }
    block.keys.text.shrink_to_fit();
    return block;
  });
}

}  // namespace tellurion
