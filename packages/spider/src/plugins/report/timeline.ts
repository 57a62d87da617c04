import type { TimelinePoint } from './report-data.js';

const MAX_POINTS = 400;

/** Samples a run of any length into at most `MAX_POINTS` points, by doubling its interval whenever it is full. */
export class Timeline {
  #points: TimelinePoint[] = [];
  #latest: TimelinePoint | undefined;
  #intervalMs = 10;

  addPoint(point: TimelinePoint): void {
    const previous = this.#latest;
    this.#latest = point;
    // The last point before an idle period marks where that period starts.
    for (const candidate of [previous, point]) {
      const lastMs = this.#points.at(-1)?.atMs ?? -Infinity;
      const isBeforeGap = candidate === previous && point.atMs - (previous?.atMs ?? 0) >= this.#intervalMs;
      const isDue = candidate === point && point.atMs - lastMs >= this.#intervalMs;
      if (candidate && candidate.atMs > lastMs && (isBeforeGap || isDue)) this.#points.push(candidate);
    }
    while (this.#points.length >= MAX_POINTS) this.#downsample();
  }

  /** Returns the points, with the latest totals repeated at `nowMs`. */
  getPoints(nowMs: number): TimelinePoint[] {
    return this.#latest ? [...this.#points, { ...this.#latest, atMs: Math.max(nowMs, this.#latest.atMs) }] : [];
  }

  #downsample(): void {
    this.#intervalMs *= 2;
    const getBucket = (point?: TimelinePoint) => Math.floor((point?.atMs ?? Infinity) / this.#intervalMs);
    this.#points = this.#points.filter(
      (point, index, points) => index === 0 || getBucket(point) !== getBucket(points[index + 1]),
    );
  }
}
