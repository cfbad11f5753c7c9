#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tellurion::scene {

struct JsonFault : std::runtime_error {
  JsonFault(const std::string& cause, std::size_t atLine)
      : std::runtime_error(cause), line(atLine) {}
  std::size_t line;  // From 1, or 0 if it is not known.
};

// Walks through JSON without building it in memory. Each call takes the value at hand, and throws
// a JsonFault if that is damaged or of another type.
class JsonReader {
 public:
  static constexpr int kMaxDepth = 128;
  // A text with this much spare capacity is not copied.
  static constexpr std::size_t kPadding = 64;

  JsonReader();
  ~JsonReader();

  // The text is an object or a list.
  void start(std::string text, int maxDepth = kMaxDepth);
  // Checks that nothing follows it.
  void finish();
  // Looks ahead, before anything is taken, for a number in the outermost object.
  std::optional<double> peekNumber(std::string_view key);

  bool atText();
  bool atBoolean();
  bool atList();
  bool atObject();
  bool takeNull();  // False, and nothing is taken, if it is something else.
  bool boolean();
  double number();
  // These two last until the next start().
  std::string_view text();
  std::string_view raw();  // Any value, as it is spelt.

  // `visit` takes each value.
  void forEachMember(const std::function<void(std::string_view key)>& visit);
  void forEachElement(const std::function<void()>& visit);

  [[noreturn]] void fail(const std::string& cause) const;

  bool takesEmptyObjectAsList = false;  // Lua cannot tell them apart.

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tellurion::scene
