// class-transformer ships this module's types under another path. Nest's mapped types import it the same way.
declare module 'class-transformer/cjs/storage' {
  export { defaultMetadataStorage } from 'class-transformer/types/storage';
}
