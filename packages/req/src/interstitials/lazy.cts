// A literal `require` is the one synchronous loader that bundlers follow.
export const loadHtmlParser = (): typeof import('htmlparser2') => require('htmlparser2');
