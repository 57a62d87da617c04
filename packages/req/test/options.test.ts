import { createClient, withCache, withDelayLimiter, withFilterLimiter, withRetry } from '@spinneret/req';
import { expect, test } from 'vitest';

test.each([
  [() => createClient({ timeout: 5 }), 'unknown option "timeout"; the options are baseUrl, headers, timeoutMs'],
  [() => withFilterLimiter({ allowed: ['example.org'] }), 'unknown option "allowed"'],
  [() => withFilterLimiter(['example.org']), 'expected an object, got a list; the options are allow, deny'],
  [() => withCache('cache'), 'expected an object, got "cache"; the options are dir'],
  [() => withRetry(5), 'expected an object, got 5'],
  [() => withDelayLimiter({ delayMs: 5, host: 'example.org' }), 'unknown option "host"'],
])('an option that would do nothing is refused: %s', (make, message) => {
  expect(make).toThrow(message);
});
