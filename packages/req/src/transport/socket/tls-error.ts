import { getErrorCode, getErrorMessage, ReqError } from '../../http/errors.js';

const UNTRUSTED = /SELF_SIGNED|^UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/;

function findAdvice(code: string): string | undefined {
  if (UNTRUSTED.test(code)) return 'to trust a private CA, set tls.ca (--cacert on the command line)';
  if (code.endsWith('UNSAFE_LEGACY_RENEGOTIATION_DISABLED')) {
    const option = 'tls.secureOptions to crypto.constants.SSL_OP_LEGACY_SERVER_CONNECT';
    return `the server lacks secure renegotiation; to allow that, set ${option} (--legacy-renegotiation or --insecure on the command line)`;
  }
  if (/^CERT_|ALTNAME_INVALID$/.test(code))
    return 'to skip verification, set tls.rejectUnauthorized to false (--insecure on the command line)';
  return undefined;
}

/** Converts the error of a failed handshake to `TLS`, with `detail` and the option that allows the connection. */
export function toTlsError(cause: unknown, detail?: string): unknown {
  const code = getErrorCode(cause);
  // A connection that breaks during the handshake is retryable; a bad certificate is not.
  if (/^E(?:CONNRESET|PIPE|TIMEDOUT)$/.test(code)) return cause;
  // Node appends advice about --use-system-ca, which does not help with a missing intermediate certificate.
  const reason = String(Object(cause).reason ?? getErrorMessage(cause)).replace(/; if the root CA.*/, '');
  const parts = [`TLS failed: ${reason}${code && ` (${code})`}`, detail, findAdvice(code)];
  return new ReqError('TLS', parts.filter(Boolean).join('; '), { cause });
}
