import type { HealthIssue } from './health.js';

/** A `likelyProblem` is a problem unless any pass, and not only the current one, has refuted it. */
export type Severity = 'problem' | 'likelyProblem' | 'warning';

/** What a page shows about the suspected fault `key`: an issue, or without one, that there is no such fault. */
export interface IssueReport {
  key: string;
  issue?: HealthIssue & { severity: Severity };
}

/** Takes the health issues that pages find, such as a pager that never advances. Another page can refute one. */
export class IssueReporter {
  #saveReport: ((report: IssueReport) => Promise<unknown>) | undefined;
  readonly #writes = new Map<string, Promise<unknown>>();
  readonly #refutedKeys = new Set<string>();

  /** Starts a run whose reports `saveReport` stores, or without it, ends the run. */
  setWriter(saveReport?: (report: IssueReport) => Promise<unknown>): void {
    this.#saveReport = saveReport;
    this.#writes.clear();
    this.#refutedKeys.clear();
  }

  /** Whether a report about `key` can still change the health of this run. */
  isUndecided(key: string): boolean {
    return this.#saveReport !== undefined && !this.#refutedKeys.has(key);
  }

  /** Stores `report`, unless this run has stored one with its key and severity. */
  async addReport(report: IssueReport): Promise<void> {
    const saveReport = this.#saveReport;
    if (!saveReport) return;
    await this.#writes.getOrInsertComputed(getReportName(report), () => saveReport(report));
    if (!report.issue) this.#refutedKeys.add(report.key);
  }
}

export const getReportName = ({ key, issue }: IssueReport): string => `${issue?.severity ?? 'refuted'} ${key}`;

/** Returns, for each key, the most severe issue of `pass` among `reports` that no page has refuted. */
export function selectIssues(reports: (IssueReport & { pass: number })[], pass: number) {
  const issues = { problems: [] as HealthIssue[], warnings: [] as HealthIssue[] };
  for (const group of Map.groupBy(reports, ({ key }) => key).values()) {
    const refutation = group.find(({ issue }) => !issue);
    if (refutation?.pass === pass) continue;
    const severities: Severity[] = refutation ? ['problem'] : ['problem', 'likelyProblem', 'warning'];
    const current = group.flatMap((report) => (report.pass === pass && report.issue) || []);
    const [worst] = severities.flatMap((severity) => current.filter((issue) => issue.severity === severity));
    if (!worst) continue;
    const { severity, ...issue } = worst;
    issues[severity === 'warning' ? 'warnings' : 'problems'].push(issue);
  }
  return issues;
}
