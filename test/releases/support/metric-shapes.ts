export type MetricShapes = Record<string, { type: string; labels: string[] }>;

/** Node's own metrics. Which of their series exist depends on the moment, so their labels are left out. */
export const RUNTIME_METRIC = /^(process|nodejs)_/;

/** Each metric's type and label names, from Prometheus's text format. */
export function metricShapes(text: string): MetricShapes {
  const shapes: MetricShapes = {};
  for (const section of text.split(/^# TYPE /m).slice(1)) {
    const [name = '', type = ''] = section.split(/\s/, 2);
    const labels = [...section.matchAll(/[{,](\w+)="/g)].map((match) => match[1]!);
    shapes[name] = { type, labels: RUNTIME_METRIC.test(name) ? [] : [...new Set(labels)].sort() };
  }
  return shapes;
}
