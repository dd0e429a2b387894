import { isDeepStrictEqual } from 'node:util';
import { pacer } from '../../../gently.ts';
import { type Census, censusOf } from '../census.ts';
import type { StoredText } from '../corpus.ts';
import type { Needle } from '../matches.ts';
import type { Routine } from '../peoplecode-syntax.ts';
import { fingerprintOf } from '../redact.ts';
import { countBefore, idAt, positionOf, positionsIn } from '../sorted-ids.ts';
import type { CorpusReads, Survey } from './corpus-reads.ts';
import { holdersOfAll, routinesAt, type Run, type Segment, sizeOf } from './segment.ts';

/** The definitions in one segment of a build, and the most that a filter catches up with at once. */
export const SEGMENT_SIZE = 12_000;
/** More of a long needle would narrow the choice little, and each costs a pass over the words. */
const MAX_RUNS = 4;

/**
 * Chooses the definitions of one corpus whose text may hold a needle. Words are only ever added: those of a text that
 * has since changed cost a needless read, and never a wrong match, as every candidate is read from the database.
 */
export class WordFilter {
  bytes = 0;
  readonly #segments: Segment[] = [];
  /** The last that it caught up with. Each mark is as it was when that group was last compared with the segments. */
  #known: Required<Survey> = { census: censusOf([]), stamps: new Int32Array(), marks: new Int32Array() };
  /** The marks of the groups that were added since. */
  readonly #added = new Map<string, number>();

  /** As of the last `catchUp`. */
  get census(): Census {
    return this.#known.census;
  }

  /** `groupMarks` are the sums, read with the segment's own marks, for groups whose words are now all known. */
  add(segment: Segment, groupMarks: ReadonlyMap<string, number>): void {
    if (segment.marks.length > 0) this.#segments.push(segment);
    this.bytes += sizeOf(segment);
    for (const [id, mark] of groupMarks) this.#added.set(id, mark);
  }

  seesSavesIn({ stamps }: Survey): boolean {
    return !isDeepStrictEqual(stamps, this.#known.stamps);
  }

  /** Adds the words of whatever a survey shows to be new or changed. False, with nothing added, if that is too much. */
  async catchUp(reads: CorpusReads, { census, stamps, marks: surveyed }: Survey): Promise<boolean> {
    const known = this.#known;
    const positionBefore = positionsIn(known.census.ids);
    const suspects: string[] = [];
    const marks = stamps.map((stamp, at) => {
      const id = idAt(census.ids, at);
      const before = positionBefore(id);
      const mark = this.#added.get(id) ?? known.marks[before] ?? 0;
      if (surveyed ? surveyed[at] !== mark : known.stamps[before] !== stamp) suspects.push(id);
      return mark;
    });

    const { definitions, groups } = await reads.marks(suspects);
    const changed = [...definitions].filter(([id, mark]) => {
      const [segment, position = 0] = this.#latest(id) ?? [];
      return segment?.marks[position] !== mark;
    });
    if (changed.length > SEGMENT_SIZE) return false;
    this.add(await reads.segment(new Map(changed)), new Map());
    for (const [id, mark] of groups) marks[positionOf(census.ids, id)] = mark;
    this.#known = { census, stamps, marks };
    this.#added.clear();
    return true;
  }

  /** If this very text was found to hold no credential, a function that gives its routines. */
  recall({ id, stored }: StoredText): (() => Routine[]) | undefined {
    const [segment, position = 0] = this.#latest(id) ?? [];
    const fingerprint = segment?.fingerprints[position];
    if (!segment || !fingerprint || fingerprint !== fingerprintOf(stored)) return undefined;
    return () => routinesAt(segment, position, stored);
  }

  /** IDs in order, starting at `from`: all that may hold any of the needles. Undefined if one has no word to go by. */
  async candidates(needles: readonly Needle[], from: string): Promise<string[] | undefined> {
    const segments = this.#segments.filter((segment) => countBefore(segment.ids, from) < segment.marks.length);
    const ids = new Set<string>();
    const pace = pacer();
    for (const needle of needles) {
      const runs = runsOf(needle);
      if (runs.length === 0) return undefined;
      for (const segment of segments) {
        for (const id of holdersOfAll(segment, runs)) if (id >= from) ids.add(id);
        await pace();
      }
    }
    return [...ids].sort();
  }

  /** The last segment that has a definition, and where. */
  #latest(id: string): [Segment, number] | undefined {
    for (const segment of this.#segments.toReversed()) {
      const position = positionOf(segment.ids, id);
      if (position >= 0) return [segment, position];
    }
    return undefined;
  }
}

/** The longest first. A run is a whole word of the text unless it touches an end of the needle. */
function runsOf({ text, wholeWord }: Needle): Run[] {
  const isEdge = (neighbour: string | undefined): boolean => wholeWord || neighbour !== undefined;
  return [...text.matchAll(/\w+/g)]
    .map(({ 0: run, index }) => ({
      text: run.toUpperCase(),
      whole: isEdge(text[index - 1]) && isEdge(text[index + run.length]),
    }))
    .sort((left, right) => right.text.length - left.text.length)
    .slice(0, MAX_RUNS);
}
