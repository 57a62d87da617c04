// Parts that load with the first request that needs them. `require` is synchronous, and bundlers follow it.

export const loadSenders = (): typeof import('./undici/senders.js') => require('./undici/senders.js');
export const loadGunzip = (): typeof import('./gunzip.js') => require('./gunzip.js');
