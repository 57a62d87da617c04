import { hash } from 'node:crypto';

/** Returns the first 162 bits of the SHA-256 of `text`. Stored keys depend on this exact form. */
export const createDigest = (text: string): string => hash('sha256', text, 'base64url').slice(0, 27);
