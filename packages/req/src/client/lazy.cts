// Features that load on first use. `require` is synchronous, so a call can snapshot its arguments before it returns.

export const download = (): typeof import('./download.js') => require('./download.js');
export const fetch = (): typeof import('./fetch/fetch.js') => require('./fetch/fetch.js');
export const fromCurl = (): typeof import('./curl/from-curl.js') => require('./curl/from-curl.js');
export const toCurl = (): typeof import('./curl/to-curl.js') => require('./curl/to-curl.js');
export const paginate = (): typeof import('./paginate.js') => require('./paginate.js');
export const events = (): typeof import('./streams/events.js') => require('./streams/events.js');
export const jsonLines = (): typeof import('./streams/json-lines.js') => require('./streams/json-lines.js');
export const optionsArgument = (): typeof import('./options-argument.js') => require('./options-argument.js');
