#include <openssl/ssl.h>

#include <array>

#include "live/cot/openssl/handles.h"

namespace tellurion::live::openssl {
namespace {

class Stream : public TlsStream {
 public:
  Stream(SSL_CTX* context, bool isServer) : ssl_(SSL_new(context)) {
    SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    isServer ? SSL_set_accept_state(ssl_.get()) : SSL_set_connect_state(ssl_.get());
    SSL_do_handshake(ssl_.get());
  }

  Result<> receive(std::string_view wire, std::string& plain) override {
    ERR_clear_error();
    BIO_write(SSL_get_rbio(ssl_.get()), wire.data(), static_cast<int>(wire.size()));
    std::array<char, 16384> record;
    std::size_t size = 0;
    while (SSL_read_ex(ssl_.get(), record.data(), record.size(), &size) == 1) {
      plain.append(record.data(), size);
      established_ = true;
    }
    established_ |= SSL_is_init_finished(ssl_.get()) == 1;
    if (SSL_get_error(ssl_.get(), 0) == SSL_ERROR_WANT_READ) return {};
    if (const long verdict = SSL_get_verify_result(ssl_.get()); verdict != X509_V_OK)
      return fail(ErrorKind::kInvalid, "{}", X509_verify_cert_error_string(verdict));
    return lastFault("it closed the connection");
  }

  void send(std::string_view plain) override {
    std::size_t size = 0;
    if (!plain.empty()) SSL_write_ex(ssl_.get(), plain.data(), plain.size(), &size);
  }
  void takeOutput(std::string& wire) override { moveOut(SSL_get_wbio(ssl_.get()), wire); }

  bool isEstablished() const override { return established_; }
  std::string peerName() const override {
    std::array<char, 128> name{};
    if (const X509* peer = SSL_get0_peer_certificate(ssl_.get()))
      X509_NAME_get_text_by_NID(X509_get_subject_name(peer), NID_commonName, name.data(),
                                name.size());
    return name.data();
  }
  std::string peerCertificate() const override {
    return pemOf(nullptr, SSL_get0_peer_certificate(ssl_.get()));
  }

 private:
  Handle<SSL, SSL_free> ssl_;
  bool established_ = false;
};

struct Context : TlsContext {
  std::unique_ptr<TlsStream> begin() override {
    return std::make_unique<Stream>(handle.get(), isServer);
  }

  Handle<SSL_CTX, SSL_CTX_free> handle{SSL_CTX_new(TLS_method())};
  bool isServer = false;
};

}  // namespace

Result<std::unique_ptr<TlsContext>> makeContext(CertificateUse use, const std::string& identity,
                                                const std::string& trusted) {
  auto context = std::make_unique<Context>();
  context->isServer = use == CertificateUse::kServer;
  SSL_CTX* handle = context->handle.get();
  const Key key = keyIn(identity);
  const std::vector<Certificate> chain = certificatesIn(identity), roots = certificatesIn(trusted);
  if (!key || chain.empty() || roots.empty())
    return fail(ErrorKind::kCorrupt, "a key or a certificate is missing");
  if (handle == nullptr || SSL_CTX_use_certificate(handle, chain[0].get()) != 1 ||
      SSL_CTX_use_PrivateKey(handle, key.get()) != 1 || SSL_CTX_check_private_key(handle) != 1) {
    return lastFault("the key does not fit the certificate");
  }
  for (std::size_t i = 1; i < chain.size(); ++i) SSL_CTX_add1_chain_cert(handle, chain[i].get());
  for (const Certificate& root : roots) {
    X509_STORE_add_cert(SSL_CTX_get_cert_store(handle), root.get());
    SSL_CTX_add_client_CA(handle, root.get());
  }
  // TAK's trust stores often hold an intermediate authority alone.
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(handle), X509_V_FLAG_PARTIAL_CHAIN);
  SSL_CTX_set_verify(handle, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  SSL_CTX_set_min_proto_version(handle, TLS1_2_VERSION);
  // Every connection shows its certificate anew.
  SSL_CTX_set_session_cache_mode(handle, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(handle, 0);
  SSL_CTX_set_options(handle, SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_mode(handle, SSL_MODE_RELEASE_BUFFERS);
  return context;
}

}  // namespace tellurion::live::openssl
