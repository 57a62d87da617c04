import type {
  Changes,
  LeaseRequest,
  PermitRelease,
  PermitRequest,
  RateLimiter,
  RecordStore,
  TaskCommit,
  TaskQueue,
} from './store.js';

export interface RoundTripRequest {
  /** Replicated records and seeds. */
  changes: Changes | undefined;
  releases: PermitRelease[];
  commits: TaskCommit[];
  permitRequests: PermitRequest[];
  leaseRequest: LeaseRequest;
}

/** Issues the calls of one loop iteration together, so that they share one transaction or one Redis script call. */
export async function sendRoundTrip(
  records: RecordStore,
  scheduler: TaskQueue & RateLimiter,
  request: RoundTripRequest,
) {
  const { changes, releases, commits, permitRequests, leaseRequest } = request;
  // 1. Cookies are stored before the tasks that need them become visible to other workers.
  const applying = changes && records.applyChanges(changes);
  // 2. Permits are freed before they are requested.
  const releasing = releases.length > 0 && scheduler.releasePermits(releases);
  const committing = commits.length > 0 ? scheduler.commitTasks(commits) : [];
  // 3. Redirect hops and sub-requests get permits ahead of queued tasks.
  const acquiring = permitRequests.length > 0 ? scheduler.acquirePermits(permitRequests) : [];
  const leasing = scheduler.leaseTasks(leaseRequest);
  const [changeResult, commitResults, permitDelays, batch] = await Promise.all([
    applying,
    committing,
    acquiring,
    leasing,
    releasing,
  ]);
  return { changeResult, commitResults, permitDelays, batch };
}
