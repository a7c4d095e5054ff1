export interface HealthRecordedDetails {
  /** The overall score, 0 to 1. */
  overall: number | null;
  moduleScores: Record<string, number | null>;
}

export interface RuntimeEvents {
  health_recorded: HealthRecordedDetails;
}
