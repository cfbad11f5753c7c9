#include "base/interruption.h"

#include <semaphore.h>

#include <array>
#include <csignal>

namespace tellurion {
namespace {

constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};

// Posting to it is one of the few things that a signal's handler may do.
sem_t signalled;
std::array<struct sigaction, kSignals.size()> earlier;

}  // namespace

void surviveFileSizeLimit() {
  std::signal(SIGXFSZ, SIG_IGN);
}

Interruption::Interruption() {
  sem_init(&signalled, 0, 0);
  watcher_ = std::jthread([this](const std::stop_token& closing) {
    while (sem_wait(&signalled) != 0) {
    }
    if (!closing.stop_requested()) stop_.request_stop();
  });
  struct sigaction action {};
  action.sa_handler = [](int) { sem_post(&signalled); };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    sigaction(kSignals[i], nullptr, &earlier[i]);
    if (earlier[i].sa_handler != SIG_IGN) sigaction(kSignals[i], &action, nullptr);
  }
}

Interruption::~Interruption() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) sigaction(kSignals[i], &earlier[i], nullptr);
  watcher_.request_stop();
  sem_post(&signalled);
  watcher_.join();
  sem_destroy(&signalled);
}

}  // namespace tellurion
