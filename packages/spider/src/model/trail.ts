/** The words of a page that change on every request. */
export interface Noise {
  /** It applies to the pages with this many text segments. */
  segmentCount: number;
  /** Each noisy segment, and how many words at its start and at its end are stable. */
  spans: [segmentIndex: number, prefixLength: number, suffixLength: number][];
}

/** The latest page of one URL shape in a sequence. The signatures are those of `SequencePage`. */
export interface ShapeTrail {
  shape: string;
  signature: string;
  looseSignature: string;
  datedSignature: string;
  layoutSignature: string;
  maxSize: number;
  maxSegmentCount: number;
  hasVaried: boolean;
  /** A page has lacked an end notice, so such a notice is not part of the site's template. */
  hasLackedEndNotice: boolean;
  /** The consecutive pages that had one layout but different text. Those with no sign of being empty count less. */
  similarCount: number;
  noiseProbeCount?: number;
  noise?: Noise;
}

/** The pager or calendar pages that led to a task. */
export interface SequenceTrail {
  /** How far, in days, the pages have brought nothing new. */
  distance: number;
  pages: ShapeTrail[];
  /**
   * What is known of the pages after a run of empty ones. `exhausted`: it is a calendar, or says that it is past its
   * end. `endless`: a distant page is empty too, and links further. `finite`: a distant page is not.
   */
  extent?: 'exhausted' | 'endless' | 'finite';
}

/** The pages of a JSON pager that led to a task. */
export interface JsonTrail {
  /** The latest body's size in bytes. */
  length: number;
  /** Set if the body before it had a similar size. */
  signature?: string;
  /** The consecutive pages with that signature, after the first. */
  repeatCount?: number;
}

/** The consecutive repeated pages that led to a task. */
export interface LoopTrail {
  repeatCount: number;
  /** The product of their numbers of links into the loop. */
  fanOut: number;
}

/** The trap guard's evidence. It is stored with the task, so it holds across workers and resumes. */
export interface Trail {
  sequence?: SequenceTrail;
  loop?: LoopTrail;
  json?: JsonTrail;
}
