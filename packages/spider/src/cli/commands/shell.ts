import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { type REPLServer, start } from 'node:repl';
import { PassThrough } from 'node:stream';
import { inspect } from 'node:util';
import { type HttpResponse, redactUrl, type Selection } from '@spinneret/req';
import type { RequestFlags } from '../flags/definitions.js';
import { parseUrlArgument } from '../flags/input.js';
import { createCliClient } from '../flags/requests.js';
import { printOutput } from '../process/print.js';

const isSelection = (value: unknown): value is Selection => Object(value).cheerio === '[cheerio object]';

/** A selection is shown as its markup, not as the tree behind it. */
function formatResult(value: unknown): string {
  const displayValue = isSelection(value)
    ? Array.from(value, (_, index) => String(value.eq(index)).slice(0, 200))
    : value;
  if (displayValue instanceof Object && 'stack' in displayValue) return String(displayValue);
  return inspect(displayValue, { colors: process.stdout.isTTY && process.stdout.hasColors() });
}

export async function runShellCommand(target: string, flags: RequestFlags): Promise<void> {
  const client = createCliClient(flags);
  const formatStatusLine = (resp: HttpResponse) => `${resp.status} ${redactUrl(resp.url)}`;
  let resp = await client.get(parseUrlArgument(target)).do();
  await printOutput(
    `${formatStatusLine(resp)}\nTry $('h1').text(), resp.links(), await go('/other') or req.post(…). Ctrl-D leaves.\n`,
  );

  const pipedInput = process.stdin.isTTY ? undefined : new PassThrough();
  const streams = {
    input: pipedInput ?? process.stdin,
    output: process.stdout,
    terminal: pipedInput ? false : undefined,
  };
  const repl = start({ ...streams, prompt: pipedInput ? '' : '> ', writer: formatResult, useGlobal: true });
  const updateContext = () => Object.assign(repl.context, { resp, $: resp.html(), req: client, go });
  async function go(href: string): Promise<string> {
    resp = await client.get(resp.resolveUrl(href)).do();
    updateContext();
    return formatStatusLine(resp);
  }
  updateContext();
  await Promise.all([once(repl, 'exit'), pipedInput && pipeLinesToRepl(repl, pipedInput)]);
  await client.close();
}

/** Sends the REPL a piped line only when it prompts. Otherwise it would not wait for an `await`. */
async function pipeLinesToRepl(repl: REPLServer, input: PassThrough): Promise<void> {
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() === '.exit') break;
    await new Promise((resolve) => {
      repl.displayPrompt = resolve;
      input.write(`${line}\n`);
    });
  }
  input.end();
}
