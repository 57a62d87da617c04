/** The number of requests that each contender has in flight. */
export const CONNECTIONS = 32;
