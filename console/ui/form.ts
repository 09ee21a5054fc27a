/** What was entered in a dialog. An empty field gives undefined, which JSON leaves out. */
export class Form {
  private readonly data: FormData;

  constructor(form: HTMLFormElement) {
    this.data = new FormData(form);
  }

  /** As it was typed, for passwords and memos. */
  exact(name: string): string | undefined {
    return this.list(name).find((value) => value !== '');
  }

  /** Without the spaces and invisible characters that pasting brings along. */
  text(name: string): string | undefined {
    const text = this.exact(name)?.replace(/^[\s\p{Cf}]+|[\s\p{Cf}]+$/gu, '');
    return text === '' ? undefined : text;
  }

  number(name: string): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : Number(text);
  }

  list(name: string): string[] {
    return this.data.getAll(name) as string[];
  }

  isTicked(name: string): boolean {
    return this.data.has(name);
  }
}
