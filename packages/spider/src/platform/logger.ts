import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { format } from 'node:util';
import { escapeControls } from './text.js';

const LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LEVELS)[number];

/** Takes a message, or fields and then a message, as pino does. */
export interface LogMethod {
  (message: string, ...values: unknown[]): void;
  (fields: object, message?: string): void;
}

export type Logger = Record<Exclude<LogLevel, 'silent'>, LogMethod>;

/** A level (for standard error), a file, both, or a logger shaped like pino's or like `console`. */
export type LogOption = LogLevel | (string & {}) | { level?: LogLevel; file?: string } | Logger;

export const isLogLevel = (value: unknown): value is LogLevel => LEVELS.some((level) => level === value);

/** The lines of an error's stack that are in the user's code. */
export function getUserFrames(error: Error): string[] {
  const frames = error.stack?.match(/^ {4}at .*/gm) ?? [];
  return frames.filter((frame) => !/node:internal|[\\/](spider|req)[\\/]dist[\\/]|dist[\\/](spider|req)/.test(frame));
}

function formatMessage(first: unknown, rest: unknown[]): string {
  if (typeof first === 'string' || typeof rest[0] !== 'string') return escapeControls(format(first, ...rest));
  // The message already describes the fields, except for the stack of a hook's error.
  const error = first instanceof Object && 'err' in first ? first.err : undefined;
  const frames = error instanceof Error ? getUserFrames(error) : [];
  return [rest[0], ...frames.slice(0, 3)].map(escapeControls).join('\n');
}

export function createLogger(option: LogOption = 'info'): Logger {
  if (typeof option === 'object' && 'info' in option) return option;
  const named = isLogLevel(option) ? { level: option } : { file: String(option) };
  const { level = 'info', file }: { level?: LogLevel; file?: string } = typeof option === 'object' ? option : named;
  if (file) mkdirSync(dirname(file), { recursive: true });
  const createMethod =
    (name: LogLevel) =>
    (first: unknown, ...rest: unknown[]) => {
      if (LEVELS.indexOf(name) < LEVELS.indexOf(level)) return;
      const time = file ? new Date().toISOString() : new Date().toTimeString().slice(0, 8);
      const line = `${time} ${name.padEnd(5)} ${formatMessage(first, rest)}\n`;
      if (file) appendFileSync(file, line, { mode: 0o600 });
      else process.stderr.write(line);
    };
  return {
    debug: createMethod('debug'),
    info: createMethod('info'),
    warn: createMethod('warn'),
    error: createMethod('error'),
  };
}

/** Whether debug lines are written, so that the engine need not format one for each page. */
export function isDebugEnabled(option: LogOption = 'info'): boolean {
  return option === 'debug' || (typeof option === 'object' && ('info' in option || option.level === 'debug'));
}
