import { type Command, InvalidArgumentError, Option } from 'commander';

function parseNumberFlag(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (text.trim() === '' || Number.isNaN(value)) throw new InvalidArgumentError('Expected a number.');
  return value;
}

function parseRate(text: string): number {
  const rate = parseNumberFlag(text);
  if (rate < 0 || rate > 1) throw new InvalidArgumentError('Expected a rate from 0 to 1, or a percentage such as 95%.');
  return rate;
}

function collectFillRate(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, field, rate] = /^(.+)=([^=]+)$/.exec(text) ?? [];
  if (!field || !rate) throw new InvalidArgumentError('Expected a field and a rate, such as price=0.95.');
  return { ...earlier, [field]: parseRate(rate) };
}

export function addHealthFlags(command: Command): Command {
  const when = new Option('--webhook-when <condition>', 'when to post (default: always)');
  return command
    .optionsGroup('Health (a problem gives exit code 4):')
    .option('--min-items <n>', 'expect at least this many items', parseNumberFlag)
    .option('--fill-rate <field=rate>', 'expect a value in this share of the items (repeatable)', collectFillRate)
    .option('--max-failure-rate <rate>', 'expect at most this share of the pages to fail', parseRate)
    .option('--accept-changes', 'publish this pass and make it the baseline, whatever its problems')
    .option('--webhook <url>', 'post the summary there, as JSON that Slack accepts')
    .addOption(when.choices(['always', 'problem', 'change']));
}
