#include "base/child_process.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace tellurion {
namespace {

tl::unexpected<Error> cannotStart(int error) {
  return fail(error == ENOENT ? ErrorKind::kMissing : ErrorKind::kUnavailable, "{}",
              std::generic_category().message(error));
}

std::string startOf(int file) {
  std::string text(std::size_t{1} << 16, '\0');
  text.resize(
      static_cast<std::size_t>(std::max<ssize_t>(pread(file, text.data(), text.size(), 0), 0)));
  return text;
}

int waitFor(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

}  // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const std::string& program,
                                                          std::vector<std::string> arguments) {
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  // Files in memory never fill, as pipes would; and a socket can break without raising SIGPIPE.
  child->output_ = memfd_create("output", MFD_CLOEXEC);
  child->errors_ = memfd_create("errors", MFD_CLOEXEC);
  std::array<int, 2> ends{};
  if (child->output_ < 0 || child->errors_ < 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return cannotStart(errno);
  }
  child->input_ = ends[0];

  arguments.insert(arguments.begin(), program);
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, child->output_, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, child->errors_, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t id = 0;
  const int error =
      posix_spawnp(&id, program.c_str(), &files, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  if (error != 0) return cannotStart(error);
  child->id_ = id;
  return child;
}

ChildProcess::~ChildProcess() {
  if (id_ != 0) {
    kill(-id_, SIGKILL);  // Its group, in case it is a script that wraps the program.
    waitFor(id_);
  }
  for (const int file : {input_, output_, errors_}) {
    if (file >= 0) close(file);
  }
}

bool ChildProcess::write(ByteSpan bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
  return true;
}

ChildProcess::Ending ChildProcess::finish() {
  shutdown(input_, SHUT_WR);
  const int status = waitFor(std::exchange(id_, 0));
  Ending ending{{}, startOf(output_), startOf(errors_)};
  if (WIFSIGNALED(status)) {
    ending.fault = strsignal(WTERMSIG(status));
  } else if (WEXITSTATUS(status) != 0) {
    ending.fault = fmt::format("exit status {}", WEXITSTATUS(status));
  }
  return ending;
}

}  // namespace tellurion
