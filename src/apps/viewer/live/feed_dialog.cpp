#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QSpinBox>

#include <array>

#include "apps/viewer/live/form_dialog.h"
#include "apps/viewer/live/live_dialogs.h"

namespace tellurion::viewer {
namespace {

enum class Form : std::uint8_t { kDialled, kListening, kSerial, kFile, kTyped };

struct Kind {
  const char* name;
  Form form;
  const char* scheme = "";
  const char* host = "";
  int number = 0;  // A port, or a rate in baud.
};

constexpr std::array<Kind, 11> kKinds{{
    {"Ships or GPS (NMEA), sent here by UDP", Form::kListening, "udp", "", 10110},
    {"Ships or GPS (NMEA), from a TCP server", Form::kDialled, "tcp", "localhost", 10110},
    {"Aircraft (ADS-B), from dump1090 or readsb", Form::kDialled, "tcp", "localhost", 30003},
    {"TAK devices on this network (multicast)", Form::kDialled, "udp", "239.2.3.1", 6969},
    {"Cursor-on-Target or JSON, sent here by UDP", Form::kListening, "udp", "", 4242},
    {"Cursor-on-Target or JSON, sent here by TCP", Form::kListening, "tcp-listen", "", 8087},
    {"gpsd", Form::kDialled, "gpsd", "localhost", 2947},
    {"A GPS unit on a serial port", Form::kSerial, "", "", 4800},
    {"An AIS receiver on a serial port", Form::kSerial, "", "", 38400},
    {"A recorded log", Form::kFile},
    {"Another, written as for --feed", Form::kTyped},
}};

QStringList serialDevices() {
  QStringList devices;
  for (const QString& name :
       QDir("/dev").entryList({"ttyUSB*", "ttyACM*", "ttyAMA*", "rfcomm*"}, QDir::System))
    devices += "/dev/" + name;
  return devices;
}

QComboBox* editableBox(const QStringList& choices) {
  auto* box = new QComboBox;
  box->setEditable(true);
  box->addItems(choices);
  return box;
}

struct Fields {
  explicit Fields(FormDialog& owner) : dialog(owner) {
    for (const Kind& each : kKinds) kind->addItem(each.name);
    kind->setMaxVisibleItems(kKinds.size());
    port->setRange(1, 65535);
    network->setToolTip("These formats have no keys: whoever reaches the port can add to the map.");
    device->lineEdit()->setPlaceholderText("None was found. For example, /dev/ttyUSB0");
    file->setPlaceholderText("NMEA, BaseStation, Cursor-on-Target or JSON lines");
    speed->setRange(1, 10'000);
    speed->setSuffix("×");
    typed->setPlaceholderText("udp://:10110,name=Merrimac");
  }

  void showKind() const {
    const Kind& chosen = kKinds.at(kind->currentIndex());
    const auto show = [&](bool shown, std::initializer_list<QWidget*> rows) {
      for (QWidget* row : rows) dialog.showRow(row, shown);
    };
    show(chosen.form == Form::kDialled, {host});
    show(chosen.form == Form::kDialled || chosen.form == Form::kListening, {port});
    show(chosen.form == Form::kListening, {network});
    show(chosen.form == Form::kSerial, {device, baud});
    show(chosen.form == Form::kFile, {file, speed, loop});
    show(chosen.form == Form::kTyped, {typed});
    host->setText(chosen.host);
    port->setValue(chosen.number);
    baud->setEditText(QString::number(chosen.number));
  }

  Result<QString> feed() const {
    const Kind& chosen = kKinds.at(kind->currentIndex());
    const auto needing = [](const QString& text, const char* what, const QString& before,
                            const QString& after) -> Result<QString> {
      if (text.trimmed().isEmpty()) return fail(ErrorKind::kUsage, "Give {}.", what);
      return before + text.trimmed() + after;
    };
    const QString scheme = QString(chosen.scheme) + "://";
    const QString atPort = ":" + QString::number(port->value());
    switch (chosen.form) {
      case Form::kDialled:
        return needing(host->text(), "its address", scheme, atPort);
      case Form::kListening:
        return scheme + (network->isChecked() ? "0.0.0.0" : "localhost") + atPort;
      case Form::kSerial:
        return needing(device->currentText(), "the device",
                       "serial:", ",baud=" + baud->currentText());
      case Form::kFile:
        return needing(file->text(), "the file", "",
                       (speed->value() == 1 ? "" : ",speed=" + QString::number(speed->value())) +
                           (loop->isChecked() ? ",loop" : ""));
      case Form::kTyped:
        break;
    }
    return needing(typed->text(), "the feed", "", "");
  }

  FormDialog& dialog;
  QComboBox* kind = dialog.add("Kind", new QComboBox);
  QLineEdit* host = dialog.add("Address", new QLineEdit);
  QSpinBox* port = dialog.add("Port", new QSpinBox);
  QCheckBox* network = dialog.add("", new QCheckBox("Accept it from other machines too"));
  QComboBox* device = dialog.add("Device", editableBox(serialDevices()));
  QComboBox* baud = dialog.add("Baud", editableBox({"4800", "9600", "38400", "115200"}));
  QLineEdit* file = dialog.addFile("File", {"All files (*)"});
  QSpinBox* speed = dialog.add("Speed", new QSpinBox);
  QCheckBox* loop = dialog.add("", new QCheckBox("Start again at its end"));
  QLineEdit* typed = dialog.add("Feed", new QLineEdit);
};

}  // namespace

void askFeed(QWidget* parent, LocalFeeds& feeds) {
  auto* dialog = new FormDialog(parent, "Add a Feed",
                                "What it reports is drawn over the plan, and is not saved with it. "
                                "The format is detected.",
                                "Add");
  const Fields fields(*dialog);
  QObject::connect(fields.kind, &QComboBox::currentIndexChanged, dialog,
                   [fields] { fields.showKind(); });
  fields.showKind();
  dialog->onSubmit = [fields, &feeds] {
    fields.dialog.conclude(
        fields.feed().and_then([&](const QString& feed) { return feeds.add(feed.toStdString()); }));
  };
  dialog->open();
}

}  // namespace tellurion::viewer
