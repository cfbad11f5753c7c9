// The folder of an authority, its server and its phones:
//
//   authority.pem, authority.key   The certificate that everyone trusts, and the key that signs.
//   server.pem                     The server's key and certificate.
//   address.txt                    Where phones find it.
//   phones/NAME.pem                A phone's key and certificate. It is let in while this is here.
//   NAME.zip                       Its connection package.
#pragma once

#include <filesystem>
#include <optional>

#include "live/cot/tls.h"

namespace tellurion::live {

inline constexpr std::uint16_t kDefaultTlsPort = 8089;

std::filesystem::path defaultCertificateFolder();

struct CertificateRequest {
  std::filesystem::path folder;
  // The first is the one that phones connect to. By default as before, or else this machine's.
  std::vector<std::string> hosts;
  std::optional<std::uint16_t> port;
  std::vector<std::string> phones;  // One that is there keeps its certificate, unless it is ending.
  std::vector<std::string> revoked;
};

struct CertificateReport {
  struct Phone {
    std::string name;
    std::filesystem::path package;
    int daysLeft = 0;
    bool isNew = false;
  };
  std::vector<std::string> hosts;
  std::uint16_t port = kDefaultTlsPort;
  bool isAuthorityNew = false, isServerNew = false;
  std::vector<Phone> phones;  // All that are let in.
};

// An authority that is there is never replaced.
[[nodiscard]] Result<CertificateReport> makeCertificates(const CertificateRequest& request);

[[nodiscard]] Result<std::unique_ptr<TlsContext>> serverContext(const std::filesystem::path& folder,
                                                                const WarningSink& warn);

// Whether a certificate that the authority has signed is still the phone's of that name.
bool isAdmitted(const std::filesystem::path& folder, const std::string& name,
                const std::string& certificate);

}  // namespace tellurion::live
