/** Loads undici's client alone: its index takes twice as long to load, and installs a global dispatcher. */
export const loadUndiciClient = (): typeof import('undici').Client => require('undici/lib/dispatcher/client.js');
