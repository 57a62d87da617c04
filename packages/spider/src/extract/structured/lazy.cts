// `require` loads synchronously on first use, and bundlers follow it.
export const loadEntities = (): typeof import('entities/decode') => require('entities/decode');
export const loadJsonRepair = (): typeof import('jsonrepair') => require('jsonrepair');
