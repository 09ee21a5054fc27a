/** The paths of an answer's fields with their types, such as `log[].address: string`. */
export function shapeOf(value: any, path = ''): string[] {
  if (Array.isArray(value)) return [...new Set(value.flatMap((each) => shapeOf(each, `${path}[]`)))];
  if (typeof value !== 'object' || value === null)
    return [`${path}: ${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([key, each]) => shapeOf(each, path ? `${path}.${key}` : key));
}

/** What a stand-in's answers have, and no recorded one does. */
export function inventedIn(ours: unknown[], recorded: unknown[]): string[] {
  const real = new Set(shapeOf(recorded));
  return shapeOf(ours).filter((field) => !real.has(field));
}
