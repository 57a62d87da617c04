// How each wide case's time grows with its input.

/** For ten times the input. Linear work stays near 10, and garbage collection adds a little. */
const MOST_GROWTH = 15;
/** Whole processes vary by about this much, so a smaller difference says nothing. */
const NOISE_MS = 50;

function entry(name, unit, way, usual, large, startMs) {
  if (!usual || !large) return [];
  const problem = usual.problem ?? large.problem;
  if (problem) return { name, way, verdict: `**${problem}**` };
  const [usualMs, largeMs] = [usual, large].map(({ warmMs, cpu }) => warmMs ?? cpu * 1000);
  const work = (ms) => (startMs ? Math.max(ms - startMs, NOISE_MS) : ms);
  const growth = work(largeMs) / work(usualMs);
  const verdict = growth > MOST_GROWTH ? '**grows faster than its input**' : '';
  const microsEach = (1000 * work(largeMs)) / large.units;
  return {
    name,
    unit,
    way,
    units: usual.units,
    startMs,
    usualMs,
    largeMs,
    microsEach,
    rssMb: large.rssMb,
    growth,
    verdict,
  };
}

export function growths(rows) {
  return rows.flatMap(({ title, unit, contenders: c }) =>
    [
      entry(title, unit, 'library', c.library, c['library-10x']),
      entry(title, unit, 'command', c.command, c['command-10x'], c['command-start']?.cpu * 1000),
    ].flat(),
  );
}
