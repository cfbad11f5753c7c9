#include "apps/viewer/theme.h"

#include <QApplication>
#include <QIcon>
#include <QLocale>
#include <QPainter>
#include <QToolTip>

#include <clocale>

namespace tellurion::viewer::theme {
namespace {

constexpr QColor kChrome(33, 37, 43);
constexpr QColor kField(22, 25, 30);
constexpr QColor kControl(52, 58, 67);
constexpr QColor kSelected(47, 104, 173);
constexpr QColor kDisabledText(104, 111, 122);

constexpr const char* kStyleSheet = R"(
  QMenuBar, QToolBar, QStatusBar { background: palette(window); border: none; }
  QMenuBar::item:selected { background: palette(button); }
  QMenu { background: palette(window); border: 1px solid palette(button); padding: 4px; }
  QMenu::item { padding: 5px 20px 5px 10px; border-radius: 3px; }
  QMenu::item:selected { background: palette(highlight); }
  QMenu::separator { height: 1px; margin: 4px 6px; background: palette(button); }
  QToolBar { padding: 2px 6px 6px 6px; spacing: 3px; }
  QToolBar::separator { width: 1px; margin: 5px 6px; background: palette(button); }
  QToolBar > QToolButton, QStatusBar QToolButton, #banner QToolButton {
    border: none; border-radius: 4px; padding: 4px 8px; }
  QToolBar > QToolButton:hover, QStatusBar QToolButton:hover, #banner QToolButton:hover {
    background: palette(button); }
  QToolBar > QToolButton:checked { background: palette(highlight); }
  QToolBar QLineEdit { border: 1px solid palette(button); border-radius: 4px; padding: 3px 6px; }
  QToolBar QLineEdit:focus { border-color: palette(link); }
  QStatusBar::item { border: none; }
  QStatusBar QLabel { padding: 2px 8px; }
  QStatusBar QToolButton { color: #f0be5a; padding: 1px 8px; }
  QCheckBox::indicator:unchecked { border: 1px solid #687079; border-radius: 2px; }
  QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
  QMainWindow::separator { width: 1px; background: palette(button); }
  #banner { background: #54262a; }
  QTabWidget::pane { border: none; border-top: 1px solid palette(button); }
  QTabBar::tab { padding: 6px 18px; color: #969eaa; border-bottom: 2px solid transparent; }
  QTabBar::tab:selected { color: palette(text); border-color: palette(link); }
  QTextEdit, QPlainTextEdit { border: none; border-radius: 4px; background: palette(base); }
  QDockWidget QScrollBar:vertical { width: 8px; background: transparent; }
  QDockWidget QScrollBar::handle:vertical {
    min-height: 24px; border-radius: 4px; background: palette(button); }
  QDockWidget QScrollBar::add-line, QDockWidget QScrollBar::sub-line { height: 0; }
  QDockWidget QScrollBar::add-page, QDockWidget QScrollBar::sub-page { background: none; }
  QProgressBar { border: none; border-radius: 3px; background: palette(base); max-height: 6px; }
  QProgressBar::chunk { border-radius: 3px; background: palette(link); }
  QPushButton[primary="true"]:enabled, QPushButton:checked { background: palette(highlight); }
  QLabel[failed="true"] { color: #ff9a8f; }
  #heading { font-size: 13pt; }
  #quiet { color: #969eaa; }
)";

QPalette darkPalette() {
  QPalette palette(kControl, kChrome);
  palette.setColor(QPalette::Base, kField);
  palette.setColor(QPalette::AlternateBase, kChrome);
  palette.setColor(QPalette::ToolTipBase, kControl);
  palette.setColor(QPalette::Highlight, kSelected);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, kQuietText);
  palette.setColor(QPalette::Link, kAccent);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, kText);
    palette.setColor(QPalette::Disabled, role, kDisabledText);
  }
  palette.setColor(QPalette::Disabled, QPalette::Light, kChrome);  // Or text is embossed.
  palette.setColor(QPalette::Disabled, QPalette::Highlight, kControl);
  return palette;
}

QIcon globeIcon() {
  QPixmap icon(128, 128);
  icon.fill(Qt::transparent);
  QPainter painter(&icon);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(64, 64);
  painter.rotate(23.4);
  painter.setPen(QPen(kText, 5));
  painter.setBrush(kSelected);
  painter.drawEllipse(QPoint(), 58, 58);
  painter.drawEllipse(QPoint(), 26, 58);
  painter.drawLine(-58, 0, 58, 0);
  painter.end();
  return icon;
}

}  // namespace

void apply() {
  // Qt has adopted the system's locale, under which C libraries would read "47.5" as 47.
  std::setlocale(LC_NUMERIC, "C");
  QLocale::setDefault(QLocale::c());

  QApplication::setApplicationName("Tellurion");
  QApplication::setApplicationVersion(TELLURION_VIEWER_VERSION);
  QApplication::setWindowIcon(globeIcon());
  QApplication::setStyle("Fusion");
  QApplication::setFont(QFont("Noto Sans", 10));
  QApplication::setPalette(darkPalette());
  QToolTip::setPalette(darkPalette());
  qApp->setStyleSheet(kStyleSheet);
}

}  // namespace tellurion::viewer::theme
