#include "apps/viewer/dialogs.h"

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>

#include "engine/quantities.h"

namespace tellurion::viewer {
namespace {

constexpr const char* kControls = R"(<table cellpadding="3">
<tr><th align="left" colspan="2">Mouse and touchpad</th></tr>
<tr><td width="250">Drag</td><td>Pan; in the sky, look around</td></tr>
<tr><td>Wheel, or pinch</td><td>Zoom to the cursor</td></tr>
<tr><td>Right, middle or Shift drag</td><td>Orbit and tilt</td></tr>
<tr><td>Ctrl drag</td><td>Look around</td></tr>
<tr><td>Double click</td><td>Fly there</td></tr>
<tr><td>Click the compass</td><td>North up</td></tr>
<tr><td>Drop files or folders</td><td>Open them</td></tr>
<tr><td></td></tr>
<tr><th align="left" colspan="2">Keyboard</th></tr>
<tr><td>Arrows, or W A S D</td><td>Travel</td></tr>
<tr><td>Page Up, Page Down</td><td>Climb, descend</td></tr>
<tr><td>Shift arrows</td><td>Orbit and tilt</td></tr>
<tr><td>Ctrl arrows, or Q E R F</td><td>Look around</td></tr>
<tr><td>+ and −</td><td>Zoom</td></tr>
<tr><td>N</td><td>North up</td></tr>
<tr><td>U</td><td>Look straight down</td></tr>
<tr><td>Home</td><td>Show what is open</td></tr>
<tr><td>G</td><td>Show the whole globe</td></tr>
<tr><td>2, 3</td><td>2D map, 3D globe</td></tr>
<tr><td>Ctrl+L</td><td>Go to a position</td></tr>
</table>)";

// Each item's data is its length in metres; the first has none.
QComboBox* unitBox(std::optional<double> chosen) {
  auto* box = new QComboBox;
  box->addItem("The file's unit, or else metres");
  for (const HeightUnit& unit : kHeightUnits) box->addItem(unit.name, *parseUnit(unit.symbol));
  if (chosen) box->setCurrentIndex(box->findData(*chosen));
  return box;
}

QMessageBox* openNote(QWidget* parent, const QString& title, const QString& html) {
  auto* note = new QMessageBox(QMessageBox::NoIcon, title, html, QMessageBox::Close, parent);
  note->setAttribute(Qt::WA_DeleteOnClose);
  note->setTextFormat(Qt::RichText);
  note->setModal(false);
  note->show();
  return note;
}

}  // namespace

QString shortName(std::span<const Input> inputs) {
  if (inputs.size() != 1) return QString::number(inputs.size()) + " inputs";
  return QDir(QString::fromStdString(inputs[0].name)).dirName();
}

void askInputOptions(QWidget* parent, std::vector<Input> inputs,
                     std::function<void(std::vector<Input>)> then) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Open with Options");
  const InputOptions& before = inputs.front().options;

  auto* about = new QLabel("Supply the details that are missing from " + shortName(inputs) +
                           ".\nWhat a file states for itself is kept.");
  about->setTextFormat(Qt::PlainText);
  auto* crs = new QLineEdit(QString::fromStdString(before.crs));
  crs->setPlaceholderText("For example, EPSG:27700");
  crs->setToolTip("An EPSG code, a PROJ string or a .prj file");
  crs->setMinimumWidth(260);
  QComboBox* unit = unitBox(before.metresPerVerticalUnit);
  auto* datum = new QComboBox;
  datum->addItems({"Sea level (EGM96)", "The ellipsoid (WGS84)"});
  datum->setCurrentIndex(before.datum == Datum::kEllipsoid ? 1 : 0);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);

  auto* form = new QFormLayout(dialog);
  form->setContentsMargins(16, 16, 16, 12);
  form->setSpacing(10);
  form->addRow(about);
  form->addRow("Coordinate system", crs);
  form->addRow("Heights are in", unit);
  form->addRow("Heights are above", datum);
  form->addRow(buttons);

  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, dialog,
                   [=, inputs = std::move(inputs), then = std::move(then)]() mutable {
                     InputOptions options{.crs = crs->text().trimmed().toStdString()};
                     if (unit->currentIndex() > 0) {
                       options.metresPerVerticalUnit = unit->currentData().toDouble();
                     }
                     if (datum->currentIndex() == 1) options.datum = Datum::kEllipsoid;
                     for (Input& input : inputs) input.options = options;
                     then(inputs);
                   });
  dialog->open();
}

void showControls(QWidget* parent) {
  openNote(parent, "Controls", kControls);
}

void showAbout(QWidget* parent, const std::string& device) {
  openNote(parent, "About Tellurion",
           QString("<h3>Tellurion %1</h3><p>A globe for your own terrain and imagery, which works "
                   "offline.</p><p>Apache License 2.0. The file NOTICE credits the built-in "
                   "data.</p><p>Drawing on %2, with Qt %3.</p>")
               .arg(QApplication::applicationVersion(),
                    QString::fromStdString(device).toHtmlEscaped(), qVersion()))
      ->setIconPixmap(QApplication::windowIcon().pixmap(64));
}

}  // namespace tellurion::viewer
