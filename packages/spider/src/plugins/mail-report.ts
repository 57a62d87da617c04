import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { checks, getErrorMessage, type OptionSchema } from '@spinneret/req';
import type { Plugin } from '../api/spider.js';
import { createUsageError } from '../model/errors.js';
import { type Stats, summarise } from '../model/stats.js';
import { validateOptions } from '../model/validation.js';
import { importOptionalPeer } from '../platform/optional-peer.js';
import { collectWorkerStats } from '../platform/worker-link.js';

export interface MailReportOptions {
  /** An `smtp://` or `smtps://` URL, or nodemailer's transport options. */
  smtp: string | object;
  from: string;
  to: string | string[];
  cc?: string | string[];
  bcc?: string | string[];
  /** Default: the spider's name and the main totals. */
  subject?: string | ((stats: Stats) => string);
  /** Paths, such as the crawl's output files, or attachments with their content. */
  attachments?: readonly (string | { filename: string; content: string | Buffer })[];
  /** Whether to send a report of this run. Default: always. */
  when?: (stats: Stats) => boolean;
}

const TOP_ENTRIES = 20;
const ADDRESSES = checks.anyOf(checks.name, checks.list);
const SCHEMA: OptionSchema<MailReportOptions> = {
  smtp: checks.required(checks.anyOf(checks.name, checks.object)),
  from: checks.required(checks.name),
  to: checks.required(ADDRESSES),
  cc: ADDRESSES,
  bcc: ADDRESSES,
  subject: checks.anyOf(checks.string, checks.function),
  attachments: checks.list,
  when: checks.function,
};

/**
 * Mails a summary when the crawl ends. Needs the package nodemailer.
 * @example spider.use(withMailReport({ smtp: 'smtp://localhost', from: 'bot@example.org', to: 'me@example.org' }));
 */
export function withMailReport(options: MailReportOptions): Plugin {
  validateOptions('withMailReport', options, SCHEMA);
  const { smtp, from, to, cc, bcc, subject, attachments = [], when } = options;
  return {
    name: 'mailReport',
    setup(spider) {
      let isInstalled = true;
      // A missing package should show before the crawl, and only once.
      spider.onStart(async () => {
        isInstalled = false;
        await loadNodemailer();
        isInstalled = true;
      });
      spider.onFinish(async (ownStats) => {
        const stats = await collectWorkerStats(spider, ownStats);
        if (!stats || !isInstalled || (when && !when(stats))) return;
        const headline = `${spider.name}: ${summarise(stats)}`;
        const missingFiles = attachments.filter((file) => typeof file === 'string' && !existsSync(file));
        const existingFiles = attachments.filter((file) => !missingFiles.includes(file));
        let transport: { close(): void } | undefined;
        try {
          const mailer = (await loadNodemailer()).createTransport(smtp);
          transport = mailer;
          await mailer.sendMail({
            from,
            to,
            cc,
            bcc,
            subject: typeof subject === 'function' ? subject(stats) : (subject ?? headline),
            text: [
              formatReport(stats),
              ...missingFiles.map((path) => `Not attached, as it does not exist: ${path}`),
            ].join('\n'),
            attachments: existingFiles.map((file) =>
              typeof file === 'string' ? { filename: basename(file), path: file } : file,
            ),
          });
        } catch (error) {
          spider.count('mailReport.failed');
          spider.log.error(`The report was not mailed: ${getErrorMessage(error)}`);
        } finally {
          // A pool's idle connection would keep the process alive.
          transport?.close();
        }
      });
    },
  };
}

function loadNodemailer() {
  return importOptionalPeer('nodemailer', import('nodemailer'), (installCommand, options) =>
    createUsageError(`withMailReport needs nodemailer: ${installCommand}`, options),
  );
}

function formatReport(stats: Stats): string {
  const { reason, pages, items, failed, skipped, retried, pending, durationMs } = stats;
  const totals = { Result: reason, Pages: pages, Items: items, Failed: failed, Skipped: skipped, Retried: retried };
  const lines = Object.entries<unknown>({ ...totals, Pending: pending, Seconds: durationMs / 1000 });
  for (const { message } of stats.health.problems) lines.push(['Problem', message]);
  for (const { message } of stats.health.warnings) lines.push(['Warning', message]);
  const { byStatus, byErrorCode, bySkipReason, byHost, counters } = stats;
  const tables = { Statuses: byStatus, Errors: byErrorCode, Skips: bySkipReason, Hosts: byHost, Counters: counters };
  for (const [title, table] of Object.entries(tables)) {
    const topEntries = Object.entries<number>(table)
      .sort((a, b) => b[1] - a[1])
      .slice(0, TOP_ENTRIES);
    if (topEntries.length > 0) lines.push([title, topEntries.map(([name, count]) => `${name} (${count})`).join(', ')]);
  }
  return lines.map(([name, value]) => `${name}: ${value}\n`).join('');
}
