import { SpiderError } from '../model/errors.js';

/** The error of an output that a new crawl may not replace. `canAppend` is false if its format has no `append`. */
export const createHasContentError = (canAppend = true) =>
  new SpiderError('OUTPUT', 'it already has content', {
    advice: canAppend
      ? { option: 'overwrite', text: 'Set `append` or `overwrite`, or choose another file' }
      : { option: 'overwrite only', text: 'Set `overwrite`, or choose another file' },
  });
