#pragma once

#include <deque>

#include "apps/viewer/background.h"
#include "apps/viewer/input.h"

namespace tellurion::viewer {

struct Refusal {
  Input input;
  Error error;
};

// The inputs that are open. Changes are made in turn, off the interface's thread.
class Workspace {
 public:
  struct Change {
    std::optional<Bounds> added;  // Around the inputs that opened.
    std::vector<Refusal> refusals;
  };

  Workspace(World world, std::vector<Input> inputs, bool builtInEarth, WarningSink warn);

  const World& world() const { return world_; }
  const std::vector<Input>& inputs() const { return inputs_; }

  // Opens those that can be opened. One that is open already is read again, with its new options.
  void add(std::vector<Input> inputs);
  void closeAll();

  // Of the street maps that have no style of their own. Empty leaves it to each.
  void setMapStyle(const std::string& style);

  // The inputs being opened, or null when there is nothing to do.
  const std::vector<Input>* opening() const;

  std::function<void(const Change&)> onChange = [](const Change&) {};

 private:
  struct Request {
    bool keepOpen;
    std::vector<Input> inputs;
  };
  void enqueue(Request request);
  void startNext();

  World world_;
  std::vector<Input> inputs_;
  InputOptions shared_;
  WarningSink warn_;
  std::deque<Request> requests_;  // The first is under way.
  Worker worker_;
};

}  // namespace tellurion::viewer
