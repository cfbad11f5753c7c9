#include "live/cot/certificates.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "base/folder_lock.h"
#include "base/new_file.h"
#include "base/own_addresses.h"
#include "base/private_file.h"
#include "base/text.h"
#include "base/user_folders.h"
#include "base/wire.h"
#include "io/tables/text_file.h"
#include "live/cot/connection_package.h"

namespace tellurion::live {
namespace {

namespace fs = std::filesystem;

constexpr int kRenewalDays = 60;
constexpr std::string_view kCertificateStart = "-----BEGIN CERTIFICATE-----";

bool isSpeltWith(const std::string& text, std::string_view marks, std::size_t longest) {
  const auto isAlphanumeric = [](char c) {
    return (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z');
  };
  return !text.empty() && text.size() <= longest && isAlphanumeric(text[0]) &&
         std::ranges::all_of(
             text, [&](char c) { return isAlphanumeric(c) || marks.find(c) != std::string::npos; });
}

bool isPhoneName(const std::string& name) {
  return isSpeltWith(name, "-_. ", 60);
}

fs::path identityOf(const fs::path& folder, const std::string& phone) {
  return folder / "phones" / (phone + ".pem");
}

bool isThere(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

Result<> makePrivateFolder(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (error) return cannotWrite(folder, error);
  return {};
}

Result<> check(const CertificateRequest& request) {
  for (const std::string& name : request.phones) {
    if (isPhoneName(name)) continue;
    return fail(
        ErrorKind::kUsage,
        "'{}' cannot name a phone's files. Use up to 60 plain letters, digits, spaces, dots, "
        "hyphens and underscores, and begin with a letter or a digit.",
        name);
  }
  for (const std::string& name : request.revoked) {
    if (isPhoneName(name) && isThere(identityOf(request.folder, name))) continue;
    return fail(ErrorKind::kMissing,
                "{}: there is no phone '{}' to revoke. `tellurion certificates` lists them.",
                request.folder.string(), name);
  }
  for (const std::string& host : request.hosts) {
    if (isSpeltWith(host, "-.", 253) && host != "0.0.0.0") continue;
    return fail(
        ErrorKind::kUsage,
        "'{}' is not an address that a phone can reach. Give this machine's IPv4 address or "
        "its name, without a port.",
        host);
  }
  return {};
}

class Maker {
 public:
  Maker(const CertificateRequest& request, const Tls& tls)
      : request_(request), folder_(request.folder), tls_(tls) {}

  Result<CertificateReport> make() {
    return revoke()
        .and_then([&] { return openAuthority(); })
        .and_then([&] { return makeServer(); })
        .and_then([&] { return makePhones(); })
        .map([&] { return report_; });
  }

 private:
  Result<std::string> issue(const fs::path& file, CertificateUse use, const std::string& name,
                            const std::vector<std::string>& hosts = {}) const {
    const auto identity = tls_.issue(use, name, hosts, authority_);
    if (!identity) {
      return fail(ErrorKind::kInvalid, "{}: cannot be made: {}. Check the addresses, and {}.",
                  file.string(), identity.error().message, (folder_ / "authority.key").string());
    }
    return writePrivately(file, *identity).map([&] { return *identity; });
  }

  int daysLeft(const fs::path& file) const {
    return readDocument(file)
        .and_then([&](const std::string& pem) { return tls_.daysLeft(pem, authority_); })
        .value_or(0);
  }

  Result<> revoke() const {
    for (const std::string& name : request_.revoked) {
      for (const fs::path& file : {identityOf(folder_, name), folder_ / (name + ".zip")}) {
        if (std::error_code error; !fs::remove(file, error) && error)
          return cannotWrite(file, error);
      }
    }
    return {};
  }

  Result<> openAuthority() {
    const fs::path key = folder_ / "authority.key", certificate = folder_ / "authority.pem";
    report_.isAuthorityNew = !isThere(key) && !isThere(certificate);
    const auto identity = report_.isAuthorityNew
                              ? issue(key, CertificateUse::kAuthority, "Tellurion authority")
                              : readDocument(key);
    if (!identity) return failure(identity);
    if (!tls_.daysLeft(*identity, *identity))
      return fail(ErrorKind::kCorrupt,
                  "{}: it is damaged. Restore it, or begin again in a new folder.", key.string());
    authority_ = *identity;
    trusted_ = authority_.substr(authority_.find(kCertificateStart));
    return writeFileAtomically(certificate, bytesIn(trusted_));
  }

  // address.txt has the port, and then the hosts.
  Result<> makeServer() {
    std::istringstream earlier(readDocument(folder_ / "address.txt").value_or(""));
    std::string word;
    earlier >> word;
    report_.port = request_.port.value_or(numberIn<std::uint16_t>(word).value_or(kDefaultTlsPort));
    std::vector<std::string> before;
    while (earlier >> word) before.push_back(word);
    report_.hosts = !request_.hosts.empty() ? request_.hosts
                    : !before.empty()       ? before
                                            : ownAddresses();
    if (report_.hosts.empty()) report_.hosts = {"127.0.0.1"};

    report_.isServerNew =
        report_.hosts != before || daysLeft(folder_ / "server.pem") < kRenewalDays;
    if (report_.isServerNew) {
      std::vector<std::string> hosts = report_.hosts;
      hosts.insert(hosts.end(), {"localhost", "127.0.0.1"});
      const auto made =
          issue(folder_ / "server.pem", CertificateUse::kServer, hosts[0].substr(0, 64), hosts);
      if (!made) return failure(made);
    }
    std::string text = std::to_string(report_.port) + '\n';
    for (const std::string& host : report_.hosts) text += host + '\n';
    return writeFileAtomically(folder_ / "address.txt", bytesIn(text));
  }

  Result<> makePhones() {
    std::set<std::string> names(request_.phones.begin(), request_.phones.end());
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / "phones", ignored)) {
      const fs::path& file = entry.path();
      if (file.extension() == ".pem" && isPhoneName(file.stem())) names.insert(file.stem());
    }
    for (const std::string& name : names) {
      const fs::path file = identityOf(folder_, name), package = folder_ / (name + ".zip");
      const bool isNew =
          std::ranges::count(request_.phones, name) > 0 && daysLeft(file) < kRenewalDays;
      const Result<> written =
          (isNew ? issue(file, CertificateUse::kClient, name) : readDocument(file))
              .and_then([&](const std::string& identity) {
                return connectionPackageOf({report_.hosts[0], report_.port, identity, trusted_},
                                           name);
              })
              .and_then([&](const Bytes& bytes) {
                return writePrivately(package, std::string(bytes.begin(), bytes.end()));
              });
      if (!written) return failure(written);
      report_.phones.push_back({name, package, daysLeft(file), isNew});
    }
    return {};
  }

  const CertificateRequest& request_;
  const fs::path& folder_;
  const Tls& tls_;
  std::string authority_, trusted_;
  CertificateReport report_;
};

}  // namespace

fs::path defaultCertificateFolder() {
  return userDirectory(UserFiles::kSettings) / "certificates";
}

Result<CertificateReport> makeCertificates(const CertificateRequest& request) {
  const auto tls = check(request)
                       .and_then([&] { return makePrivateFolder(request.folder); })
                       .and_then([&] { return makePrivateFolder(request.folder / "phones"); })
                       .and_then(Tls::load);
  if (!tls) return failure(tls);
  const auto lock = FolderLock::tryToTake(request.folder);
  if (!lock) {
    return fail(ErrorKind::kUnavailable,
                "{}: another program is making certificates there. Try again.",
                request.folder.string());
  }
  return Maker(request, **tls).make();
}

Result<std::unique_ptr<TlsContext>> serverContext(const fs::path& folder, const WarningSink& warn) {
  const auto tls = Tls::load();
  if (!tls) return failure(tls);
  const auto identity = readDocument(folder / "server.pem"),
             trusted = readDocument(folder / "authority.pem");
  if (!identity || !trusted) {
    return fail(ErrorKind::kMissing,
                "{}: it has no certificates, which TAK clients need beyond this machine. Make them "
                "with `tellurion certificates PHONE...`, or pass --cot-plain to let anyone on the "
                "network read and write the picture.",
                folder.string());
  }
  const auto days = (*tls)->daysLeft(*identity, *trusted);
  if (days && *days < kRenewalDays) {
    warn(fmt::format("{}: the server's certificate {}. `tellurion certificates` renews it.",
                     folder.string(),
                     *days > 0 ? fmt::format("ends in {} days", *days) : "has ended"));
  }
  auto context = days.and_then(
      [&](int) { return (*tls)->context(CertificateUse::kServer, *identity, *trusted); });
  if (context) return context;
  return fail(ErrorKind::kCorrupt,
              "{}: cannot be used: {}. Delete it, and run `tellurion certificates` again.",
              (folder / "server.pem").string(), context.error().message);
}

bool isAdmitted(const fs::path& folder, const std::string& name, const std::string& certificate) {
  if (!isPhoneName(name) || certificate.empty()) return false;
  std::string identity = readDocument(identityOf(folder, name)).value_or("");
  std::erase(identity, '\r');
  return identity.find(trimmed(certificate)) != std::string::npos;
}

}  // namespace tellurion::live
