import { Counter, Gauge, Histogram, type HistogramConfiguration, register } from 'prom-client';

// The registry belongs to the process and refuses a name twice, so a second app in one process shares the first's metrics.

export function gauge<Label extends string = never>(
  name: string,
  help: string,
  labelNames: Label[] = [],
): Gauge<Label> {
  return (
    (register.getSingleMetric(name) as Gauge<Label> | undefined) ?? new Gauge({ name, help, labelNames })
  );
}

export function counter<Label extends string>(
  name: string,
  help: string,
  labelNames: Label[],
): Counter<Label> {
  return (
    (register.getSingleMetric(name) as Counter<Label> | undefined) ?? new Counter({ name, help, labelNames })
  );
}

export function histogram<Label extends string>(options: HistogramConfiguration<Label>): Histogram<Label> {
  return (register.getSingleMetric(options.name) as Histogram<Label> | undefined) ?? new Histogram(options);
}
