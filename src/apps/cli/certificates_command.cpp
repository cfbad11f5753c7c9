#include "apps/cli/command.h"
#include "apps/cli/cot_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "live/cot/certificates.h"

namespace tellurion {
namespace {

class Certificates : public Command {
 public:
  void declare(Options& options) override {
    options.positional("PHONE", request_.phones, "The name of a phone to make a package for");
    options.repeated("--address", "HOST", request_.hosts, parseText,
                     "Where phones reach this machine (default: as before, or else its own)");
    options.value("--cot-port", "N", request_.port, parseCotPort,
                  "The server's port (default: as before, or else 8089)");
    options.repeated("--revoke", "PHONE", request_.revoked, parseText,
                     "Shut a phone out, also of a running server");
    options.value("-o,--output", "FOLDER", request_.folder, parseText,
                  "Where to keep them (default: with your settings)");
    options.note(
        "Run it again to add phones. The authority stays, so earlier packages still work.");
  }

  Result<Printout> run() override {
    if (request_.port == 0)
      return fail(ErrorKind::kUsage, "--cot-port: phones need a port from 1 to 65535.");
    const bool isUsual = request_.folder.empty();
    if (isUsual) request_.folder = live::defaultCertificateFolder();
    const auto report = live::makeCertificates(request_);
    if (!report) return failure(report);

    const std::string folder = printable(request_.folder.string());
    std::string text =
        fmt::format("{} {}\nPhones connect to {}:{}.",
                    report->isAuthorityNew ? "Made an authority in" : "Certificates in", folder,
                    report->hosts[0], report->port);
    text += request_.hosts.empty() ? " If they cannot reach that address, give --address.\n" : "\n";
    for (const std::string& name : request_.revoked)
      text += fmt::format("  {:<16} revoked\n", name);
    for (const auto& phone : report->phones) {
      text += fmt::format("  {:<16} {:<16} {}\n", phone.name,
                          phone.isNew          ? "new"
                          : phone.daysLeft > 0 ? fmt::format("{} days left", phone.daysLeft)
                                               : "ended",
                          printable(phone.package.string()));
    }
    text += report->phones.empty()
                ? "There are no phones yet. Name them, as in: tellurion certificates team1 team2\n"
                : "Copy each package to its phone by cable or card, and import it. Whoever has one "
                  "can join.\n";
    text += fmt::format("{} the server with: tellurion serve --listen 0.0.0.0 --cot-port {}{}\n",
                        report->isServerNew && !report->isAuthorityNew ? "Restart" : "Start",
                        report->port, isUsual ? "" : " --cot-certificates " + folder);
    const auto ofPhone = [](const live::CertificateReport::Phone& phone) {
      return Json::object({{"name", phone.name},
                           {"package", phone.package.string()},
                           {"days_left", phone.daysLeft},
                           {"new", phone.isNew}});
    };
    return Printout{text, Json::object({{"folder", request_.folder.string()},
                                        {"address", report->hosts[0]},
                                        {"port", report->port},
                                        {"phones", Json::arrayOf(report->phones, ofPhone)}})};
  }

 private:
  live::CertificateRequest request_;
};

}  // namespace

std::unique_ptr<Command> certificatesCommand() {
  return std::make_unique<Certificates>();
}

}  // namespace tellurion
