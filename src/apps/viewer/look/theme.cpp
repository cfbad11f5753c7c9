#include "apps/viewer/theme.h"

#include <QApplication>
#include <QIcon>
#include <QLocale>
#include <QPainter>
#include <QSvgRenderer>
#include <QToolTip>

#include <clocale>

#include "apps/viewer/look/flat_style.h"
#include "apps/viewer/preferences.h"
#include "base/installation.h"
#include "base/system.h"

namespace tellurion::viewer::theme {
namespace {

struct Colours {
  QColor chrome, field, control, border, selected, accent;
  QColor text, quietText, disabledText, errorText, warningText;
  QColor errorBanner, noticeBanner;
};

constexpr Colours kDark{.chrome = {33, 37, 43},
                        .field = {24, 27, 32},
                        .control = {48, 54, 63},
                        .border = {60, 66, 77},
                        .selected = {42, 82, 134},
                        .accent = kAccent,
                        .text = kText,
                        .quietText = kQuietText,
                        .disabledText = {100, 107, 118},
                        .errorText = {255, 154, 143},
                        .warningText = {240, 190, 90},
                        .errorBanner = {84, 38, 42},
                        .noticeBanner = {74, 60, 30}};

constexpr Colours kLight{.chrome = {244, 245, 247},
                         .field = {255, 255, 255},
                         .control = {229, 232, 237},
                         .border = {205, 210, 218},
                         .selected = {200, 221, 248},
                         .accent = {28, 108, 204},
                         .text = {30, 35, 42},
                         .quietText = {96, 105, 118},
                         .disabledText = {164, 170, 180},
                         .errorText = {184, 40, 34},
                         .warningText = {146, 92, 0},
                         .errorBanner = {253, 224, 222},
                         .noticeBanner = {254, 241, 202}};

constexpr const char* kStyleSheet = R"(
  QMenuBar, QToolBar, QStatusBar { background: palette(window); border: none; }
  QMenuBar { padding: 2px 4px 0 4px; }
  QMenuBar::item { padding: 3px 8px; border-radius: 4px; background: transparent; }
  QMenuBar::item:selected { background: palette(button); }
  QMenu { background: palette(window); border: 1px solid palette(mid); padding: 4px; }
  QMenu::item { padding: 4px 20px 4px 10px; border-radius: 3px; }
  QMenu::item:selected { background: palette(highlight); }
  QMenu::item:disabled { color: @disabled; }
  QMenu::icon, QMenu::indicator { left: 6px; }
  QMenu::separator { height: 1px; margin: 4px 6px; background: palette(mid); }
  QToolBar { padding: 3px 5px; spacing: 2px; }
  QToolBar[orientation="2"] { spacing: 0; }
  QToolBar::separator { width: 1px; height: 1px; margin: 4px; background: palette(mid); }
  #mainBar { border-bottom: 1px solid palette(mid); }
  #Timeline { border-top: 1px solid palette(mid); }
  QStatusBar { border-top: 1px solid palette(mid); }
  QStatusBar::item { border: none; }
  QStatusBar QLabel { padding: 2px 8px; }
  #warnings { color: @warning; }
  QToolTip { color: palette(text); background: palette(button); border: 1px solid palette(mid);
    padding: 3px 5px; }
  QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
  QMainWindow::separator { width: 1px; height: 1px; background: palette(mid); }
  #banner { background: @errorBanner; }
  #banner[notice="true"] { background: @noticeBanner; }
  QTabWidget::pane { border: none; border-top: 1px solid palette(mid); }
  QTabBar::tab { padding: 6px 18px; color: @quiet; border-bottom: 2px solid transparent; }
  QTabBar::tab:selected { color: palette(text); border-color: palette(link); }
  QHeaderView { background: palette(window); }
  QHeaderView::section { padding: 3px 6px; color: @quiet; background: palette(window);
    border: none; border-right: 1px solid palette(button); border-bottom: 1px solid palette(mid); }
  QScrollBar { background: transparent; }
  QScrollBar:vertical { width: 11px; }
  QScrollBar:horizontal { height: 11px; }
  QScrollBar::handle { min-height: 24px; min-width: 7px; margin: 2px; border-radius: 3px;
    background: palette(mid); }
  QScrollBar::handle:horizontal { min-height: 7px; min-width: 24px; }
  QScrollBar::handle:hover { background: @disabled; }
  QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
  QScrollBar::add-page, QScrollBar::sub-page { background: none; }
  QSlider::groove:horizontal { height: 4px; border-radius: 2px; background: palette(mid); }
  QSlider::sub-page:horizontal:enabled { border-radius: 2px; background: palette(link); }
  QSlider::handle:horizontal { width: 12px; margin: -4px 0; border-radius: 6px;
    background: palette(link); }
  QSlider::handle:horizontal:focus { background: palette(text); }
  QSlider::handle:horizontal:disabled { background: @disabled; }
  QProgressBar { border: none; border-radius: 3px; background: palette(mid); max-height: 6px; }
  QProgressBar::chunk { border-radius: 3px; background: palette(link); }
  QLabel[failed="true"] { color: @error; }
  #heading { font-size: 13pt; }
  #section { font-weight: 600; }
  #quiet { color: @quiet; }
)";

QPalette paletteOf(const Colours& colours) {
  QPalette palette(colours.control, colours.chrome);
  palette.setColor(QPalette::Base, colours.field);
  palette.setColor(QPalette::AlternateBase, colours.chrome);
  palette.setColor(QPalette::ToolTipBase, colours.control);
  palette.setColor(QPalette::Mid, colours.border);
  palette.setColor(QPalette::Midlight, colours.disabledText);
  palette.setColor(QPalette::Highlight, colours.selected);
  palette.setColor(QPalette::PlaceholderText, colours.quietText);
  palette.setColor(QPalette::Link, colours.accent);
  palette.setColor(QPalette::BrightText, colours.errorText);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                          QPalette::ToolTipText, QPalette::HighlightedText}) {
    palette.setColor(role, colours.text);
    palette.setColor(QPalette::Disabled, role, colours.disabledText);
  }
  palette.setColor(QPalette::Disabled, QPalette::Light, colours.chrome);  // Or text is embossed.
  palette.setColor(QPalette::Disabled, QPalette::Highlight, colours.control);
  for (const auto role : {QPalette::Link, QPalette::PlaceholderText}) {
    palette.setColor(QPalette::Disabled, role, colours.disabledText);
  }
  return palette;
}

void paintWith(const Colours& colours) {
  qApp->setStyleSheet({});  // Widgets keep the palette that they were styled under.
  QApplication::setPalette(paletteOf(colours));
  QToolTip::setPalette(paletteOf(colours));
  qApp->setStyleSheet(QString(kStyleSheet)
                          .replace("@errorBanner", colours.errorBanner.name())
                          .replace("@noticeBanner", colours.noticeBanner.name())
                          .replace("@quiet", colours.quietText.name())
                          .replace("@disabled", colours.disabledText.name())
                          .replace("@error", colours.errorText.name())
                          .replace("@warning", colours.warningText.name()));
}

QIcon globeIcon() {
  QPixmap icon(128, 128);
  icon.fill(Qt::transparent);
  QPainter painter(&icon);
  QSvgRenderer(QString::fromStdString(dataDirectory() / "icon.svg")).render(&painter);
  painter.end();
  return icon;
}

}  // namespace

void apply() {
  // Qt has adopted the system's locale, under which C libraries would read "47.5" as 47.
  std::setlocale(LC_NUMERIC, "C");
  QLocale::setDefault(QLocale::c());

  QApplication::setApplicationName("Tellurion");
  QApplication::setApplicationVersion(version());
  QApplication::setDesktopFileName("tellurion");
  QApplication::setWindowIcon(globeIcon());
  QApplication::setStyle(makeFlatStyle());
  QApplication::setFont(QFont("Noto Sans", 10));
  paintWith(preferences().value("theme") == "light" ? kLight : kDark);
}

bool isLight() {
  return QApplication::palette().color(QPalette::Window) == kLight.chrome;
}

void setLight(bool light) {
  preferences().setValue("theme", light ? "light" : "dark");
  paintWith(light ? kLight : kDark);
}

}  // namespace tellurion::viewer::theme
