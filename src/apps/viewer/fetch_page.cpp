#include <QCheckBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>

#include <QScrollArea>
#include <QStandardPaths>
#include <QToolButton>

#include "apps/viewer/area_page.h"
#include "apps/viewer/file_dialogs.h"
#include "engine/fetch/fetch_job.h"

namespace tellurion::viewer {
namespace {

// Servers are asked for sizes only once the choices have been still for this long.
constexpr std::chrono::milliseconds kPause{350};

constexpr int kRowsShown = 12;

// What the servers said of one source, and of its fallback.
struct Estimate {
  QString size, notices;
  std::uint64_t bytes = 0;
  bool sampled = false, addsNothing = true;
};

QString noticeOf(const Source& source) {
  return NoticeList::entry(source.title,
                           {source.licence, "Credit: " + source.credit, source.terms, source.note});
}

Result<Estimate> estimateOf(const FetchRequest& request, const std::stop_token& stop) {
  return planFetch(request, stop).map([](const FetchPlan& plan) {
    Estimate estimate{
        .bytes = plan.bytes(), .sampled = plan.sampled(), .addsNothing = plan.addsNothing()};
    estimate.size =
        QString::fromStdString(plan.bytes() == 0 ? sizeText(plan.sources.back()) : sizeText(plan));
    for (const SourcePlan& part : std::span(plan.sources).subspan(1))
      estimate.notices += noticeOf(part.source);
    return estimate;
  });
}

class FetchPage : public AreaPage {
 public:
  explicit FetchPage(AreaTools tools);
  ~FetchPage() override { stop_.request_stop(); }

  void refresh() override;
  bool estimating() const override { return pause_.isActive() || waiting_ > 0; }

 private:
  struct Row {
    Source source;
    QCheckBox* box;
    QLabel* size;
    bool asked = false;
    std::optional<Result<Estimate>> estimate;
  };
  // All that the sizes depend on.
  struct Choices {
    std::optional<Bounds> area;
    std::optional<std::uint32_t> level;
    QString output;
    bool fetching = false;
    bool operator==(const Choices&) const = default;
  };

  void hideEvent(QHideEvent* /*event*/) override { online_ = false; }

  void listSources();
  FetchRequest requestFor(std::vector<std::string> sources) const;
  void askForSizes();
  void showSizes();
  void fetch();

  AreaTools tools_;
  std::optional<Result<Catalogue>> catalogue_;
  std::vector<Row> rows_;
  QScrollArea* scroll_ = new QScrollArea;
  QGridLayout* list_ = new QGridLayout;
  DetailBox* detail_ = new DetailBox("fetchDetail", "Usual, or less for a large area");
  QLineEdit* output_ = new QLineEdit;
  NoticeList* notices_ = new NoticeList("The licences of the sources that you choose appear here.");
  QLabel* total_ = textLabel("fetchSize");
  QPushButton* fetch_ = primaryButton("Fetch");
  // The servers learn where the box is, so they hear nothing until the user says so.
  bool online_ = false;
  Choices choices_;
  QTimer pause_;
  int waiting_ = 0;
  std::stop_source stop_;  // Of the estimates for the present choices.
  Worker worker_;
};

FetchPage::FetchPage(AreaTools tools) : tools_(std::move(tools)) {
  output_->setObjectName("fetchOutput");
  output_->setAccessibleName("Into");
  output_->setToolTip("A new pack, or one to add to");
  const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
  output_->setText((documents.exists() ? documents : QDir::home()).filePath("area.pack"));
  auto* browse = new QToolButton;
  browse->setText("…");
  browse->setToolTip("Choose the pack");
  notices_->setObjectName("notices");

  auto* sources = new QWidget;
  sources->setLayout(list_);
  list_->setContentsMargins({});
  list_->setVerticalSpacing(3);
  list_->setColumnStretch(0, 1);
  list_->setAlignment(Qt::AlignTop);
  scroll_->setWidget(sources);
  scroll_->setWidgetResizable(true);
  scroll_->setFrameShape(QFrame::NoFrame);
  scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  auto* into = new QHBoxLayout;
  into->addWidget(output_);
  into->addWidget(browse);
  auto* form = new QFormLayout;
  form->addRow("Detail", detail_);
  form->addRow("Into", into);
  auto* bottom = new QHBoxLayout;
  bottom->addWidget(total_, 1);
  bottom->addWidget(fetch_, 0, Qt::AlignBottom);
  auto* column = new QVBoxLayout(this);
  column->addWidget(scroll_, 100);
  column->addLayout(form);
  column->addWidget(notices_, 1);
  column->addLayout(bottom);

  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, &FetchPage::askForSizes);
  connect(detail_, &QComboBox::currentIndexChanged, this, &FetchPage::refresh);
  connect(output_, &QLineEdit::editingFinished, this, &FetchPage::refresh);
  connect(fetch_, &QPushButton::clicked, this, &FetchPage::fetch);
  connect(browse, &QToolButton::clicked, this, [this] {
    const auto use = [this](const QString& path) {
      output_->setText(path);
      refresh();
    };
    chooseOutput(this, "Fetch into a New Pack, or Add to One", output_->text(), {"Pack (*.pack)"},
                 use, /*adds=*/true);
  });
}

void FetchPage::listSources() {
  catalogue_ = loadCatalogue();
  if (!*catalogue_) return;
  for (const Source& source : (*catalogue_)->sources) {
    const Row row{source, new QCheckBox(QString::fromStdString(source.title).replace("&", "&&")),
                  new QLabel};
    row.box->setObjectName(QString::fromStdString(source.id));
    row.box->setChecked(source.byDefault);
    row.box->setMinimumWidth(1);
    row.size->setObjectName("quiet");
    row.size->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(row.box, &QCheckBox::toggled, this, &FetchPage::refresh);
    const auto line = static_cast<int>(rows_.size());
    list_->addWidget(row.box, line, 0);
    list_->addWidget(row.size, line, 1);
    rows_.push_back(row);
  }
  // The licences get the rest of the height.
  scroll_->setMaximumHeight(std::min(static_cast<int>(rows_.size()), kRowsShown) *
                            (fontMetrics().height() + 5));
}

void FetchPage::refresh() {
  if (!catalogue_) listSources();
  const Choices now{tools_.box.area(), detail_->level(), output_->text().trimmed(),
                    tools_.jobs.running()};
  // While a fetch runs the sizes stay, and afterwards they are asked for again.
  if (now != choices_ && !now.fetching) {
    std::exchange(stop_, {}).request_stop();
    for (Row& row : rows_) {
      row.asked = false;
      row.estimate.reset();
    }
  }
  choices_ = now;
  if (now.area) detail_->describeFor(*now.area);
  pause_.start(kPause);
  showSizes();
}

FetchRequest FetchPage::requestFor(std::vector<std::string> sources) const {
  return {.catalogue = **catalogue_,
          .sources = std::move(sources),
          .area = *choices_.area,
          .maxLevel = choices_.level,
          .output = choices_.output.toStdString()};
}

void FetchPage::askForSizes() {
  if (!online_ || !choices_.area || choices_.fetching || tools_.box.dragging() || !isVisible())
    return;
  for (Row& row : rows_) {
    if (!row.box->isChecked() || std::exchange(row.asked, true)) continue;
    ++waiting_;
    const std::stop_token stop = stop_.get_token();
    worker_.run([request = requestFor({row.source.id}), stop] { return estimateOf(request, stop); },
                [this, &row, stop](const Result<Estimate>& estimate) {
                  --waiting_;
                  if (!stop.stop_requested()) row.estimate = estimate;
                  showSizes();
                });
  }
}

void FetchPage::showSizes() {
  QString notices, fault = *catalogue_ ? "" : QString::fromStdString(catalogue_->error().message);
  Estimate sum;
  int chosen = 0, known = 0;
  for (Row& row : rows_) {
    const bool on = row.box->isChecked(), answered = row.estimate.has_value();
    const bool failed = answered && !*row.estimate;
    row.size->setText(!on || !online_ || !choices_.area ? ""
                      : !answered                       ? "…"
                      : failed                          ? "failed"
                                                        : (*row.estimate)->size);
    // Choosing a source afresh asks its server again.
    if (!on && failed) row = {row.source, row.box, row.size};
    if (!on) continue;
    ++chosen;
    notices += noticeOf(row.source);
    if (failed && fault.isEmpty()) fault = QString::fromStdString(row.estimate->error().message);
    if (!answered || failed) continue;
    ++known;
    notices += (*row.estimate)->notices;
    sum.bytes += (*row.estimate)->bytes;
    sum.addsNothing = sum.addsNothing && (*row.estimate)->addsNothing;
    sum.sampled = sum.sampled || (*row.estimate)->sampled;
  }
  notices_->list(notices);

  const bool ready = chosen > 0 && known == chosen;
  const QString size = (sum.sampled ? "about " : "") + QString::fromStdString(bytesText(sum.bytes));
  const bool adds = QFileInfo::exists(choices_.output);
  setOutcome(*total_,
             !fault.isEmpty()            ? fault
             : !choices_.area            ? "Draw a box."
             : chosen == 0               ? "Choose a source."
             : choices_.output.isEmpty() ? "Name the pack."
             : !online_                  ? "Getting the sizes tells the servers where the box is."
             : !ready                    ? "Asking for the sizes…"
             : sum.addsNothing           ? "Nothing more to download."
             : adds                      ? "To download and add to the pack: " + size
                                         : "To download: " + size,
             !fault.isEmpty());
  const bool possible = online_ ? ready && !sum.addsNothing : choices_.area && chosen > 0;
  fetch_->setText(online_ ? "Fetch" : "Get Sizes");
  fetch_->setEnabled(possible && !choices_.fetching && !choices_.output.isEmpty());
}

void FetchPage::fetch() {
  if (!std::exchange(online_, true)) {
    askForSizes();
    return showSizes();
  }
  std::vector<std::string> sources;
  for (const Row& row : rows_) {
    if (row.box->isChecked()) sources.push_back(row.source.id);
  }
  const FetchRequest request = requestFor(sources);
  startMaking(
      tools_, request.output, "What has arrived is kept, and Fetch carries on from there.",
      [request, warn = tools_.warn](const ProgressSink& progress, const std::stop_token& stop) {
        return planFetch(request, stop).and_then([&](const FetchPlan& plan) {
          return runFetch(plan, warn, progress);
        });
      });
}

}  // namespace

AreaPage* makeFetchPage(const AreaTools& tools) {
  return new FetchPage(tools);
}

}  // namespace tellurion::viewer
