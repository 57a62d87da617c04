// `require` loads synchronously on first use, and bundlers follow it.
export const loadLearner = (): typeof import('./learn.js') => require('./learn.js');
