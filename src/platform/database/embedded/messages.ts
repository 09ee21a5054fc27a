/** What the embedded database's process tells its parent, once. */
export type StartReport = { socketDirectory: string } | { failure: string };
