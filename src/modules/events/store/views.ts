/** A read-only subquery that other modules may join in their own statements, where a second query would cost too much. */
export const EVENTS_VIEW = '(SELECT seq, id, type, transfer_id, created_at FROM events)';
