const VERIFY = 'sslmode=verify-full';

/** Node's codes for a certificate that leads to no CA that it knows. */
const UNKNOWN_CA =
  /^(SELF_SIGNED_CERT_IN_CHAIN|DEPTH_ZERO_SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)_\w+)$/;
/** How PostgreSQL, PgBouncer and managed services word their refusal of a connection without TLS. */
const DEMANDS_TLS = /no encryption|SSL off|(SSL|TLS)\b.* required|connection is insecure/i;

/** What to change in DATABASE_URL, where the driver's own message does not say. */
export function connectionAdvice({ code = '', message }: NodeJS.ErrnoException): string | undefined {
  if (UNKNOWN_CA.test(code)) {
    return (
      `The server's certificate is from a CA that is not known here. Save your provider's CA certificate, and add ` +
      `${VERIFY}&sslrootcert=/path/to/ca.pem to DATABASE_URL. Unlike psql, we check it with sslmode=require too.`
    );
  }
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return "In DATABASE_URL, give the host name that is on the server's certificate.";
  if (DEMANDS_TLS.test(message)) {
    return (
      `The server may take only connections with TLS. Add ?${VERIFY} to DATABASE_URL and, if it has a CA of its own, ` +
      '&sslrootcert=/path/to/ca.pem.'
    );
  }
  if (message.includes('does not support SSL'))
    return 'Turn TLS on at the server, or take sslmode out of DATABASE_URL.';
  if (/^E(NOENT|ACCES)\b.* open /.test(message))
    return 'A certificate file that DATABASE_URL names cannot be read.';
  return undefined;
}
