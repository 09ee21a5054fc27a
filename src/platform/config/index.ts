export { ConfigModule } from './config.module';
export { Config, type RetryPolicy } from './config';
export { unknownVariables, type Variables } from './environment';
export { parseConfig } from './parse-config';
export { StartupError } from './startup-error';
export { describeIssues, flag, integer, positiveDuration, splitAtCommas } from './values';
