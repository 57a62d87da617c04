// The headline rows as one SVG: a panel of bars for each, in responses per CPU second.
import { figure } from './tables.mjs';

const PANELS = ['fields/web', 'fields/sqlite', 'fields/small', 'client/json'];
const OURS = { css: 'Spinneret', req: 'Spinneret req' };
const VARIANTS = ['xpath', 'rules', 'command', 'disk', 'warc'];
const PEERS = { crawlee: 'Crawlee', scrapy: 'Scrapy', undici: 'undici.request' };
const [WIDTH, LEFT, LONGEST, LINE] = [720, 170, 470, 22];

export function chart({ rows }) {
  const parts = [];
  let y = 4;
  for (const { title, contenders } of PANELS.flatMap((id) => rows[id] ?? [])) {
    const bars = Object.entries(contenders)
      .filter(([name, result]) => !result.problem && !VARIANTS.includes(name))
      .map(([name, { work, cpu }]) => ({ name, rate: work.pages / cpu }))
      .sort((a, b) => b.rate - a.rate);
    y += LINE + 6;
    parts.push(`<text x="16" y="${y}"><tspan font-weight="600">${title}</tspan>: responses per CPU second</text>`);
    y += 4;
    for (const { name, rate } of bars) {
      const length = Math.max(1, Math.round((LONGEST * rate) / bars[0].rate));
      y += LINE;
      parts.push(
        `<text x="${LEFT - 8}" y="${y}" text-anchor="end">${OURS[name] ?? PEERS[name] ?? name}</text>`,
        `<rect x="${LEFT}" y="${y - 12}" width="${length}" height="15" fill="${OURS[name] ? '#0969da' : '#afb8c1'}"/>`,
        `<text x="${LEFT + length + 6}" y="${y}">${figure(rate)}</text>`,
      );
    }
    y += 8;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${y + 10}" width="${WIDTH}" role="img"
font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">
<title>Responses per CPU second, Spinneret and its peers. Longer is faster.</title>
<rect width="100%" height="100%" fill="#fff"/>
${parts.join('\n')}
</svg>
`;
}
