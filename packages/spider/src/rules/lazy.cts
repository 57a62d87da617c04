// `require` loads synchronously on first use, and bundlers follow it.
export const loadYaml = (): typeof import('yaml') => require('yaml');
