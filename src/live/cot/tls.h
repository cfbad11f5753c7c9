// All that needs OpenSSL, which is loaded on first use. Keys and certificates pass as PEM.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tellurion::live {

// One connection's cipher. It turns bytes into bytes, and knows no socket.
class TlsStream {
 public:
  virtual ~TlsStream() = default;

  // Appends what it deciphers to `plain`. An error gives the cause, and ends the connection.
  [[nodiscard]] virtual Result<> receive(std::string_view wire, std::string& plain) = 0;
  virtual void send(std::string_view plain) = 0;  // Once it is established.
  virtual void takeOutput(std::string& wire) = 0;

  virtual bool isEstablished() const = 0;
  virtual std::string peerName() const = 0;
  virtual std::string peerCertificate() const = 0;
};

class TlsContext {
 public:
  virtual ~TlsContext() = default;
  virtual std::unique_ptr<TlsStream> begin() = 0;
};

enum class CertificateUse : std::uint8_t { kAuthority, kServer, kClient };

// An *identity* is a private key followed by its certificate. Errors state only the cause.
class Tls {
 public:
  [[nodiscard]] static Result<const Tls*> load();
  virtual ~Tls() = default;

  // An identity, signed by `authority`, or by itself if that is empty. `hosts` are a server's.
  [[nodiscard]] virtual Result<std::string> issue(CertificateUse use, const std::string& name,
                                                  const std::vector<std::string>& hosts,
                                                  const std::string& authority) const = 0;
  // Of the first certificate: how long it still holds. It fails unless `authority` signed it.
  [[nodiscard]] virtual Result<int> daysLeft(const std::string& pem,
                                             const std::string& authority) const = 0;

  // PKCS #12, of an identity and its authority. Without an identity it is a trust store.
  [[nodiscard]] virtual Result<std::string> toPkcs12(const std::string& identity,
                                                     const std::string& authority,
                                                     const std::string& name,
                                                     const std::string& password) const = 0;
  [[nodiscard]] virtual Result<std::string> fromPkcs12(const std::string& file,
                                                       const std::string& password) const = 0;

  // The peer must show a certificate that one of `trusted` signed for its part.
  [[nodiscard]] virtual Result<std::unique_ptr<TlsContext>> context(
      CertificateUse use, const std::string& identity, const std::string& trusted) const = 0;
};

}  // namespace tellurion::live
