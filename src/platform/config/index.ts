export { ConfigModule } from './config.module';
export { Config, type RetryPolicy } from './config';
export { unknownVariables, type Variables } from './environment';
export { parseConfig } from './parse-config';
export { StartupError } from './startup-error';
export { describeIssues, flag, integer, listIssues, positiveDuration, splitAtCommas } from './values';
