#include "apps/viewer/space/space_dialogs.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRandomGenerator>
#include <QRegularExpressionValidator>

#include "apps/viewer/dialogs.h"
#include "apps/viewer/job_strip.h"
#include "engine/fetch/catalogue.h"
#include "net/url.h"

namespace tellurion::viewer {
namespace {

// It cannot be pressed while `field` is empty.
void nameTheButton(const QDialog& dialog, const QString& name, const QLineEdit* field) {
  QPushButton* button = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Open);
  button->setText(name);
  QObject::connect(field, &QLineEdit::textChanged, button, [button](const QString& text) {
    button->setEnabled(!text.trimmed().isEmpty());
  });
}

}  // namespace

void askProceduralWorld(QWidget* parent, std::function<void(const std::string&)> then) {
  auto* seed = new QLineEdit(QString::number(QRandomGenerator::global()->bounded(1, 100'000)));
  seed->setObjectName("seed");
  seed->setToolTip("A whole number or a word");
  seed->setValidator(
      new QRegularExpressionValidator(QRegularExpression("[\\p{L}\\p{N}_-]*"), seed));
  auto* kind = new QComboBox;
  kind->setObjectName("kind");
  for (const auto& [name, prefix] : {std::pair("A temperate planet", "planet:"),
                                     {"An ocean planet", "kind=ocean:planet:"},
                                     {"A desert planet", "kind=desert:planet:"},
                                     {"An ice planet", "kind=ice:planet:"},
                                     {"A barren planet", "kind=barren:planet:"},
                                     {"A volcanic planet", "kind=volcanic:planet:"},
                                     {"A gas giant", "kind=gas:planet:"},
                                     {"A star with its planets and moons", "system:"}})
    kind->addItem(name, prefix);

  QDialog* dialog = formDialog(parent, "New Procedural World",
                               "The same seed always gives the same world.\nIt becomes a layer of "
                               "the plan, and the camera flies there.",
                               [&](QFormLayout& form) {
                                 form.addRow("Seed", seed);
                                 form.addRow("Kind", kind);
                               });
  dialog->setObjectName("procedural");
  nameTheButton(*dialog, "Create", seed);
  QObject::connect(dialog, &QDialog::accepted, dialog, [=, then = std::move(then)] {
    then((kind->currentData().toString() + seed->text()).toStdString());
  });
  dialog->open();
}

void askSatelliteGroup(QWidget* parent, const Source& source,
                       std::function<void(const std::string&)> then) {
  auto* group = new QComboBox;
  group->setObjectName("group");
  group->setEditable(true);
  group->addItems({"stations", "visual", "weather", "gnss", "amateur", "starlink", "active"});
  group->setToolTip("A group, or one satellite's catalogue number");
  QStringList terms;
  for (const std::string& line : {source.licence, source.note}) {
    if (!line.empty()) terms += QString::fromStdString(line);
  }
  QDialog* dialog = formDialog(
      parent, "Get Current Satellites",
      QString::fromStdString("This downloads orbital elements from " + hostOf(source.url) + "."),
      [&](QFormLayout& form) {
        form.addRow("Group", group);
        form.addRow(textLabel("quiet", terms.join('\n')));
      });
  dialog->setObjectName("satellites");
  nameTheButton(*dialog, "Download", group->lineEdit());
  QObject::connect(dialog, &QDialog::accepted, dialog, [=, then = std::move(then)] {
    then(group->currentText().trimmed().toStdString());
  });
  dialog->open();
}

}  // namespace tellurion::viewer
