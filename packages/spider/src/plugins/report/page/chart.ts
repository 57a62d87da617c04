import type { TimelinePoint } from '../report-data.js';
import { createCard, createElement, createSvgElement, setAttributes, setChildren } from './dom.js';
import { formatNumber, formatTime } from './format.js';

const BUCKET_COUNT = 40;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -BUCKET_COUNT, End: BUCKET_COUNT };

/** One of the equal intervals of a chart. */
export interface Bucket {
  endMs: number;
  pagesPerSecond: number;
  failuresPerSecond: number;
  pending: number;
}

function interpolateTotal(points: TimelinePoint[], name: keyof TimelinePoint, atMs: number): number {
  const index = points.findIndex((point) => point.atMs >= atMs);
  const [before, after] = [points[index - 1], points.at(index)];
  if (!before || !after) return after?.[name] ?? 0;
  return before[name] + ((after[name] - before[name]) * (atMs - before.atMs)) / (after.atMs - before.atMs);
}

export function createBuckets(points: TimelinePoint[]): Bucket[] {
  const widthMs = (points.at(-1)?.atMs || 1) / BUCKET_COUNT;
  return Array.from({ length: BUCKET_COUNT }, (_, index) => {
    const endMs = (index + 1) * widthMs;
    const getRate = (name: 'pages' | 'failed') =>
      (Math.max(0, interpolateTotal(points, name, endMs) - interpolateTotal(points, name, endMs - widthMs)) * 1000) /
      widthMs;
    const pending = Math.round(interpolateTotal(points, 'pending', endMs));
    return { endMs, pagesPerSecond: getRate('pages'), failuresPerSecond: getRate('failed'), pending };
  });
}

/** Rounds `value` up to a number whose half is also round. */
function getAxisMaximum(value: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(value || 2));
  const steps = magnitude >= 10 ? [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8] : [1, 2, 4, 6, 8];
  return (steps.find((step) => step * magnitude >= (value || 2)) ?? 10) * magnitude;
}

interface Series {
  name: Exclude<keyof Bucket, 'endMs'>;
  unit: string;
  tone: string;
}

/** A chart of stacked bars or of an area. The pointer and the arrow keys select a bucket, whose values it shows. */
export class Chart {
  readonly element: HTMLElement;
  readonly #shape: 'bars' | 'area';
  readonly #series: Series[];
  readonly #svg = createSvgElement('svg', { viewBox: `0 0 ${BUCKET_COUNT} 1`, preserveAspectRatio: 'none' });
  readonly #cursor = createElement('span', 'cursor');
  readonly #plot = createElement('div', 'plot', this.#svg, this.#cursor);
  readonly #readout = createElement('p', 'readout');
  readonly #xAxis = createElement('div', 'x-axis');
  readonly #yAxis = createElement('div', 'y-axis');
  #buckets: Bucket[] = [];
  #selectedIndex: number | undefined;

  constructor(title: string, shape: 'bars' | 'area', series: Series[]) {
    this.#shape = shape;
    this.#series = series;
    const range = { 'aria-valuemin': '0', 'aria-valuemax': String(BUCKET_COUNT - 1) };
    const plot = setAttributes(this.#plot, {
      tabindex: '0',
      role: 'slider',
      'aria-label': `${title} over time`,
      ...range,
    });
    plot.addEventListener('pointermove', ({ clientX }) => {
      const { left, width } = plot.getBoundingClientRect();
      this.#selectBucket(Math.floor(((clientX - left) / width) * BUCKET_COUNT));
    });
    plot.addEventListener('keydown', (event) => {
      const step = KEY_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      this.#selectBucket((this.#selectedIndex ?? 0) + step);
    });
    plot.addEventListener('focus', () => this.#selectBucket(this.#selectedIndex ?? 0));
    for (const name of ['pointerleave', 'blur']) plot.addEventListener(name, () => this.#selectBucket(undefined));
    this.element = createCard(
      title,
      'half',
      this.#readout,
      createElement('div', 'chart', this.#yAxis, plot, this.#xAxis),
    );
  }

  setBuckets(buckets: Bucket[]): void {
    this.#buckets = buckets;
    const sums = buckets.map((bucket) => this.#series.reduce((sum, { name }) => sum + bucket[name], 0));
    const maximum = getAxisMaximum(Math.max(...sums));
    const shapes = this.#shape === 'bars' ? this.#drawBars(maximum) : this.#drawArea(sums, maximum);
    setChildren(this.#svg, ...shapes);
    const endMs = buckets.at(-1)?.endMs ?? 0;
    setChildren(this.#yAxis, ...[1, 0.5, 0].map((share) => createElement('span', '', formatNumber(share * maximum))));
    setChildren(this.#xAxis, ...[0, 0.5, 1].map((share) => createElement('span', '', formatTime(share * endMs))));
    this.#selectBucket(this.#selectedIndex);
  }

  #drawBars(maximum: number): SVGElement[] {
    return this.#buckets.flatMap((bucket, index) => {
      let top = 1;
      return this.#series.map(({ name, tone }) => {
        const height = bucket[name] / maximum;
        top -= height;
        return createSvgElement('path', { class: tone, d: `M${index + 0.12} ${top}h.76v${height}h-.76z` });
      });
    });
  }

  #drawArea(values: number[], maximum: number): SVGElement[] {
    const line = values.map((value, index) => `${index + 0.5} ${1 - value / maximum}`).join('L');
    return [
      createSvgElement('path', { class: 'area', d: `M.5 1L${line}V1z` }),
      createSvgElement('path', { class: 'line', d: `M${line}` }),
    ];
  }

  /** Without `index`, shows the peak of each series. */
  #selectBucket(index: number | undefined): void {
    this.#selectedIndex = index === undefined ? undefined : Math.min(BUCKET_COUNT - 1, Math.max(0, index));
    const bucket = this.#buckets[this.#selectedIndex ?? -1];
    const labels = this.#series.map(({ name, unit, tone }) => {
      const value = bucket?.[name] ?? Math.max(...this.#buckets.map((each) => each[name]));
      return createElement('span', `legend ${tone}`, ` ${formatNumber(value)} ${unit}`);
    });
    setChildren(this.#readout, bucket ? `At ${formatTime(bucket.endMs)}` : 'Peak', ...labels);
    this.#cursor.hidden = !bucket;
    this.#cursor.style.left = `${(((this.#selectedIndex ?? 0) + 0.5) / BUCKET_COUNT) * 100}%`;
    const valueText = this.#readout.textContent;
    setAttributes(this.#plot, { 'aria-valuenow': String(this.#selectedIndex ?? 0), 'aria-valuetext': valueText });
  }
}
