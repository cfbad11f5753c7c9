#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/files.h"

namespace tellurion {

// Another program, run without a shell. The terminal's Ctrl-C does not reach it; destruction ends
// it, and waits until it has gone.
class ChildProcess {
 public:
  // `program` is looked for along PATH. The error is of the kind kMissing if it is not there, and
  // states only the cause.
  [[nodiscard]] static Result<std::unique_ptr<ChildProcess>> start(
      const std::string& program, std::vector<std::string> arguments);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // To its standard input. False if it no longer reads that.
  [[nodiscard]] bool write(ByteSpan bytes) const;

  struct Ending {
    std::string fault;           // "exit status 1", or a signal's name. Empty if it succeeded.
    std::string output, errors;  // The start of each.
  };
  // Ends its input, and waits. Call it once.
  Ending finish();

 private:
  ChildProcess() = default;

  int id_ = 0;
  int input_ = -1, output_ = -1, errors_ = -1;
};

}  // namespace tellurion
