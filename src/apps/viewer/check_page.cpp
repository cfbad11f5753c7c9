#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QScreen>
#include <QScrollArea>

#include "apps/viewer/area_page.h"
#include "apps/viewer/file_dialogs.h"
#include "engine/check/check_text.h"
#include "engine/check/coverage_map.h"

namespace tellurion::viewer {
namespace {

QString findingsText(const CheckReport& report) {
  std::string text = fmt::format("{}\nRead and decoded {}.\n",
                                 report.request.pack.filename().string(), verifiedText(report));
  for (const std::string& fault : report.verified.faults) text += "\n" + fault + "\n";
  for (const ContentCover& cover : report.covers)
    text += "\n" + coverText(cover, report.request.area.has_value());
  return QString::fromStdString(text).trimmed();
}

void showCoverageMap(QWidget* parent, const Image& map) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setObjectName("coverage");
  dialog->setWindowTitle("Coverage");
  auto* picture = new QLabel;
  const auto* pixels = reinterpret_cast<const uchar*>(map.pixels.data());
  picture->setPixmap(
      QPixmap::fromImage(QImage(pixels, map.width, map.height, QImage::Format_RGBA8888).copy()));
  auto* scroll = new QScrollArea;
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setAlignment(Qt::AlignCenter);
  scroll->setWidget(picture);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
  auto* column = new QVBoxLayout(dialog);
  column->addWidget(scroll);
  column->addWidget(buttons);
  const QSize frame = dialog->sizeHint() - scroll->sizeHint();
  dialog->resize((QSize(map.width, map.height) + frame + QSize(2, 2))
                     .boundedTo(parent->screen()->availableSize()));
  dialog->show();
}

class CheckPage : public AreaPage {
 public:
  explicit CheckPage(AreaTools tools);

  void refresh() override;

 private:
  void check(const QString& path);

  AreaTools tools_;
  QLabel* about_ = textLabel("quiet");
  QPlainTextEdit* findings_ = new QPlainTextEdit;
  QPushButton* check_ = primaryButton("Check…");
};

CheckPage::CheckPage(AreaTools tools) : tools_(std::move(tools)) {
  findings_->setObjectName("findings");
  findings_->setReadOnly(true);
  findings_->setPlaceholderText("The findings appear here.");
  auto* column = new QVBoxLayout(this);
  column->addWidget(about_);
  column->addWidget(findings_, 1);
  column->addWidget(check_, 0, Qt::AlignRight);
  connect(check_, &QPushButton::clicked, this,
          [this] { choosePack(this, [this](const QString& path) { check(path); }); });
}

void CheckPage::refresh() {
  about_->setText(tools_.box.area()
                      ? "Reads every tile of a pack, and finds its gaps inside the box."
                      : "Reads every tile of a pack. With a box, it also finds the gaps there.");
  check_->setEnabled(!tools_.jobs.running());
}

void CheckPage::check(const QString& path) {
  findings_->clear();
  const CheckRequest request{.pack = path.toStdString(), .area = tools_.box.area()};
  const auto job = [this, request, warn = tools_.warn](
                       const ProgressSink& progress,
                       const std::stop_token& stop) -> Result<JobStrip::Sequel> {
    auto report = checkPack(request, warn, progress, stop);
    if (!report) return failure(report);
    auto map = drawCoverageMap(*report);
    if (!map) return failure(map);
    return [this, report = std::move(*report), map = std::move(*map)] {
      findings_->setPlainText(findingsText(report));
      if (!report.covers.empty()) showCoverageMap(window(), map);
      return QString::fromStdString(verdictText(report));
    };
  };
  tools_.jobs.start("Opening", "The pack is as it was.", job);
}

}  // namespace

AreaPage* makeCheckPage(const AreaTools& tools) {
  return new CheckPage(tools);
}

}  // namespace tellurion::viewer
