import type { TlsOptions } from '@spinneret/req';
import { createUsageError } from '../../model/errors.js';
import type { RequestFlags } from './definitions.js';
import { readBytes, readText } from './input.js';

/** Returns the certificates in the PEM or DER file `path` as PEM. Node would ignore a file that holds none. */
function readCertificates(path: string): string[] {
  const { X509Certificate } = process.getBuiltinModule('node:crypto');
  const bytes = readBytes(path);
  // DER starts with a SEQUENCE whose length takes two bytes.
  const isDer = bytes[0] === 0x30 && bytes[1] === 0x82;
  const blocks = isDer
    ? [bytes]
    : readText(path, bytes).match(/-----BEGIN [A-Z ]*CERTIFICATE-----[^-]*-----END [A-Z ]+-----/g);
  if (!blocks) throw createUsageError(`--cacert: ${path} holds no PEM or DER certificate`);
  return blocks.map((block, index) => {
    try {
      return new X509Certificate(typeof block === 'string' ? block.replace(/\s*\n\s*/g, '\n') : block).toString();
    } catch (cause) {
      throw createUsageError(`--cacert: certificate ${index + 1} in ${path} is damaged`, { cause });
    }
  });
}

/** Returns `base` with the TLS flags applied, or undefined if there are none. */
export function createTlsOptions(flags: RequestFlags, base?: TlsOptions): TlsOptions | undefined {
  const { cacert, insecure, legacyRenegotiation } = flags;
  if (cacert === undefined && !insecure && !legacyRenegotiation) return undefined;
  const options = { ...base };
  if (cacert !== undefined) options.ca = readCertificates(cacert);
  if (insecure) options.rejectUnauthorized = false;
  if (insecure || legacyRenegotiation) {
    const { SSL_OP_LEGACY_SERVER_CONNECT } = process.getBuiltinModule('node:crypto').constants;
    options.secureOptions = (options.secureOptions ?? 0) | SSL_OP_LEGACY_SERVER_CONNECT;
  }
  return options;
}
