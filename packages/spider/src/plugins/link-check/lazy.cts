// `require` loads synchronously on first use, and bundlers follow it.
export const loadLinkAudit = (): typeof import('./link-audit.js') => require('./link-audit.js');
