import { ValidateInt } from '../../../platform/http';

export class ResumeDto {
  @ValidateInt({ example: 20_999_000, description: 'The first block to read again: at or below the fork.' })
  fromBlock!: number;
}
