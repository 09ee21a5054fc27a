// The package is pinned to 1.5, which ships no types, because 1.6 crashes Node 20.19 when it is loaded.
declare module 'fs-native-extensions' {
  export function tryLock(fd: number): boolean;
}
