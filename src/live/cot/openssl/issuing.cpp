#include <openssl/pkcs12.h>
#include <openssl/provider.h>

#include "live/cot/openssl/handles.h"

namespace tellurion::live::openssl {
namespace {

// iOS refuses a server's certificate that holds for over 825 days. A phone's clock may be behind.
constexpr int kAuthorityDays = 7300, kDays = 820, kBackdatedDays = 2;

void freeList(STACK_OF(X509) * list) {
  sk_X509_pop_free(list, X509_free);
}
using List = Handle<STACK_OF(X509), freeList>;

bool extend(X509* certificate, X509* issuer, int what, const std::string& value) {
  X509V3_CTX context;
  X509V3_set_ctx(&context, issuer, certificate, nullptr, nullptr, 0);
  X509V3_set_ctx_nodb(&context);
  const Handle<X509_EXTENSION, X509_EXTENSION_free> extension(
      X509V3_EXT_conf_nid(nullptr, &context, what, value.c_str()));
  return extension && X509_add_ext(certificate, extension.get(), -1) == 1;
}

bool addUses(X509* made, X509* issuer, CertificateUse use, const std::vector<std::string>& hosts) {
  const bool signs = use == CertificateUse::kAuthority;
  std::string names;
  for (const std::string& host : hosts) {
    const bool isAddress = host.find_first_not_of("0123456789.") == std::string::npos;
    names += fmt::format("{}{}:{}", names.empty() ? "" : ",", isAddress ? "IP" : "DNS", host);
  }
  return extend(made, issuer, NID_basic_constraints,
                signs ? "critical,CA:TRUE,pathlen:0" : "critical,CA:FALSE") &&
         extend(made, issuer, NID_key_usage,
                signs ? "critical,keyCertSign,cRLSign"
                      : "critical,digitalSignature,keyEncipherment") &&
         extend(made, issuer, NID_subject_key_identifier, "hash") &&
         extend(made, issuer, NID_authority_key_identifier, "keyid") &&
         (signs || extend(made, issuer, NID_ext_key_usage,
                          use == CertificateUse::kServer ? "serverAuth" : "clientAuth")) &&
         (names.empty() || extend(made, issuer, NID_subject_alt_name, names));
}

const unsigned char* bytesOf(const std::string& text) {
  return reinterpret_cast<const unsigned char*>(text.c_str());
}

class Library : public Tls {
 public:
  Result<std::string> issue(CertificateUse use, const std::string& name,
                            const std::vector<std::string>& hosts,
                            const std::string& authority) const override {
    const Key signer = keyIn(authority);
    const std::vector<Certificate> issuers = certificatesIn(authority);
    if (use != CertificateUse::kAuthority &&
        (!signer || issuers.empty() ||
         X509_check_private_key(issuers[0].get(), signer.get()) != 1)) {
      return fail(ErrorKind::kCorrupt, "the authority's key or certificate is damaged");
    }
    // RSA is what TAK's own tools make, so every client takes it.
    const Key key(EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", std::size_t{2048}));
    const Certificate made(X509_new());
    const Handle<BIGNUM, BN_free> serial(BN_new());
    X509* issuer = signer ? issuers[0].get() : made.get();
    X509_NAME* subject = X509_get_subject_name(made.get());
    const int days = use == CertificateUse::kAuthority ? kAuthorityDays : kDays;
    const bool done =
        key && X509_set_version(made.get(), X509_VERSION_3) == 1 &&
        BN_rand(serial.get(), 127, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) == 1 &&
        BN_to_ASN1_INTEGER(serial.get(), X509_get_serialNumber(made.get())) != nullptr &&
        X509_time_adj_ex(X509_getm_notBefore(made.get()), -kBackdatedDays, 0, nullptr) != nullptr &&
        X509_time_adj_ex(X509_getm_notAfter(made.get()), days, 0, nullptr) != nullptr &&
        X509_NAME_add_entry_by_NID(subject, NID_organizationName, MBSTRING_UTF8,
                                   bytesOf("Tellurion"), -1, -1, 0) == 1 &&
        X509_NAME_add_entry_by_NID(subject, NID_commonName, MBSTRING_UTF8, bytesOf(name), -1, -1,
                                   0) == 1 &&
        X509_set_issuer_name(made.get(), X509_get_subject_name(issuer)) == 1 &&
        X509_set_pubkey(made.get(), key.get()) == 1 && addUses(made.get(), issuer, use, hosts) &&
        X509_sign(made.get(), signer ? signer.get() : key.get(), EVP_sha256()) > 0;
    if (!done) return lastFault("the certificate could not be made");
    return pemOf(key.get(), made.get());
  }

  Result<int> daysLeft(const std::string& pem, const std::string& authority) const override {
    const std::vector<Certificate> own = certificatesIn(pem), issuers = certificatesIn(authority);
    if (own.empty() || issuers.empty())
      return fail(ErrorKind::kCorrupt, "a certificate is damaged");
    if (X509_verify(own[0].get(), X509_get0_pubkey(issuers[0].get())) != 1) {
      ERR_clear_error();
      return fail(ErrorKind::kInvalid, "another authority signed it");
    }
    int days = 0, seconds = 0;
    ASN1_TIME_diff(&days, &seconds, nullptr, X509_get0_notAfter(own[0].get()));
    return days;
  }

  Result<std::string> toPkcs12(const std::string& identity, const std::string& authority,
                               const std::string& name,
                               const std::string& password) const override {
    const Key key = keyIn(identity);
    const std::vector<Certificate> own = certificatesIn(identity);
    const List issuers(sk_X509_new_null());
    for (Certificate& issuer : certificatesIn(authority)) {
      X509_alias_set1(issuer.get(), bytesOf("authority"), -1);
      sk_X509_push(issuers.get(), issuer.release());
    }
    // Older Android and iOS cannot read OpenSSL 3's default of AES, nor OpenSSL 3 the old one of
    // RC2.
    constexpr int kCipher = NID_pbe_WithSHA1And3_Key_TripleDES_CBC;
    const Handle<PKCS12, PKCS12_free> store(PKCS12_create(
        password.c_str(), name.c_str(), key.get(), own.empty() ? nullptr : own[0].get(),
        issuers.get(), kCipher, kCipher, PKCS12_DEFAULT_ITER, -1, 0));
    const Bio bio(BIO_new(BIO_s_mem()));
    if (!store ||
        PKCS12_set_mac(store.get(), password.c_str(), -1, nullptr, 0, PKCS12_DEFAULT_ITER,
                       EVP_sha1()) != 1 ||
        i2d_PKCS12_bio(bio.get(), store.get()) != 1) {
      return lastFault("the key store could not be made");
    }
    std::string bytes;
    moveOut(bio.get(), bytes);
    return bytes;
  }

  Result<std::string> fromPkcs12(const std::string& file,
                                 const std::string& password) const override {
    // For the RC2 in what TAK Server makes.
    static const Handle<OSSL_PROVIDER, OSSL_PROVIDER_unload> kLegacy(
        OSSL_PROVIDER_try_load(nullptr, "legacy", 1));
    ERR_clear_error();
    const Handle<PKCS12, PKCS12_free> store(d2i_PKCS12_bio(readerOf(file).get(), nullptr));
    EVP_PKEY* key = nullptr;
    X509* own = nullptr;
    STACK_OF(X509)* others = nullptr;
    if (!store || PKCS12_parse(store.get(), password.c_str(), &key, &own, &others) != 1)
      return lastFault("it is not PKCS #12");
    const List list(others);
    std::string pem = pemOf(Key(key).get(), Certificate(own).get());
    for (int i = 0; i < sk_X509_num(others); ++i) pem += pemOf(nullptr, sk_X509_value(others, i));
    return pem;
  }

  Result<std::unique_ptr<TlsContext>> context(CertificateUse use, const std::string& identity,
                                              const std::string& trusted) const override {
    return makeContext(use, identity, trusted);
  }
};

const Library kLibrary;

}  // namespace

extern "C" {
[[gnu::visibility("default")]] const Tls* tellurionTls = &kLibrary;
}

}  // namespace tellurion::live::openssl
