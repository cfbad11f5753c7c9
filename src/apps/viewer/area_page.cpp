#include "apps/viewer/area_page.h"

#include "engine/check/check_text.h"

namespace tellurion::viewer {
namespace {

constexpr int kCoarsestOffered = 4, kFinestOffered = 20;

}  // namespace

DetailBox::DetailBox(const QString& name, const QString& usual) {
  setObjectName(name);
  setAccessibleName("Detail");
  addItem(usual);
  for (int level = kCoarsestOffered; level <= kFinestOffered; ++level) addItem({}, level);
  describeFor({});
}

void DetailBox::describeFor(const Bounds& area) {
  for (int i = 1; i < count(); ++i) {
    const std::uint32_t level = itemData(i).toUInt();
    const std::string pixel = lengthText(texelMetresAt(level, area.centre().lat));
    setItemText(i, QString::fromStdString(fmt::format("Level {}: {} a pixel", level, pixel)));
  }
}

std::optional<std::uint32_t> DetailBox::level() const {
  return currentIndex() > 0 ? std::optional(currentData().toUInt()) : std::nullopt;
}

NoticeList::NoticeList(const QString& whileEmpty) {
  setReadOnly(true);
  setMinimumHeight(48);
  setPlaceholderText(whileEmpty);
  document()->setDocumentMargin(8);
}

QString NoticeList::entry(const std::string& heading, const std::vector<std::string>& lines) {
  const auto escaped = [](const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped();
  };
  QString html = R"(<p style="margin: 8px 0 0 0">)" + escaped(heading) + "</p>";
  for (const std::string& line : lines) {
    if (line.empty()) continue;
    html +=
        R"(<p class="quiet" style="margin: 2px 0 0 0; font-size: 9pt">)" + escaped(line) + "</p>";
  }
  return html;
}

void NoticeList::list(const QString& entries) {
  if (std::exchange(entries_, entries) != entries) showEntries();
}

void NoticeList::changeEvent(QEvent* event) {
  QTextEdit::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) showEntries();
}

void NoticeList::showEntries() {
  document()->setDefaultStyleSheet(".quiet { color: " + palette().placeholderText().color().name() +
                                   " }");
  setHtml(entries_);
}

QPushButton* primaryButton(const QString& text) {
  auto* button = new QPushButton(text);
  button->setObjectName(QString(text).remove("…") + " button");
  button->setProperty("primary", true);
  button->setMinimumWidth(96);
  return button;
}

void startMaking(const AreaTools& tools, const std::filesystem::path& file,
                 const QString& ifCancelled, const Making& making) {
  const JobStrip::Sequel sequel = [open = tools.open, file] {
    open(file.string());
    std::error_code ignored;
    return QString::fromStdString(fmt::format("Wrote {}, {}.", file.filename().string(),
                                              bytesText(file_size(file, ignored))));
  };
  tools.jobs.start("Preparing", ifCancelled,
                   [=](const ProgressSink& progress, const std::stop_token& stop) {
                     return making(progress, stop).map([&] { return JobStrip::Sequel(sequel); });
                   });
}

}  // namespace tellurion::viewer
