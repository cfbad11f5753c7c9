#include "apps/viewer/lost_device.h"

#include <QTimer>
#include <QWindow>

#include <array>

namespace tellurion::viewer {

using namespace std::chrono_literals;

bool renewAfter(const Error& fault, QWindow& window) {
  // A driver that is being reset offers no device for a few seconds.
  constexpr std::array kPauses{0ms, 500ms, 3000ms};
  const char* name = "recent loss";
  const auto recent = static_cast<std::size_t>(window.findChildren<QTimer*>(name).size());
  if (fault.kind != ErrorKind::kUnavailable || recent >= kPauses.size()) return false;

  auto* memory = new QTimer(&window);
  memory->setObjectName(name);
  memory->callOnTimeout(memory, &QObject::deleteLater);
  memory->start(1min);
  // Not at once, for the window is handling the event that drew the frame.
  QTimer::singleShot(0, &window, [&window, pause = kPauses[recent]] {
    window.destroy();
    QTimer::singleShot(pause, &window, [&window] { window.setVisible(true); });
  });
  return true;
}

}  // namespace tellurion::viewer
