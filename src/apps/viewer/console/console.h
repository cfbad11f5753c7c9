#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QShowEvent>
#include <QStackedWidget>
#include <QTimer>

#include "apps/viewer/console/console_session.h"
#include "apps/viewer/console/lua_edit.h"
#include "apps/viewer/console/script_player.h"
#include "apps/viewer/console/transcript.h"
#include "scene/scripts.h"

namespace tellurion::viewer {

// The dock in which Lua is typed, and the plan's own scripts are edited.
class Console : public QStackedWidget {
 public:
  explicit Console(const Desk& desk);

  QWidget* controls() const { return controls_; }  // For the dock's title.
  ScriptPlayer& player() { return player_; }

  void askForScript();
  void runFile(const QString& file);
  void attachFile(const QString& file);
  void click(const scene::Position& place);
  // Stores what has been typed into one of the plan's scripts.
  void applyEdit();

  bool idle() const { return !session_.busy() && !player_.busy(); }

  Task onWanted = [] {};  // Asks for the dock to be shown.

 private:
  QWidget* makeControls();
  QWidget* makeConsolePage();
  QWidget* makeScriptPage();
  void showEvent(QShowEvent* event) override;

  std::vector<scene::Script> scripts() const;
  void setScripts(std::vector<scene::Script> list, const QString& title);
  void attach(scene::Script script);
  void listScripts();
  void showPage();
  void showState();
  void askForTrust();
  void reportScriptError(const Error& error);

  Desk desk_;
  Transcript* transcript_ = new Transcript;
  Prompt* prompt_ = new Prompt;
  LuaEdit* editor_ = new LuaEdit;
  QComboBox* pages_ = new QComboBox;
  QCheckBox* trusted_ = new QCheckBox("Trusted");
  QLabel* status_ = new QLabel;
  QPushButton *stop_ = nullptr, *apply_ = nullptr;
  QWidget* controls_ = nullptr;
  scene::Shared<scene::Scripts> listed_;
  std::optional<std::size_t> edited_;  // The index of the script in the editor.
  QString fault_ = "Stopped.";         // Why the plan's scripts rest.
  QTimer patience_;                    // Stop is offered once work has lasted a moment.
  ConsoleSession session_;
  ScriptPlayer player_;
};

}  // namespace tellurion::viewer
