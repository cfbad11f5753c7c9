// The pages of the area panel.
#pragma once

#include <QComboBox>
#include <QTextEdit>

#include "apps/viewer/area_box.h"
#include "apps/viewer/job_strip.h"
#include "apps/viewer/workspace.h"

namespace tellurion::viewer {

struct AreaTools {
  AreaBox& box;
  JobStrip& jobs;
  const Workspace& workspace;
  WarningSink warn;
  std::function<void(const std::string& file)> open;
};

class AreaPage : public QWidget {
 public:
  // The box, the job or what is open has changed, or the page has come into view. Only the page in
  // view hears of it, so that no other goes on the network.
  virtual void refresh() = 0;

  // Whether it is waiting for a size.
  virtual bool estimating() const { return false; }
};

AreaPage* makeFetchPage(const AreaTools& tools);
AreaPage* makePackPage(const AreaTools& tools);
AreaPage* makeCheckPage(const AreaTools& tools);

// A choice of the finest level. The first item is `usual`, and leaves it open.
class DetailBox : public QComboBox {
 public:
  DetailBox(const QString& name, const QString& usual);

  // Each level is shown with the size of its pixels there.
  void describeFor(const Bounds& area);
  std::optional<std::uint32_t> level() const;
};

// Headings, each above its lines of plain text.
class NoticeList : public QTextEdit {
 public:
  explicit NoticeList(const QString& whileEmpty);

  static QString entry(const std::string& heading, const std::vector<std::string>& lines);
  // Takes entries, joined. It keeps its place if they are the same.
  void list(const QString& entries);

 private:
  void changeEvent(QEvent* event) override;
  void showEntries();

  QString entries_;
};

// The button that starts a page's job.
QPushButton* primaryButton(const QString& text);

// Starts a job that makes `file`, and opens that when it is done.
using Making = std::function<Result<>(const ProgressSink&, const std::stop_token&)>;
void startMaking(const AreaTools& tools, const std::filesystem::path& file,
                 const QString& ifCancelled, const Making& making);

}  // namespace tellurion::viewer
