import { DefaultNamingStrategy } from 'typeorm';

/** Entities have camelCase properties, and tables have snake_case columns. */
export class SnakeCaseNamingStrategy extends DefaultNamingStrategy {
  override columnName(propertyName: string): string {
    return propertyName.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}
