// The ways in which a request fails.

/** Quinta said no, and the message says why. */
export class Refusal extends Error {}

/** The back end has forgotten a desk. */
export class Gone extends Refusal {}

/** The back end did not answer, or is too busy. The same request may succeed later. */
export class Outage extends Error {}

/**
 * @param {number} status HTTP's.
 * @param {string} cause
 */
export function failure(status, cause) {
  return new (status >= 500 ? Outage : status === 410 ? Gone : Refusal)(cause);
}
