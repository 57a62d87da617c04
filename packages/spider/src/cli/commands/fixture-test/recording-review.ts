import type { Expectations } from '../../../model/health/health.js';
import { measureFields } from '../../../model/health/measure-fields.js';
import { formatCount } from '../../../platform/text.js';
import type { Fixture } from './fixtures.js';

/** A sample is small, so a field may be empty in all of it. That is a problem if it is less likely than this. */
const MAX_CHANCE = 0.1;

const hasOutput = ({ items, tasks }: Fixture) => items.length + tasks.length > 0;
const listItems = (fixtures: Fixture[]) => fixtures.flatMap(({ items }) => items);

/**
 * Finds signs that the site or the spider was broken while `fixtures` were recorded.
 * @param previousFixtures The fixtures that they would replace.
 */
export function reviewRecording(
  fixtures: Fixture[],
  previousFixtures: Fixture[],
  { fillRate = {} }: Expectations = {},
) {
  const problems: string[] = [];
  const warnings: string[] = [];
  const [items, previousItems] = [listItems(fixtures), listItems(previousFixtures)];
  const itemCount = items.length;
  if (!fixtures.some(hasOutput)) problems.push(`No item and no task came from ${formatCount(fixtures.length, 'page')}`);
  else if (itemCount === 0 && previousItems.length > 0)
    problems.push(`The recording has no items; the previous one had ${previousItems.length}`);
  else {
    const productiveUrls = new Set(previousFixtures.filter(hasOutput).map(({ request }) => request.url));
    for (const { request } of fixtures.filter(hasOutput)) productiveUrls.delete(request.url);
    for (const { request } of fixtures)
      if (productiveUrls.delete(request.url)) problems.push(`${request.url} had items or tasks, and now has none`);
  }
  if (itemCount === 0) return { problems, warnings };

  const [fields, previousFields] = [measureFields(items), measureFields(previousItems)];
  const names = new Set([...Object.keys(fields), ...Object.keys(fillRate)]);
  const isUnlikely = (rate = 0) => (1 - rate) ** itemCount < MAX_CHANCE;
  for (const name of names) {
    if (fields[name]?.fillRate) continue;
    const message = `${name}: empty in every recorded item`;
    if (isUnlikely(fillRate[name])) problems.push(`${message}, but \`expect.fillRate\` is ${fillRate[name]}`);
    else if (isUnlikely(previousFields[name]?.fillRate))
      problems.push(`${message}, but filled in the previous recording`);
    else warnings.push(message);
  }
  return { problems, warnings };
}
