package io.eddy.openssl.internal;

/** The macros of OpenSSL's headers, under their own names. A test checks them against those. */
final class Constants {
  static final int OPENSSL_INIT_NO_ATEXIT = 0x80000;
  static final int OPENSSL_INIT_LOAD_SSL_STRINGS = 0x200000;
  static final int OPENSSL_VERSION = 0;

  static final int BIO_C_SET_BUF_MEM = 114;
  static final int BIO_NOCLOSE = 0;

  static final int ERR_LIB_SSL = 20;
  static final int ERR_LIB_OFFSET = 23;
  static final int ERR_REASON_MASK = 0x7fffff;
  static final int SSL_AD_REASON_OFFSET = 1000;
  static final int SSL_AD_UNRECOGNIZED_NAME = 112;
  static final int SSL_ERROR_WANT_READ = 2;
  static final int SSL_ERROR_SYSCALL = 5;
  static final int SSL_ERROR_ZERO_RETURN = 6;

  static final int SSL_CTRL_MODE = 33;
  static final int SSL_CTRL_SET_READ_AHEAD = 41;
  static final int SSL_CTRL_SET_SESS_CACHE_SIZE = 42;
  static final int SSL_CTRL_SET_SESS_CACHE_MODE = 44;
  static final int SSL_CTRL_SET_MAX_SEND_FRAGMENT = 52;
  static final int SSL_CTRL_SET_TLSEXT_SERVERNAME_CB = 53;
  static final int SSL_CTRL_SET_TLSEXT_HOSTNAME = 55;
  static final int SSL_CTRL_SET_TLSEXT_STATUS_REQ_CB = 63;
  static final int SSL_CTRL_SET_TLSEXT_STATUS_REQ_TYPE = 65;
  static final int SSL_CTRL_GET_TLSEXT_STATUS_REQ_OCSP_RESP = 70;
  static final int SSL_CTRL_SET_TLSEXT_STATUS_REQ_OCSP_RESP = 71;
  static final int SSL_CTRL_GET_RI_SUPPORT = 76;
  static final int SSL_CTRL_SET_GROUPS_LIST = 92;
  static final int SSL_CTRL_SET_SIGALGS_LIST = 98;
  static final int SSL_CTRL_SET_DH_AUTO = 118;
  static final int SSL_CTRL_GET_NEGOTIATED_GROUP = 134;

  static final int SSL_MODE_NO_AUTO_CHAIN = 0x8;
  static final int SSL_MODE_RELEASE_BUFFERS = 0x10;
  static final int SSL_OP_LEGACY_SERVER_CONNECT = 0x4;
  static final int SSL_OP_NO_COMPRESSION = 0x20000;
  static final int SSL_OP_CIPHER_SERVER_PREFERENCE = 0x400000;
  static final int SSL_OP_NO_RENEGOTIATION = 0x40000000;
  static final int SSL_OP_NO_SSLv3 = 0x2000000;
  static final int SSL_OP_NO_TLSv1 = 0x4000000;
  static final int SSL_OP_NO_TLSv1_1 = 0x10000000;
  static final int SSL_OP_NO_TLSv1_2 = 0x8000000;
  static final int SSL_OP_NO_TLSv1_3 = 0x20000000;
  static final int SSL_SESS_CACHE_OFF = 0;
  static final int SSL_SESS_CACHE_SERVER = 2;

  static final int TLS1_VERSION = 0x301;
  static final int TLS1_1_VERSION = 0x302;
  static final int TLS1_2_VERSION = 0x303;
  static final int TLS1_3_VERSION = 0x304;
  static final int SSL_VERIFY_PEER = 1;
  static final int SSL_VERIFY_FAIL_IF_NO_PEER_CERT = 2;
  static final int SSL_SENT_SHUTDOWN = 1;
  static final int SSL_RECEIVED_SHUTDOWN = 2;
  static final int SSL_KEY_UPDATE_REQUESTED = 1;
  static final int TLSEXT_TYPE_server_name = 0;
  static final int SSL_CLIENT_HELLO_SUCCESS = 1;
  static final int SSL_CLIENT_HELLO_ERROR = 0;
  static final int TLSEXT_NAMETYPE_host_name = 0;
  static final int TLSEXT_STATUSTYPE_ocsp = 1;

  static final int SSL_TLSEXT_ERR_OK = 0;
  static final int SSL_TLSEXT_ERR_ALERT_FATAL = 2;
  static final int SSL_TLSEXT_ERR_NOACK = 3;
  static final int SSL_TICKET_SUCCESS = 5;
  static final int SSL_TICKET_SUCCESS_RENEW = 6;
  static final int SSL_TICKET_RETURN_ABORT = 0;
  static final int SSL_TICKET_RETURN_IGNORE_RENEW = 2;
  static final int SSL_TICKET_RETURN_USE = 3;
  static final int SSL_TICKET_RETURN_USE_RENEW = 4;

  static final int X509_V_ERR_CERT_HAS_EXPIRED = 10;
  static final int X509_V_ERR_CERT_REVOKED = 23;
  static final int X509_V_ERR_CERT_REJECTED = 28;
  static final int OSSL_PARAM_UTF8_STRING = 4;
  static final int OSSL_PARAM_OCTET_STRING = 5;

  private Constants() {}
}
