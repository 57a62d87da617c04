import { bodyLimitOf, compilePatterns, type HttpRequest, type HttpResponse, ReqError } from '@spinneret/req';
import type { BrowserOptions } from './options.js';

/** The JSON responses to the `fetch` and XHR requests of one render, in the order in which they arrived. */
export class ResponseCapture {
  readonly responses: HttpResponse[] = [];
  readonly #matches: (url: URL) => boolean;
  readonly #pageRequest: HttpRequest;
  #byteCount = 0;

  constructor(capture: BrowserOptions['capture'], pageRequest: HttpRequest) {
    this.#matches = typeof capture === 'boolean' || !capture ? () => capture === true : compilePatterns(capture);
    this.#pageRequest = pageRequest;
  }

  /** Keeps `response` if it is selected. Throws `BODY_TOO_LARGE` if the total exceeds the page's body limit. */
  add(response: HttpResponse): void {
    if (!response.ok || !this.#matches(response.request.parsedUrl)) return;
    if (response.body.length === 0 || !response.isJson) return;
    const request = this.#pageRequest;
    const limit = bodyLimitOf(request);
    this.#byteCount += response.body.length;
    if (this.#byteCount > limit) {
      throw new ReqError('BODY_TOO_LARGE', `the captured responses are larger than ${limit} bytes`, { request });
    }
    // The render's signal has fired by the time that a hook might send this request again.
    this.responses.push(response.with({ request: response.request.clone().setSignal(undefined) }));
  }
}
