/** How long the transport waits for an endpoint that misbehaves. One object, so that a test can shorten them. */
export const WAITS_MS = {
  /** After a throttle that names no wait. It doubles each time. */
  firstThrottle: 100,
  /** After a failure, an endpoint is tried late for this long. */
  avoid: 10_000,
  /** For a second opinion from an endpoint that fails or lags. After that the others go on without it. */
  grace: 3000,
  /** Between the tries within that grace. */
  retry: 250,
  pingAfter: 1000,
  pingTimeout: 2000,
  /** For one request of a second opinion. An endpoint may answer pings and hang on one method. */
  request: 4000,
  /** No second opinion is asked of an endpoint for this long after it hung, or failed. */
  skipHung: 30_000,
  skipFailed: 1000,
};
