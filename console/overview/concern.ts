/** Something that a person should look at. */
export interface Concern {
  tone: 'bad' | 'warn';
  title: string;
  detail: string | null;
  /** Where it can be seen, and dealt with. */
  link: string;
}
