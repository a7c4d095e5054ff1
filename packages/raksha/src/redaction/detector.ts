/** One kind of text that must not be kept or shown. */
export interface Detector {
  rule: string;
  /** Completes "The text holds …". */
  description: string;
  /** Global. If it has a group named `value`, that group ends the match, and only it is replaced. */
  pattern: RegExp;
  /** A second look, which turns away look-alikes. */
  accept?(value: string, match: RegExpExecArray): boolean;
}

export interface DetectorSet {
  threatType: 'secret' | 'personal_data';
  /** Matches every text that any of the detectors would, and little else. It is all that clean text costs. */
  hint: RegExp;
  detectors: readonly Detector[];
}
