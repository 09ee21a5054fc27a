/**
 * Empties a list, or a receipt's list of logs, that has been decoded and is of no more use.
 * A promise that has waited long keeps its value until V8's next full collection, and each minor one copies all that
 * it reaches. For logs, that took a fifth of a dense rescan's processor time.
 */
export function releaseLogs(answer: unknown): void {
  const list = Array.isArray(answer) ? answer : (answer as { logs?: unknown } | null | undefined)?.logs;
  if (Array.isArray(list)) list.length = 0;
}
