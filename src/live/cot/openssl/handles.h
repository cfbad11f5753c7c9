#pragma once

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "live/cot/tls.h"

namespace tellurion::live::openssl {

template <auto Free>
struct Freeing {
  void operator()(auto* handle) const { Free(handle); }
};
template <class Type, auto Free>
using Handle = std::unique_ptr<Type, Freeing<Free>>;
using Bio = Handle<BIO, BIO_free>;
using Key = Handle<EVP_PKEY, EVP_PKEY_free>;
using Certificate = Handle<X509, X509_free>;

inline Bio readerOf(const std::string& bytes) {
  return Bio(BIO_new_mem_buf(bytes.data(), static_cast<int>(bytes.size())));
}

// Empties a BIO in memory.
inline void moveOut(BIO* bio, std::string& bytes) {
  const std::size_t had = bytes.size(), pending = BIO_ctrl_pending(bio);
  bytes.resize(had + pending);
  BIO_read(bio, bytes.data() + had, static_cast<int>(pending));
}

inline std::string pemOf(EVP_PKEY* key, X509* certificate) {
  const Bio bio(BIO_new(BIO_s_mem()));
  if (key != nullptr)
    PEM_write_bio_PrivateKey(bio.get(), key, nullptr, nullptr, 0, nullptr, nullptr);
  if (certificate != nullptr) PEM_write_bio_X509(bio.get(), certificate);
  std::string text;
  moveOut(bio.get(), text);
  return text;
}

inline Key keyIn(const std::string& pem) {
  // Without this, a key that has a password would make OpenSSL ask at the terminal.
  const auto noPassword = [](char*, int, int, void*) { return -1; };
  return Key(PEM_read_bio_PrivateKey(readerOf(pem).get(), nullptr, noPassword, nullptr));
}

inline std::vector<Certificate> certificatesIn(const std::string& pem) {
  std::vector<Certificate> all;
  const Bio bio = readerOf(pem);
  while (X509* next = PEM_read_bio_X509(bio.get(), nullptr, nullptr, nullptr))
    all.emplace_back(next);
  ERR_clear_error();
  return all;
}

[[nodiscard]] inline tl::unexpected<Error> lastFault(const char* otherwise) {
  const char* reason = ERR_reason_error_string(ERR_peek_error());
  ERR_clear_error();
  return fail(ErrorKind::kInvalid, "{}", reason != nullptr ? reason : otherwise);
}

[[nodiscard]] Result<std::unique_ptr<TlsContext>> makeContext(CertificateUse use,
                                                              const std::string& identity,
                                                              const std::string& trusted);

}  // namespace tellurion::live::openssl
