#include "apps/viewer/analysis/print_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

#include "apps/viewer/controls.h"
#include "apps/viewer/files/exporter.h"

namespace tellurion::viewer {
namespace {

constexpr const char* kFitting = "To fit";

QString scaleText(double scale) {
  return "1:" + countText(static_cast<std::size_t>(std::llround(scale)));
}

// "1:25,000", "1:25 000" or "25000". Nothing is the scale that fits.
Result<std::optional<double>> parseScale(const QString& typed) {
  if (typed.trimmed().isEmpty() || typed == kFitting) return std::nullopt;
  const auto match =
      QRegularExpression(R"(^\s*(?:1\s*:\s*)?(\d+|\d{1,3}(?:[,. ]\d{3})+)\s*$)").match(typed);
  if (!match.hasMatch()) return fail(ErrorKind::kUsage, "Give a scale such as 1:25,000.");
  return match.captured(1).remove(QRegularExpression("\\D")).toDouble();
}

QString textOf(const std::vector<PlannedSheet>& sheets) {
  const auto [least, most] = std::ranges::minmax_element(sheets, {}, &PlannedSheet::scale);
  QString text = countText(sheets.size(), "sheet") + " at " + scaleText(least->scale);
  if (most->scale != least->scale) text += " to " + scaleText(most->scale);
  const auto cut = static_cast<std::size_t>(std::ranges::count_if(sheets, &PlannedSheet::cutOff));
  if (cut == 0) return text + ".";
  return text + ". At that scale the area does not fit on " + countText(cut, "sheet") + ".";
}

class PrintDialog : public QDialog {
 public:
  PrintDialog(const Desk& desk, const QString& title);

  const PrintRequest& request() const { return request_; }

 private:
  QComboBox* addChoice(const QString& label, const QStringList& choices);
  void refresh();

  World world_;
  PrintRequest request_;
  std::optional<Bounds> inView_;
  std::shared_ptr<const scene::IdSet> selection_;
  QFormLayout* form_ = new QFormLayout(this);
  QLineEdit* title_;
  QComboBox *area_, *paper_, *turn_, *scale_, *grid_, *sheets_;
  QLabel* plan_ = textLabel("printPlan");
  QPushButton* save_;
};

PrintDialog::PrintDialog(const Desk& desk, const QString& title)
    : QDialog(&desk.window),
      world_(desk.workspace.world()),
      request_{.picture = desk.map.picture()},
      inView_(boundsInView(desk.map)),
      selection_(desk.plan.selection()),
      title_(new QLineEdit(title)) {
  // The file is asked for afterwards, and planning only checks its name.
  request_.output = QDir::temp().filePath("sheets.pdf").toStdString();
  request_.picture.scene = desk.plan.scene();
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle("Print Map Sheets");
  setMinimumWidth(440);
  form_->setContentsMargins(16, 16, 16, 12);
  form_->setSpacing(10);
  form_->addRow(textLabel("quiet",
                          "A PDF of the map at a true scale, with a legend, a grid and a north "
                          "arrow. Print it at 100%."));
  title_->setObjectName("print Title");
  form_->addRow("Title", title_);
  area_ = addChoice("Area", {"The whole plan"});
  if (inView_) area_->addItem("What is in view");
  sheets_ = addChoice("Sheets", {"One", "An overview, and one for each sector"});
  if (!selection_->empty()) sheets_->addItem("An overview, and one for each selected sector");
  paper_ = addChoice("Paper", {"A4", "A3"});
  turn_ = addChoice("Orientation", {kFitting, "Portrait", "Landscape"});
  scale_ = addChoice("Scale", {kFitting, "1:10,000", "1:25,000", "1:50,000", "1:100,000"});
  scale_->setEditable(true);
  scale_->setInsertPolicy(QComboBox::NoInsert);
  // After the first, in the order of scene::GridKind.
  grid_ =
      addChoice("Grid", {"The map's, or else UTM", "None", "Degrees", "MGRS", "UTM", "British"});
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  save_ = buttons->addButton("Save as PDF…", QDialogButtonBox::AcceptRole);
  save_->setDefault(true);
  plan_->setMinimumHeight(2 * fontMetrics().lineSpacing());
  form_->addRow(plan_);
  form_->addRow(buttons);

  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(title_, &QLineEdit::textChanged, this, &PrintDialog::refresh);
  for (QComboBox* choice : findChildren<QComboBox*>())
    connect(choice, &QComboBox::currentTextChanged, this, &PrintDialog::refresh);
  refresh();
  resize(minimumWidth(), heightForWidth(minimumWidth()));
}

QComboBox* PrintDialog::addChoice(const QString& label, const QStringList& choices) {
  auto* box = new QComboBox;
  box->setObjectName("print " + label);
  box->addItems(choices);
  form_->addRow(label, box);
  return box;
}

void PrintDialog::refresh() {
  request_.title = title_->text().toStdString();
  request_.bounds = area_->currentIndex() == 0 ? std::nullopt : inView_;
  request_.perSector = sheets_->currentIndex() > 0;
  request_.sectors = sheets_->currentIndex() == 2 ? selection_ : nullptr;
  request_.paper = static_cast<Paper>(paper_->currentIndex());
  const int turn = turn_->currentIndex(), grid = grid_->currentIndex();
  request_.landscape = turn == 0 ? std::nullopt : std::optional(turn == 2);
  request_.grid = grid == 0 ? std::nullopt : std::optional(static_cast<scene::GridKind>(grid - 1));
  const auto sheets = parseScale(scale_->currentText()).and_then([&](std::optional<double> scale) {
    request_.scale = scale;
    return planPrint(world_, request_);
  });
  save_->setEnabled(sheets.has_value());
  if (sheets) return setOutcome(*plan_, textOf(*sheets));
  QString reason = QString::fromStdString(sheets.error().message);
  reason.remove(QString::fromStdString(request_.output.string() + ": "));
  setOutcome(*plan_, reason.left(1).toUpper() + reason.mid(1), true);
}

}  // namespace

void askPrint(const Desk& desk, const QString& title, std::function<void(PrintRequest)> then) {
  auto* dialog = new PrintDialog(desk, title);
  QObject::connect(dialog, &QDialog::accepted, dialog,
                   [dialog, then = std::move(then)] { then(dialog->request()); });
  dialog->open();
}

}  // namespace tellurion::viewer
