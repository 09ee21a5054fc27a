import { describeShare } from './share';

describeShare(4);
