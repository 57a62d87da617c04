import { listChildElements } from '../child-elements.js';
import { listColumns, listFirstCells, readOwnKey } from './columns.js';
import type { PageIndex } from './page-index.js';
import { isHeaderRow, listPeers, sampleEvenly } from './rows.js';

const MAX_GROUPS = 60;
const MAX_SAMPLED_ROWS = 12;
const MAX_SCORED_LENGTH = 80;
const PROSE_TAG = /^(?:p|h[1-6]|span|b|i|em|strong|code|pre|td|th|option|font)$/;

/** Returns the rows of the page's main list, or undefined if it has none. */
export function findMainList(index: PageIndex): number[] | undefined {
  let best: { rows: number[]; score: number } | undefined;
  const scoredRows = new Set<number>();
  for (const model of listGroupModels(index)) {
    if (scoredRows.has(model)) continue;
    const rows = listPeers(index, model).filter((row) => index.getTextLength(row) > 0 && !isHeaderRow(index, row));
    for (const row of rows) scoredRows.add(row);
    const score = rows.length < 2 ? 0 : scoreList(index, rows);
    if (score > (best?.score ?? 0)) best = { rows, score };
  }
  return best && dropIrregularRows(index, best.rows);
}

/** Returns one element from each of the largest groups of siblings with the same tag and class. */
function listGroupModels(index: PageIndex): number[] {
  const { document } = index;
  const groups: { model: number; size: number }[] = [];
  for (let parent = 1; parent < document.nodeCount; parent++) {
    if (!index.getTag(parent) || index.getTextLength(parent) === 0) continue;
    const children = listChildElements(document, parent).filter(
      (child) => index.getTextLength(child) > 0 && !PROSE_TAG.test(index.getTag(child)),
    );
    if (children.length < 2) continue;
    for (const group of Map.groupBy(
      children,
      (child) => `${index.getTag(child)}.${index.getClasses(child)[0]}`,
    ).values()) {
      const size = group.reduce((sum, child) => sum + Math.sqrt(index.getTextLength(child)), 0);
      const model = group[group.length >> 1] as number;
      if (group.length > 1) groups.push({ model, size: size * (index.isPeripheral(model) ? 0.1 : 1) });
    }
  }
  return groups
    .sort((a, b) => b.size - a.size)
    .slice(0, MAX_GROUPS)
    .map(({ model }) => model);
}

/** A list scores for each column that most of its rows fill with different texts. */
function scoreList(index: PageIndex, rows: number[]): number {
  const sampledRows = sampleEvenly(rows, MAX_SAMPLED_ROWS);
  const columnScores: number[] = [];
  let hasLink = false;
  for (const column of listColumns(index, sampledRows)) {
    const cells = listFirstCells(column);
    if (cells.length < Math.max(2, 0.6 * sampledRows.length)) continue;
    hasLink ||= column.kind === 'link';
    const keys = column.kind === 'text' ? cells.map((cell) => readOwnKey(index, cell)) : [];
    if (column.kind === 'image') columnScores.push((3 * cells.length) / sampledRows.length);
    if (new Set(keys).size < 2) continue;
    const total = keys.reduce((sum, key) => sum + Math.sqrt(Math.min(key.length, MAX_SCORED_LENGTH)), 0);
    columnScores.push(total / sampledRows.length);
  }
  const rowScore = columnScores
    .sort((a, b) => b - a)
    .slice(0, 8)
    .reduce((sum, score) => sum + score, 0);
  const shapeFactor = columnScores.length > 1 ? 1 : hasLink ? 0.4 : 0.2;
  return rows.length ** 0.8 * rowScore * shapeFactor * (index.isPeripheral(rows[0] as number) ? 0.05 : 1);
}

/** Removes the rows that have none of the text columns of most rows, such as advertisements and subheadings. */
function dropIrregularRows(index: PageIndex, rows: number[]): number[] {
  const commonColumns = listColumns(index, rows).filter(
    ({ kind, cells }) => kind === 'text' && cells.size >= rows.length / 2,
  );
  const regularRows = rows.filter((_, rowIndex) => commonColumns.some(({ cells }) => cells.has(rowIndex)));
  return regularRows.length > 1 ? regularRows : rows;
}
