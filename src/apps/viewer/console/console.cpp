#include "apps/viewer/console/console.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFile>
#include <QFileInfo>
#include <QHBoxLayout>
#include <QPlainTextEdit>
#include <QVBoxLayout>

#include "apps/viewer/dialogs.h"
#include "apps/viewer/file_dialogs.h"
#include "scene/edits.h"

namespace tellurion::viewer {
namespace {

using Voice = Transcript::Voice;
using script::Session;

constexpr std::chrono::milliseconds kPatience{200};

QPushButton* addButton(QBoxLayout& row, const QString& name, const QString& tip, const Task& task) {
  auto* button = new QPushButton(name);
  button->setObjectName(QString(name).remove("…"));
  button->setToolTip(tip);
  button->setFocusPolicy(Qt::TabFocus);
  QObject::connect(button, &QPushButton::clicked, button, task);
  row.addWidget(button);
  return button;
}

// One above the other, with a hairline between.
QWidget* stacked(QWidget* upper, QWidget* lower) {
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins({});
  column->setSpacing(1);
  column->addWidget(upper, 1);
  column->addWidget(lower);
  return page;
}

}  // namespace

Console::Console(const Desk& desk)
    : desk_(desk), session_(desk, transcript_->printer()), player_(desk, transcript_->printer()) {
  addWidget(makeConsolePage());
  addWidget(makeScriptPage());
  controls_ = makeControls();
  session_.onChange = player_.onChange = [this] { showState(); };
  session_.onError = [this](const Error& error) {
    transcript_->add(error.kind == ErrorKind::kCancelled ? Voice::kNote : Voice::kError,
                     QString::fromStdString(error.message));
    if (!isVisible()) desk_.banner.report(error.message);
  };
  player_.onError = [this](const Error& error) { reportScriptError(error); };
  patience_.setSingleShot(true);
  connect(&patience_, &QTimer::timeout, this, [this] { stop_->setEnabled(!idle()); });
  desk.plan.listen(Plan::Topic::kScene, this, [this] {
    if (listed_ != desk_.plan.scene()->settings.scripts) listScripts();
  });
  listScripts();
}

QWidget* Console::makeControls() {
  auto* controls = new QWidget;
  auto* row = new QHBoxLayout(controls);
  row->setContentsMargins({});
  pages_->setObjectName("Console page");
  pages_->setToolTip("The console, or one of the scripts that the plan carries");
  pages_->setMinimumContentsLength(16);
  pages_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  connect(pages_, &QComboBox::activated, this, [this](int index) {
    if (index < pages_->count() - 1) return showPage();
    attach({"", "-- It runs whenever the plan is opened, rendered or filmed.\n"});
  });
  row->addWidget(pages_);
  row->addStretch();
  addButton(
      *row, "Attach…", "Store a Lua file in the plan, to run whenever that is opened", [this] {
        chooseScript(this, "Attach Script", [this](const QString& file) { attachFile(file); });
      });
  addButton(*row, "Run Script…", "Run a Lua file on the plan, with full power",
            [this] { askForScript(); });
  stop_ = addButton(*row, "Stop", "Stop the script that is running", [this] {
    if (session_.busy()) return session_.stop();
    fault_ = "Stopped.";
    player_.stop();
  });
  return controls;
}

QWidget* Console::makeConsolePage() {
  prompt_->onEnter = [this](const QString& text) {
    transcript_->add(Voice::kTyped, "› " + QString(text).replace("\n", "\n  "));
    session_.run("Run Lua", [source = text.toStdString()](Session& session) {
      return session.evaluate(source);
    });
    return true;
  };
  return stacked(transcript_, prompt_);
}

QWidget* Console::makeScriptPage() {
  editor_->setObjectName("Script");
  auto* bar = new QWidget;
  auto* row = new QHBoxLayout(bar);
  row->setContentsMargins(8, 4, 8, 4);
  status_->setObjectName("Script status");
  status_->setTextFormat(Qt::PlainText);
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row->addWidget(status_, 1);
  trusted_->setObjectName("Trusted");
  trusted_->setToolTip("Let the plan's scripts use files and programs, without limits");
  connect(trusted_, &QCheckBox::clicked, this, [this](bool wanted) {
    wanted ? askForTrust() : player_.setTrusted(false);
    showState();
  });
  row->addWidget(trusted_);
  addButton(*row, "Remove", "Take this script out of the plan", [this] {
    std::vector<scene::Script> list = scripts();
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(std::exchange(edited_, {}).value()));
    pages_->setCurrentIndex(0);
    setScripts(std::move(list), "Remove Script");
  });
  apply_ = addButton(*row, "Apply", "Store it in the plan, and run it afresh", [this] {
    editor_->document()->isModified() ? applyEdit() : player_.restart();
  });
  connect(editor_, &QPlainTextEdit::cursorPositionChanged, this, [this] { showState(); });
  connect(editor_, &QPlainTextEdit::modificationChanged, this, [this] { showState(); });
  return stacked(editor_, bar);
}

void Console::showEvent(QShowEvent* /*event*/) {
  if (window()->isActiveWindow() && currentIndex() == 0) prompt_->setFocus();
}

void Console::askForScript() {
  chooseScript(window(), "Run Script", [this](const QString& file) { runFile(file); });
}

void Console::runFile(const QString& file) {
  onWanted();
  pages_->setCurrentIndex(0);
  showPage();
  const QString title = "Run " + QFileInfo(file).fileName();
  transcript_->add(Voice::kNote, title);
  session_.run(title,
               [path = file.toStdString()](Session& session) { return session.runFile(path); });
}

void Console::attachFile(const QString& file) {
  QFile source(file);
  if (!source.open(QFile::ReadOnly))
    return desk_.banner.report((file + ": " + source.errorString() + ".").toStdString());
  attach({QFileInfo(file).fileName().toStdString(), source.readAll().toStdString()});
}

void Console::click(const scene::Position& place) {
  session_.click(place);
  player_.click(place);
}

std::vector<scene::Script> Console::scripts() const {
  const auto& stored = desk_.plan.scene()->settings.scripts;
  return stored ? stored->list : std::vector<scene::Script>();
}

// The user's own edit keeps the trust that they have given.
void Console::setScripts(std::vector<scene::Script> list, const QString& title) {
  const bool trusted = player_.trusted();
  Plan& plan = desk_.plan;
  plan.apply(editSettings(*plan.scene(),
                          [&](scene::Settings& settings) {
                            settings.scripts = {};
                            if (!list.empty()) settings.scripts = scene::Scripts{std::move(list)};
                          }),
             title);
  if (trusted) player_.setTrusted(true);
}

void Console::attach(scene::Script script) {
  applyEdit();
  std::vector<scene::Script> list = scripts();
  const auto named = [&] { return std::ranges::find(list, script.name, &scene::Script::name); };
  if (script.name.empty()) {
    for (int number = 1; number == 1 || named() != list.end(); ++number)
      script.name = fmt::format("script-{}.lua", number);
  }
  const auto index = static_cast<std::size_t>(named() - list.begin());
  list.resize(std::max(list.size(), index + 1));
  list[index] = std::move(script);
  setScripts(std::move(list), "Attach Script");
  pages_->setCurrentIndex(static_cast<int>(index) + 1);
  showPage();
}

void Console::applyEdit() {
  if (!edited_ || !editor_->document()->isModified()) return;
  editor_->document()->setModified(false);
  std::vector<scene::Script> list = scripts();
  list.at(*edited_).source = editor_->toPlainText().toStdString();
  setScripts(std::move(list), "Edit Script");
}

void Console::listScripts() {
  listed_ = desk_.plan.scene()->settings.scripts;
  const int page = pages_->currentIndex();
  pages_->clear();
  pages_->addItem("Prompt");
  for (const scene::Script& script : scripts())
    pages_->addItem(QString::fromStdString(script.name));
  pages_->setCurrentIndex(page > 0 && page < pages_->count() ? page : 0);
  pages_->addItem("New script");
  edited_.reset();
  showPage();
}

void Console::showPage() {
  applyEdit();
  const int page = pages_->currentIndex();
  const bool typing = isAncestorOf(QApplication::focusWidget()) || pages_->hasFocus();
  setCurrentIndex(page > 0 ? 1 : 0);
  if (typing) (page > 0 ? editor_ : prompt_)->setFocus();
  edited_ = page > 0 ? std::optional<std::size_t>(page - 1) : std::nullopt;
  if (edited_) {
    const QString source = QString::fromStdString(scripts().at(*edited_).source);
    if (source != editor_->toPlainText()) editor_->setPlainText(source);
    editor_->document()->setModified(false);
  }
  showState();
}

void Console::showState() {
  if (idle()) {
    patience_.stop();
    stop_->setEnabled(false);
  } else if (!patience_.isActive()) {
    patience_.start(kPatience);
  }
  trusted_->setChecked(player_.trusted());
  apply_->setText(editor_->document()->isModified() ? "Apply" : "Run Again");
  const QString line = QString("Line %1").arg(editor_->textCursor().blockNumber() + 1);
  status_->setText(player_.resting() ? fault_ : line);
  status_->setForegroundRole(player_.resting() ? QPalette::BrightText : QPalette::PlaceholderText);
}

void Console::askForTrust() {
  ask(window(), "Trust this plan's scripts?",
      "They could then read, change and delete your files, run programs and use the network. Trust "
      "them only if you know who wrote them. It lasts until the plan is closed.",
      {{"Trust Them",
        [this, asked = listed_] {
          desk_.banner.hide();
          if (asked == listed_) player_.setTrusted(true);
        },
        true},
       {"Keep Them Confined"}});
}

void Console::reportScriptError(const Error& error) {
  fault_ = QString::fromStdString(error.message).remove(" (--trust)");
  transcript_->add(Voice::kError, fault_);
  showState();
  if (error.message.ends_with("(--trust)."))
    return desk_.banner.report(fault_.toStdString(), "Trust…", [this] { askForTrust(); });
  if (!isVisible()) desk_.banner.report(fault_.toStdString(), "Open the Console", onWanted);
}

}  // namespace tellurion::viewer
