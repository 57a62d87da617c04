// `require` loads synchronously on first use, and bundlers follow it.
export const loadTextFormat = (): typeof import('./text-format.js') => require('./text-format.js');
