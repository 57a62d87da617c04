// Libraries that load on first use. `require` is synchronous, and bundlers follow it.

export const iconv = (): typeof import('iconv-lite') => require('iconv-lite');
export const chardet = (): typeof import('chardet') => require('chardet');
export const jschardet = (): typeof import('jschardet') => require('jschardet');
export const crypto = (): typeof import('node:crypto') => require('node:crypto');
export const dns = (): typeof import('node:dns') => require('node:dns');
export const http = (): typeof import('node:http') => require('node:http');
export const tls = (): typeof import('node:tls') => require('node:tls');
export const zlib = (): typeof import('node:zlib') => require('node:zlib');
export const micromatch = (): typeof import('micromatch') => require('micromatch');
export const pQueue = (): typeof import('p-queue') => require('p-queue');
export const socks = (): typeof import('socks') => require('socks');
export const toughCookie = (): typeof import('tough-cookie') => require('tough-cookie');
export const userAgents = (): readonly string[] => require('top-user-agents');
export const lruCache = (): typeof import('lru-cache') => require('lru-cache');
