/** The channel over which the processes of `--workers` send their report data to the first of them. */
export type WorkerLink =
  | { role: 'worker'; sendReportData(data: object): Promise<unknown> }
  | {
      role: 'leader';
      /** The latest data of each other worker. */
      reportData: ReadonlyMap<unknown, object>;
      /** Stops the other workers, and resolves when they have exited. */
      stopWorkers(): Promise<unknown>;
      /** Stops the other workers, and adds their stats to `ownStats`. */
      sumStats(ownStats: object): Promise<object>;
    };

/** A registered symbol, because a script and the command may load different copies of this package. */
const KEY = Symbol.for('spinneret.workerLink');

export const getWorkerLink = (spider: object): WorkerLink | undefined => Reflect.get(spider, KEY);

export function setWorkerLink(spider: object, link: WorkerLink): void {
  Reflect.defineProperty(spider, KEY, { value: link, configurable: true });
}

/** Returns the stats of all the processes of `--workers`, or undefined in those that are not the first. */
export async function collectWorkerStats<Stats extends object>(
  spider: object,
  ownStats: Stats,
): Promise<Stats | undefined> {
  const link = getWorkerLink(spider);
  if (link?.role === 'worker') return undefined;
  return link ? ((await link.sumStats(ownStats)) as Stats) : ownStats;
}
