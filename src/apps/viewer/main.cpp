#include <QApplication>

#include <cstdlib>

#include "apps/cli/report.h"
#include "apps/viewer/main_window.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/theme.h"
#include "base/heaps.h"
#include "base/interruption.h"

namespace tellurion::viewer {
namespace {

// Without a display, Qt prints advice about its plug-ins and aborts. That cannot be caught.
void whileConnecting(QtMsgType type, const QMessageLogContext& /*context*/,
                     const QString& /*message*/) {
  if (type != QtFatalMsg) return;
  std::_Exit(reportError({ErrorKind::kUnavailable,
                          "the viewer cannot connect to a display. Start it from a desktop session "
                          "(check DISPLAY), or make a picture with `tellurion render`."}));
}

int run(int argc, char** argv) {
  const auto parsed = parseViewArguments({argv + 1, argv + argc});
  if (const int* status = std::get_if<int>(&parsed)) return *status;

  qInstallMessageHandler(whileConnecting);
  int programNameOnly = 1;  // Qt would claim arguments such as --style.
  const QApplication application(programNameOnly, argv);
  theme::apply();
  const auto graphics = Graphics::create();
  qInstallMessageHandler(nullptr);
  if (!graphics) return reportError(graphics.error());

  const auto window =
      MainWindow::create(**graphics, *std::get_if<ViewArguments>(&parsed), reportWarning);
  if (!window) return reportError(window.error());
  MapView& map = (*window)->map();
  map.onFailure = [&map, show = map.onFailure](const Error& error) {
    const int status = reportError(error);
    // A window that has never shown the globe is of no use.
    map.framesDrawn() == 0 ? QApplication::exit(status) : show(error);
  };
  (*window)->show();
  (*window)->panels().file.offerRecovery();
  return QApplication::exec();
}

}  // namespace
}  // namespace tellurion::viewer

int main(int argc, char** argv) {
  tellurion::surviveFileSizeLimit();
  tellurion::shareHeapsAmongThreads();
  return tellurion::viewer::run(argc, argv);
}
