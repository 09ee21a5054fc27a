import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type DayRange, LAST_DAY, TIME_ZONE } from '../days';
import { label } from '../format';
import { changeQuery, href, type Route } from '../route';
import { Labelled } from './fields';
import { Empty } from './states';

interface FilterProps {
  title: string;
  name: string;
  query: Route['query'];
}

interface ChoiceProps extends FilterProps {
  values: readonly string[];
  show?: (value: string) => string;
  /** What choosing none of the values means. */
  otherwise?: string;
}

export function ChoiceFilter({
  title,
  name,
  query,
  values,
  show = label,
  otherwise = 'All',
}: ChoiceProps): VNode {
  const chosen = query[name] ?? '';
  // A link may name a value that is not on offer, and the filter must still show it.
  const offered = chosen === '' || values.includes(chosen) ? values : [...values, chosen];
  return (
    <Labelled title={title}>
      {(control) => (
        <select
          {...control}
          value={chosen}
          onChange={(event) => changeQuery({ [name]: event.currentTarget.value })}
        >
          <option value="">{otherwise}</option>
          {offered.map((value) => (
            <option key={value} value={value}>
              {show(value)}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

/** Gives an input the URL's value, except while the user types: the URL is then behind the input. */
function useValueFromUrl(value: string | undefined): { current: HTMLInputElement | null } {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value ?? '';
  }, [value]);
  return input;
}

export function TextFilter({ title, name, query, fault }: FilterProps & { fault?: string }): VNode {
  const input = useValueFromUrl(query[name]);
  return (
    <Labelled title={title} fault={fault}>
      {(control) => (
        <input
          {...control}
          ref={input}
          autocapitalize="none"
          spellcheck={false}
          onChange={(event) => changeQuery({ [name]: event.currentTarget.value.trim() })}
        />
      )}
    </Labelled>
  );
}

export function DayFilter({ title, name, query, fault }: FilterProps & { fault: string | undefined }): VNode {
  const input = useValueFromUrl(query[name]);
  // For 31 February a date input gives the same value as when it is empty, and may fire no input event.
  const update = ({ currentTarget: { value, validity } }: { currentTarget: HTMLInputElement }): void => {
    const day = validity.badInput ? 'incomplete' : value;
    if (day !== (query[name] ?? '')) changeQuery({ [name]: day });
  };
  // A link's wrong day leaves the input empty, and tabbing through it must not drop the bound.
  const onKeyUp = (event: KeyboardEvent & { currentTarget: HTMLInputElement }): void => {
    if (event.key !== 'Tab' && event.key !== 'Shift') update(event);
  };
  return (
    <Labelled title={title} fault={fault}>
      {(control) => (
        <input {...control} ref={input} type="date" max={LAST_DAY} onInput={update} onKeyUp={onKeyUp} />
      )}
    </Labelled>
  );
}

export function DayRangeFilter({ query, faults }: Pick<Route, 'query'> & Pick<DayRange, 'faults'>): VNode {
  return (
    <>
      <DayFilter title="First day" name="from" query={query} fault={faults.from} />
      <DayFilter title="Last day" name="to" query={query} fault={faults.to} />
      <ZoneOfDays />
    </>
  );
}

export function ZoneOfDays(): VNode {
  return <p class="muted">Days are in {TIME_ZONE}</p>;
}

export function ClearFilters({ section, query }: Pick<Route, 'section' | 'query'>): VNode | null {
  if (Object.keys(query).length === 0) return null;
  return (
    <p>
      <a href={href(section)}>Clear filters</a>
    </p>
  );
}

export function WrongFilter(): VNode {
  return <Empty>Correct the marked filter to see the list.</Empty>;
}
