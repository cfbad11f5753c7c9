#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QPointer>
#include <QSpinBox>

#include "apps/viewer/live/form_dialog.h"
#include "apps/viewer/live/live_dialogs.h"
#include "apps/viewer/preferences.h"

namespace tellurion::viewer {
namespace {

constexpr int kRecentServers = 8;

QLineEdit* addName(FormDialog& dialog, const std::string& given) {
  const QString usual = preferences().value("live/name", qEnvironmentVariable("USER")).toString();
  auto* name =
      dialog.add("Your name", new QLineEdit(given.empty() ? usual : QString::fromStdString(given)));
  name->setPlaceholderText("As the others see you");
  QObject::connect(&dialog, &QDialog::accepted, name,
                   [name] { preferences().setValue("live/name", name->text().trimmed()); });
  return name;
}

QString keyFileFor(const QString& address) {
  return preferences().value("live/keys").toMap().value(address.trimmed()).toString();
}

// Only where the key is, never the key.
void remember(const QString& address, const QString& keyFile) {
  QSettings settings = preferences();
  QStringList recent = QStringList(address) + settings.value("live/servers").toStringList();
  recent.removeDuplicates();
  recent = recent.mid(0, kRecentServers);
  QVariantMap keys;
  for (const QString& each : recent) keys[each] = keyFileFor(each);
  keys[address] = keyFile.isEmpty() ? keyFile : QDir().absoluteFilePath(keyFile);
  settings.setValue("live/servers", recent);
  settings.setValue("live/keys", keys);
}

ServerLink::Outcome concluding(FormDialog& dialog) {
  return [open = QPointer(&dialog)](const Result<>& outcome) {
    if (open) open->conclude(outcome);
  };
}

}  // namespace

void askServer(QWidget* parent, ServerLink& link, const JoinRequest& given, bool keepsView) {
  auto* dialog = new FormDialog(parent, "Connect to a Server",
                                "The server's scene takes the place of this plan. Your maps stay, "
                                "and your plan's file is left as it is.",
                                "Connect");
  auto* address = dialog->add("Address", new QComboBox);
  address->setEditable(true);
  address->setInsertPolicy(QComboBox::NoInsert);
  address->addItems(preferences().value("live/servers").toStringList());
  address->lineEdit()->setPlaceholderText(QString("localhost:%1").arg(live::kDefaultPort));
  if (!given.address.empty()) address->setEditText(QString::fromStdString(given.address));
  QLineEdit* name = addName(*dialog, given.name);
  QLineEdit* key = dialog->addFile("Key file", {"Keys (*.key)", "All files (*)"});
  key->setPlaceholderText("viewer.key or editor.key, if it is another machine");
  key->setText(given.keyFile.empty() ? keyFileFor(address->currentText())
                                     : QString::fromStdString(given.keyFile));
  QObject::connect(address, &QComboBox::textActivated, key,
                   [key](const QString& chosen) { key->setText(keyFileFor(chosen)); });

  const auto typed = [address] {
    const QString text = address->currentText().trimmed();
    return text.isEmpty() ? address->lineEdit()->placeholderText() : text;
  };
  dialog->onSubmit = [=, &link] {
    dialog->setBusy("Connecting to " + typed() + "…");
    link.join({typed().toStdString(), name->text().trimmed().toStdString(),
               key->text().trimmed().toStdString()},
              keepsView, concluding(*dialog));
  };
  QObject::connect(dialog, &QDialog::accepted, dialog,
                   [=] { remember(typed(), key->text().trimmed()); });
  QObject::connect(dialog, &QDialog::rejected, &link, &ServerLink::leave);
  dialog->open();
  if (!given.address.empty()) dialog->onSubmit();
}

void askToShare(QWidget* parent, ServerLink& link, const std::function<scene::Time()>& clock) {
  auto* dialog = new FormDialog(parent, "Share This Plan",
                                "Others can join this window, see its feeds and edit the plan with "
                                "you. Maps, models and scripts are not sent.",
                                "Share");
  QLineEdit* name = addName(*dialog, {});
  auto* port = dialog->add("Port (UDP)", new QSpinBox);
  port->setRange(0, 65535);
  port->setSpecialValueText("Any that is free");
  port->setValue(live::kDefaultPort);
  auto* network = dialog->add("", new QCheckBox("Let other machines join, with a key"));
  network->setToolTip("The link is encrypted. Without this, only this machine can join.");
  dialog->onSubmit = [=, &link] {
    dialog->setBusy("Starting…");
    link.share({name->text().trimmed().toStdString(), static_cast<std::uint16_t>(port->value()),
                network->isChecked()},
               clock(), concluding(*dialog));
  };
  QObject::connect(dialog, &QDialog::rejected, &link, &ServerLink::leave);
  dialog->open();
}

}  // namespace tellurion::viewer
