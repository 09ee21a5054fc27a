/** A read-only subquery that other modules may join in their own statements, where a second query would cost too much. */
export const DEPOSITS_VIEW = '(SELECT account_id, transfer_id FROM deposits)';
