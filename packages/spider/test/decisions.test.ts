import { Readable } from 'node:stream';
import { decideRetry, HttpResponse, ReqError, req } from '@spinneret/req';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createManualClock } from '../../../test/support/virtual-clock.js';
import { resolveOptions } from '../dist/api/options.js';
import { getFairShare } from '../dist/engine/coordination/heartbeat.js';
import { HostBackoff } from '../dist/engine/downloader/host-backoff.js';
import { decideHostPace } from '../dist/engine/downloader/host-policy.js';
import { createRetryPolicy, getRobotsPolicy, getSubRequestPolicy } from '../dist/engine/downloader/retry-policy.js';
import { getStopReason } from '../dist/engine/stop-condition.js';

describe('decideRetry', () => {
  const NOW = createManualClock().now();
  const policy = createRetryPolicy(resolveOptions({}).settings);
  const [get, post] = [req.get('http://a.test/'), req.post('http://a.test/')];
  const respond = (status, retryAfter, request = get) => ({
    request,
    response: new HttpResponse({ request, status, headers: { 'retry-after': retryAfter } }),
  });
  const fail = (code, request = get) => ({ request, error: new ReqError(code, 'failed') });
  // This value makes the jitter factor 1.
  beforeEach(() => void vi.spyOn(Math, 'random').mockReturnValue(0.5));
  afterEach(() => void vi.restoreAllMocks());

  test.each([
    ['a network error', fail('NETWORK'), {}, policy, 500, 0],
    ['a third timeout', fail('TIMEOUT'), { retries: 2 }, policy, 2000, 0],
    ['a fourth timeout', fail('TIMEOUT'), { retries: 3 }, policy, undefined, 0],
    ['a TLS error', fail('TLS'), {}, policy, undefined, 0],
    ['a 404', respond(404), {}, policy, undefined, 0],
    ['a 500', respond(500), {}, policy, 500, 0],
    ['a 503', respond(503), {}, policy, 500, 500],
    ['a 503 with Retry-After', respond(503, '7'), {}, policy, 7000, 7000],
    ['a 503 with a date', respond(503, new Date(NOW + 9000).toUTCString()), {}, policy, 9000, 9000],
    ['a 503 that exceeds the budget', respond(503, '601'), {}, policy, undefined, 601_000],
    ['a 503 under maxDelayMs', respond(503, '601'), {}, { ...policy, maxDelayMs: 40 }, 40, 40],
    ['a 429 after all retries', respond(429), { retries: 3, throttledRetries: 3 }, policy, 4000, 4000],
    ['a repeated 429 with Retry-After', respond(429, '1'), { throttledRetries: 9 }, policy, 1000, 1000],
    ['a 429 at the end of the budget', respond(429, '2'), { throttledAt: NOW - 599_000 }, policy, undefined, 2000],
    ["a task's POST", respond(500, undefined, post), {}, policy, 500, 0],
    ['a POST outside methods', respond(500, undefined, post), {}, { ...policy, methods: ['GET'] }, undefined, 0],
    ["a sub-request's POST", fail('NETWORK', post), {}, getSubRequestPolicy(policy), undefined, 0],
    ["a sub-request's POST with retries", fail('NETWORK', post), {}, getSubRequestPolicy(policy, 1), 500, 0],
    ['a stream body', fail('NETWORK', post.clone().setBody(Readable.from([]))), {}, policy, undefined, 0],
    ['a 501 for robots.txt', respond(501), {}, getRobotsPolicy(policy, 501), 500, 0],
    ['a fourth 429 for robots.txt', respond(429), { retries: 3 }, getRobotsPolicy(policy, 429), undefined, 0],
  ])('%s', (_name, attempt, history, rowPolicy, delayMs, hostPauseMs) => {
    const decision = decideRetry(attempt, history, rowPolicy, NOW);
    expect([decision.retry?.delayMs, decision.hostPauseMs]).toEqual([delayMs, hostPauseMs]);
  });

  test('counts a 429 separately from other retries', () => {
    const getHistory = (status) => decideRetry(respond(status), { retries: 1 }, policy, NOW).retry.history;
    expect([getHistory(500), getHistory(429)]).toEqual([
      { retries: 2 },
      { retries: 1, throttledRetries: 1, throttledAt: NOW },
    ]);
  });
});

describe('host policy', () => {
  const createLease = (hostIntervalMs, ruleIntervalMs = 0) => ({ hostIntervalMs, ruleIntervalMs });

  test.each([
    ['no interval', 0, 'cached', createLease(0), undefined, false],
    ['an unchanged interval', 100, 'cached', createLease(100), undefined, false],
    ['a changed interval', 200, 'cached', createLease(100), { intervalMs: 200, pauseMs: 0 }, false],
    ['a removed interval', 0, 'cached', createLease(100), { intervalMs: 0, pauseMs: 0 }, false],
    ['a lease from before the interval', 100, 'cached', createLease(0), { intervalMs: 100, pauseMs: 100 }, true],
    ['the task that fetched robots.txt', 100, 'fetched', createLease(0), { intervalMs: 100, pauseMs: 100 }, false],
    ['a task that awaited robots.txt', 100, 'awaited', createLease(0), { intervalMs: 100, pauseMs: 100 }, true],
    ['the same under a limiter', 0, 'awaited', createLease(0, 300), { intervalMs: 0, pauseMs: 300 }, true],
    ['the same without any interval', 0, 'awaited', createLease(0), undefined, false],
    ['a redirect hop', 100, 'fetched', undefined, { intervalMs: 100 }, false],
  ])('decideHostPace: %s', (_name, intervalMs, source, lease, pace, mustDefer) => {
    expect(decideHostPace(intervalMs, source, lease)).toEqual({ pace, mustDefer });
  });

  test.each([
    ['a pause within the budget', [429], 9000, 1000, 0],
    ['a pause that ends after the budget', [429], 9000, 1001, 60_000],
    ['a long Retry-After', [429], 0, 90_000, 90_000],
    ['a host that recovered in between', [429, 200], 9000, 5000, 0],
  ])('HostBackoff: %s', (_name, statuses, elapsedMs, pauseMs, suspendedMs) => {
    const clock = createManualClock();
    const onPause = vi.fn();
    const backoff = new HostBackoff({
      settings: { clock, throttleBudgetMs: 10_000 },
      log: { warn() {} },
      events: { emit() {} },
      setHostPace: onPause,
    });
    for (const status of statuses) backoff.recordStatus('a.test', status);
    clock.advance(elapsedMs);
    backoff.pauseHost('a.test', pauseMs, 'throttled');
    expect(onPause.mock.calls).toEqual(suspendedMs ? [] : [['a.test', { pauseMs }]]);
    clock.advance(Math.max(0, suspendedMs - 1));
    expect(['a.test', 'b.test'].map((host) => backoff.getSuspension(host) !== undefined)).toEqual([
      suspendedMs > 0,
      false,
    ]);
    clock.advance(1);
    expect(backoff.getSuspension('a.test')).toBeUndefined();
  });
});

test.each([
  ['an empty queue', {}, {}, {}, 'finished'],
  ['pending tasks', { pending: 1 }, {}, {}, undefined],
  ['another worker with seeds', { seedingWorkers: 1 }, {}, {}, undefined],
  ['a lease or an unstored seed', {}, { isDrained: false }, {}, undefined],
  ['a sink or hook that may add seeds', {}, { isQuiescent: false }, {}, undefined],
  ['waitForSeeds', {}, {}, { waitForSeeds: true }, undefined],
  ['maxRequests with tasks left', { pending: 1, requests: 2 }, {}, { maxRequests: 2 }, 'maxRequests'],
  ['maxRequests with a retry left', { pending: 2, started: 1, requests: 2 }, {}, { maxRequests: 2 }, undefined],
  ['maxRequests with no task left', { requests: 2 }, {}, { maxRequests: 2 }, 'finished'],
  ['maxRequests under waitForSeeds', { requests: 2 }, {}, { maxRequests: 2, waitForSeeds: true }, 'maxRequests'],
  ['maxItems with tasks in progress', { pending: 1, items: 2 }, { isDrained: false }, { maxItems: 2 }, 'maxItems'],
  ['maxItems with unread seeds', { items: 2 }, { hasUnreadSeeds: true }, { maxItems: 2 }, 'maxItems'],
  ['maxItems with nothing left', { items: 2 }, {}, { maxItems: 2 }, 'finished'],
  ['items of an earlier pass', { pending: 1, items: 6, earlierItems: 5 }, {}, { maxItems: 2 }, undefined],
])('getStopReason: %s', (_name, totals, progress, limits, expected) => {
  const allTotals = { pending: 0, started: 0, seedingWorkers: 0, requests: 0, items: 0, earlierItems: 0, ...totals };
  const allProgress = { isDrained: true, isQuiescent: true, hasUnreadSeeds: false, ...progress };
  expect(getStopReason(allTotals, allProgress, limits)).toBe(expected);
});

test.each([
  ['no other worker', 8, [], Infinity],
  ['an idle worker', 8, [{ load: 0 }], 4],
  ['a worker without capacity', 8, [{}], Infinity],
  ['this worker within its share', 4, [{ load: 0 }], Infinity],
])('getFairShare: %s', (_name, runningCount, others, expected) => {
  expect(getFairShare(runningCount, others, 8)).toBe(expected);
});
