#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace tellurion::scene {

// Writes JSON as it goes, and puts in the commas.
class JsonWriter {
 public:
  // With a sink, the text is handed over in pieces.
  explicit JsonWriter(std::function<void(std::string_view)> sink = {}) : sink_(std::move(sink)) {}

  void open(char bracket);
  void close(char bracket);
  void key(std::string_view name);

  void text(std::string_view utf8);
  // With the fewest digits that read back as the same number.
  void number(double value);
  void number(float value);
  void raw(std::string_view json);

  // The next key or value starts a line.
  void breakLine() { breaking_ = true; }

  // Returns what no sink has taken.
  std::string finish() &&;

 private:
  void separate();
  void newLine();

  std::function<void(std::string_view)> sink_;
  std::string text_;
  std::string broken_;  // For each open bracket, whether a line starts directly within it.
  bool first_ = true, breaking_ = false;
};

}  // namespace tellurion::scene
