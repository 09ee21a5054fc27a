import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { label } from '../format';
import { changeQuery, type Route } from '../route';

interface FilterProps {
  title: string;
  name: string;
  query: Route['query'];
}

interface ChoiceProps extends FilterProps {
  values: readonly string[];
  show?: (value: string) => string;
}

export function ChoiceFilter({ title, name, query, values, show = label }: ChoiceProps): VNode {
  const id = useId();
  const chosen = query[name] ?? '';
  // A link may name a value that is not on offer, and the filter must still show it.
  const offered = chosen === '' || values.includes(chosen) ? values : [...values, chosen];
  return (
    <div class="field">
      <label for={id}>{title}</label>
      <select id={id} value={chosen} onChange={(event) => changeQuery({ [name]: event.currentTarget.value })}>
        <option value="">All</option>
        {offered.map((value) => (
          <option key={value} value={value}>
            {show(value)}
          </option>
        ))}
      </select>
    </div>
  );
}

export function DayFilter({ title, name, query }: FilterProps): VNode {
  return (
    <label class="field">
      {title}
      <input
        type="date"
        max="9999-12-31"
        value={query[name] ?? ''}
        onChange={(event) => changeQuery({ [name]: event.currentTarget.value })}
      />
    </label>
  );
}
