// A benchmark, which scripts/bench-sweep runs: how long each command of the menus holds the window
// up, with everything in a large plan selected.
#include <QDialog>
#include <QMenuBar>

#include "apps/viewer/test_window.h"
#include "base/system.h"
#include "base/wire.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;

constexpr int kShown = 5;

void gather(const QList<QAction*>& actions, QList<QPointer<QAction>>& commands) {
  for (QAction* action : actions) {
    if (action->menu() != nullptr) {
      gather(action->menu()->actions(), commands);
    } else if (!action->isSeparator()) {
      commands.append(action);
    }
  }
}

class Stalls : public Window {
 protected:
  // The longest turn of the event loop, from `act` until the window rests. It is this thread's
  // processor time, so it leaves out the wait for a software driver to draw.
  double longestTurn(const Task& act) {
    Milliseconds before = threadCpuTime(), longest{};
    const auto turned = [&] {
      const Milliseconds now = threadCpuTime();
      longest = std::max(longest, now - std::exchange(before, now));
    };
    act();
    turned();
    const Instant start = steadyNow();
    waitUntil([&] {
      turned();
      return steadyNow() - start > (window_->idle() ? 50ms : 1500ms);
    });
    return longest.count();
  }

  void open(int count) {
    std::string table = "name,lat,lon,symbol,fuel\n";
    for (int i = 0; i < count; ++i) {
      table += fmt::format("Unit {},{:.5f},{:.5f},team,{}\n", i, 46.51 + i % 317 / 4e3,
                           8.01 + i % 997 / 13e3, i % 101);
    }
    startOverCone(12000, -70);
    showDocks();
    const std::string file = folder_ / "units.csv";
    ASSERT_OK(writeFileAtomically(file, bytesIn(table)));
    note("Opening the file", longestTurn([&] { window_->open({{file}}); }));
    settle();
  }

  void note(const QString& name, double milliseconds) { times_.emplace(milliseconds, name); }

  std::multimap<double, QString, std::greater<>> times_;
};

TEST_F(Stalls, DISABLED_OfEveryCommand) {
  fmt::print(
      "| Selected entities | Commands | Median, ms | The longest, ms |\n|---|---|---|---|\n");
  for (const int count : {10'000, 100'000}) {
    times_.clear();
    open(count);
    Plan& plan = window_->plan();
    const scene::Scene whole = *plan.scene();
    const Camera view = camera();
    QList<QPointer<QAction>> commands;
    gather(window_->menuBar()->actions(), commands);
    for (const QPointer<QAction>& command : commands) {
      if (!command || command->objectName() == "Quit") continue;
      if (plan.selection()->size() != static_cast<std::size_t>(count)) {
        scene::IdSet all;
        for (const scene::ItemPtr& item : *whole.layers.back().items) all.insert(item->id);
        plan.select(std::move(all));
        longestTurn([] {});
      }
      if (!command || !command->isEnabled()) continue;
      const QString name = command->iconText();
      const auto revision = plan.document().revision();
      const bool wasChecked = command->isChecked();
      note(name, longestTurn([&] { command->trigger(); }));

      for (QDialog* dialog : window_->findChildren<QDialog*>()) dialog->reject();
      if (plan.document().revision() != revision)
        note("Undoing " + name, longestTurn([&] { plan.undo(); }));
      if (command && command->isChecked() != wasChecked) command->trigger();
      if (countItems(*plan.scene()) != countItems(whole)) plan.reset(whole);
      map().navigate().jumpTo(view);
      longestTurn([] {});
    }
    std::string longest;
    for (auto row = times_.begin(); row != std::next(times_.begin(), kShown); ++row)
      longest += fmt::format("{}{} {:.0f}", longest.empty() ? "" : "; ", row->second.toStdString(),
                             row->first);
    fmt::print("| {} | {} | {:.0f} | {} |\n", count, times_.size(),
               std::next(times_.begin(), std::ssize(times_) / 2)->first, longest);
    std::fflush(stdout);
    EXPECT_GT(times_.size(), 100U);
  }
}

}  // namespace
}  // namespace tellurion::viewer
