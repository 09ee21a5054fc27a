import { ApiProperty } from '@nestjs/swagger';
import { EXAMPLE, ValidateInt } from '../../../platform/http';
import type { ActivityBucket } from '../transfer';

export class ActivityQuery {
  @ValidateInt({
    minimum: 1,
    maximum: 1440,
    required: false,
    example: 60,
    description: 'The length of a bucket.',
  })
  minutes = 60;
}

class ActivityBucketDto implements ActivityBucket {
  @ApiProperty({ example: EXAMPLE.time })
  start!: Date;

  @ApiProperty({ type: 'integer', example: 17 })
  transfers!: number;
}

export class ActivityDto {
  @ApiProperty({ type: [ActivityBucketDto] })
  buckets!: ActivityBucketDto[];
}
