import { describeShare } from './share';

describeShare(6);
