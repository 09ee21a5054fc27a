import { createContext, type VNode } from 'preact';
import { useContext, useId, useState } from 'preact/hooks';
import { FIRST_DAY, LAST_DAY, TIME_ZONE } from '../days';

/** By the names of their fields. */
export const FieldFaults = createContext<Record<string, string | undefined>>({});

interface ControlProps {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby': string | undefined;
}

interface LabelledProps {
  title: string;
  fault?: string;
  children: (control: ControlProps) => VNode;
}

/** A control with its label, and under it what is wrong with its value. */
export function Labelled({ title, fault, children }: LabelledProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{title}</label>
      {children({ id, 'aria-invalid': fault !== undefined, 'aria-describedby': fault && `${id}-fault` })}
      <Fault id={`${id}-fault`} text={fault} />
    </div>
  );
}

function Fault({ id, text }: { id?: string; text: string | undefined }): VNode | null {
  if (text === undefined) return null;
  return (
    <small id={id} class="fault" role="alert">
      {text}
    </small>
  );
}

interface FieldProps {
  /** The API's name for it, so that the service's refusal is shown at it. */
  name: string;
  title: string;
  value?: string | number | null;
  /** What leaving it empty means. A field without this must be filled in. */
  ifEmpty?: string;
}

const INPUTS = {
  text: { autocapitalize: 'none', spellcheck: false, autocomplete: 'off' },
  number: { type: 'number', min: 0, step: 1 },
  password: { type: 'password', autocomplete: 'new-password' },
  day: { type: 'date', min: FIRST_DAY, max: LAST_DAY },
  time: { type: 'datetime-local', min: `${FIRST_DAY}T00:00`, max: `${LAST_DAY}T00:00` },
} as const;

export function Field({
  kind = 'text',
  name,
  title,
  value,
  ifEmpty,
}: FieldProps & { kind?: keyof typeof INPUTS }): VNode {
  const isDated = kind === 'day' || kind === 'time';
  return (
    <Labelled title={isDated ? `${title} (${TIME_ZONE})` : title} fault={useContext(FieldFaults)[name]}>
      {(control) => (
        <input
          {...control}
          {...INPUTS[kind]}
          name={name}
          defaultValue={String(value ?? '')}
          required={ifEmpty === undefined}
          placeholder={ifEmpty}
        />
      )}
    </Labelled>
  );
}

interface SelectProps extends Omit<FieldProps, 'ifEmpty'> {
  values: readonly string[];
  show?: (value: string) => string;
  onChoose?: (value: string) => void;
}

/** Nothing is chosen for the user, unless there is only one choice. */
export function SelectField({ name, title, values, value, show = String, onChoose }: SelectProps): VNode {
  const [chosen, choose] = useState(value ?? (values.length === 1 ? values[0] : ''));
  return (
    <Labelled title={title} fault={useContext(FieldFaults)[name]}>
      {(control) => (
        <select
          {...control}
          name={name}
          required
          value={chosen}
          onChange={({ currentTarget }) => {
            choose(currentTarget.value);
            onChoose?.(currentTarget.value);
          }}
        >
          <option value="">Choose…</option>
          {values.map((each) => (
            <option key={each} value={each}>
              {show(each)}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

interface TickProps {
  name: string;
  title: string;
  value?: string;
  isTicked?: boolean;
  required?: boolean;
}

export function Tick({ title, isTicked, ...input }: TickProps): VNode {
  return (
    <label class="tick">
      <input type="checkbox" defaultChecked={isTicked} {...input} />
      {title}
    </label>
  );
}

interface TicksProps {
  name: string;
  title: string;
  values: readonly string[];
  ticked?: readonly string[] | null;
}

export function Ticks({ name, title, values, ticked }: TicksProps): VNode {
  return (
    <fieldset class="field">
      <legend>{title}</legend>
      <div class="ticks">
        {values.map((value) => (
          <Tick key={value} name={name} value={value} title={value} isTicked={ticked?.includes(value)} />
        ))}
      </div>
      <Fault text={useContext(FieldFaults)[name]} />
    </fieldset>
  );
}
