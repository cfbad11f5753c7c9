#include "apps/viewer/dialogs.h"

#include <QApplication>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

#include "engine/input_spec.h"
#include "engine/quantities.h"
#include "net/url.h"

namespace tellurion::viewer {
namespace {

constexpr const char* kControls = R"(<table cellpadding="3">
<tr><th align="left" colspan="2">Mouse and touchpad</th></tr>
<tr><td width="250">Drag</td><td>Pan; in the sky, look around</td></tr>
<tr><td>Wheel, or pinch</td><td>Zoom to the cursor</td></tr>
<tr><td>Right, middle or Shift drag</td><td>Orbit and tilt</td></tr>
<tr><td>Ctrl drag</td><td>Look around</td></tr>
<tr><td>Click, Shift click</td><td>Select; add to the selection</td></tr>
<tr><td>Ctrl Shift drag</td><td>Select in a box</td></tr>
<tr><td>Right click</td><td>Pulses, rings and editing</td></tr>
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
<tr><td>Home</td><td>Show the whole plan</td></tr>
<tr><td>G</td><td>Show the whole globe</td></tr>
<tr><td>Ctrl+Shift+G, Ctrl+Home</td><td>Show the solar system; come back</td></tr>
<tr><td>2, 3</td><td>2D map, 3D globe</td></tr>
<tr><td>Shift+W</td><td>Walk</td></tr>
<tr><td>Ctrl+K</td><td>Search for a place, position, item or planet</td></tr>
<tr><td>Space</td><td>Play or pause</td></tr>
</table><p>The Draw and Edit menus give the keys of the tools.</p>)";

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
  // The rest of an address may hold a key.
  const std::string path = parseInput(inputs[0].name).value_or(InputSpec{}).path;
  if (isUrl(path)) return QString::fromStdString(hostOf(path));
  return QDir(QString::fromStdString(inputs[0].name)).dirName();
}

QDialog* formDialog(QWidget* parent, const QString& title, const QString& about,
                    const std::function<void(QFormLayout&)>& fill) {
  auto* dialog = new QDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(title);
  auto* label = new QLabel(about);
  label->setTextFormat(Qt::PlainText);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
  auto* form = new QFormLayout(dialog);
  form->setContentsMargins(16, 16, 16, 12);
  form->setSpacing(10);
  form->addRow(label);
  fill(*form);
  form->addRow(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  return dialog;
}

void askInputOptions(QWidget* parent, std::vector<Input> inputs,
                     std::function<void(std::vector<Input>)> then) {
  const InputOptions& before = inputs.front().options;
  auto* crs = new QLineEdit(QString::fromStdString(before.crs));
  crs->setPlaceholderText("For example, EPSG:27700");
  crs->setToolTip("An EPSG code, a PROJ string or a .prj file");
  crs->setMinimumWidth(260);
  QComboBox* unit = unitBox(before.metresPerVerticalUnit);
  auto* datum = new QComboBox;
  datum->addItems({"Sea level (EGM96)", "The ellipsoid (WGS84)"});
  datum->setCurrentIndex(before.datum == Datum::kEllipsoid ? 1 : 0);
  auto* others = new QLineEdit;
  for (const std::string& setting : before.settings)
    others->insert(QString::fromStdString(setting + " "));
  others->setPlaceholderText("For example, opacity=0.5 bands=3,2,1");
  others->setToolTip("Any prefixes of an input, with spaces between them");

  QDialog* dialog = formDialog(parent, "Open with Options",
                               "Supply the details that are missing from " + shortName(inputs) +
                                   ".\nWhat a file states for itself is kept.",
                               [&](QFormLayout& form) {
                                 form.addRow("Coordinate system", crs);
                                 form.addRow("Heights are in", unit);
                                 form.addRow("Heights are above", datum);
                                 form.addRow("Other settings", others);
                               });
  QObject::connect(dialog, &QDialog::accepted, dialog,
                   [=, inputs = std::move(inputs), then = std::move(then)]() mutable {
                     InputOptions options{.crs = crs->text().trimmed().toStdString()};
                     if (unit->currentIndex() > 0) {
                       options.metresPerVerticalUnit = unit->currentData().toDouble();
                     }
                     if (datum->currentIndex() == 1) options.datum = Datum::kEllipsoid;
                     for (const QString& word : others->text().split(' ', Qt::SkipEmptyParts)) {
                       options.settings.push_back(word.toStdString());
                     }
                     for (Input& input : inputs) input.options = options;
                     then(inputs);
                   });
  dialog->open();
}

void askUrl(QWidget* parent, std::function<void(std::vector<Input>)> then) {
  auto* address = new QLineEdit;
  address->setObjectName("url");
  address->setPlaceholderText("https://example.org/tiles/{z}/{x}/{y}.png");
  address->setMinimumWidth(440);
  QDialog* dialog =
      formDialog(parent, "Open URL",
                 "Tiles with {z}/{x}/{y}, a PMTiles archive, a cloud-optimised GeoTIFF,\n"
                 "or a WMTS or WMS service. It is read from the network as you look.",
                 [&](QFormLayout& form) { form.addRow("Address", address); });
  QPushButton* open = dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Open);
  open->setEnabled(false);
  QObject::connect(address, &QLineEdit::textChanged, open,
                   [open](const QString& text) { open->setEnabled(text.contains("://")); });
  QObject::connect(dialog, &QDialog::accepted, dialog, [address, then = std::move(then)] {
    then({{address->text().trimmed().toStdString()}});
  });
  dialog->open();
}

void ask(QWidget* parent, const QString& question, const QString& detail,
         const std::vector<Answer>& answers) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, "Tellurion",
                              "<p><b>" + question.toHtmlEscaped() + "</b></p><p>" +
                                  detail.toHtmlEscaped().replace('\n', "<br>") + "</p>",
                              QMessageBox::NoButton, parent);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::RichText);
  for (const Answer& answer : answers) {
    QPushButton* button =
        box->addButton(answer.name, answer.destructive ? QMessageBox::DestructiveRole
                                    : answer.task      ? QMessageBox::AcceptRole
                                                       : QMessageBox::RejectRole);
    button->setObjectName(answer.name);
    if (!answer.destructive && !box->defaultButton()) box->setDefaultButton(button);
    box->setEscapeButton(button);
    QObject::connect(box, &QDialog::finished, parent, [box, button, task = answer.task] {
      if (task && box->clickedButton() == button) task();
    });
  }
  box->open();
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
