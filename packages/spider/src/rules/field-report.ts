import { redactUrl } from '@spinneret/req';
import type { Spider } from '../api/spider.js';
import type { FieldObserver } from '../extract/fields/types.js';

const MAX_EXCERPT_LENGTH = 60;

/** Counts what went wrong in one rule's fields, and logs one warning for each field when the crawl finishes. */
export class FieldReport {
  readonly #spider: Spider;
  readonly #ruleName: string;
  /** By kind and field: the number of cases, and the message for the first. */
  readonly #problems = new Map<string, { count: number; describe(count: number): string }>();
  /** By field: the message for an attribute that no match has had, or null once one has. */
  readonly #attributeWarnings = new Map<string, string | null>();

  constructor(spider: Spider, ruleName: string) {
    this.#spider = spider;
    this.#ruleName = ruleName;
  }

  /** Returns the observer for the page at `url`. */
  createObserver(url: string): FieldObserver {
    return {
      onConversionFailure: (field, type, text) =>
        this.#addProblem('conversionFailures', field, () => {
          const excerpt = JSON.stringify(text.slice(0, MAX_EXCERPT_LENGTH));
          return (count) =>
            `${field}: ${count} value(s) did not convert to ${type}, such as ${excerpt} on ${redactUrl(url)}`;
        }),
      onMissingRequired: (field) =>
        this.#addProblem(
          'incompleteRows',
          field,
          () => (count) =>
            `${field}: ${count} row(s) were dropped because it is required and empty, such as on ${redactUrl(url)}`,
        ),
      onAttributeRead: (field, name, isKnown, element) => {
        if (isKnown) this.#attributeWarnings.set(field, null);
        else if (!this.#attributeWarnings.has(field)) {
          const names = element.getAttributeNames().map((other) => `@${other}`);
          const message = `${field}: no matched element has the attribute @${name}; the first has ${[...names, '@html', '@text'].join(', ')}`;
          this.#attributeWarnings.set(field, message);
        }
      },
    };
  }

  /** Logs the warnings of the run that has finished, and resets them. */
  logWarnings(): void {
    const messages = [
      ...this.#problems.values().map(({ count, describe }) => describe(count)),
      ...this.#attributeWarnings.values(),
    ];
    for (const message of messages) if (message) this.#spider.log.warn(`Rule "${this.#ruleName}": ${message}`);
    this.#problems.clear();
    this.#attributeWarnings.clear();
  }

  #addProblem(counter: string, field: string, createDescriber: () => (count: number) => string): void {
    this.#spider.count(`rules.${counter}`);
    this.#problems.getOrInsertComputed(`${counter} ${field}`, () => ({ count: 0, describe: createDescriber() }))
      .count++;
  }
}
