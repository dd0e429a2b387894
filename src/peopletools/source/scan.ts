import { GatewayError } from '../../errors.ts';
import { pacer } from '../../gently.ts';
import { compareText, sortedNames } from '../definitions/rows.ts';
import type { Reader } from '../sql/reader.ts';
import { chunksOf } from '../chunks.ts';
import { type Census, censusOf, type Counted, groupsFrom, tally } from './census.ts';
import { type Corpus, slicesOf, type StoredText, type Text } from './corpus.ts';
import type { WordFilter } from './filter/word-filter.ts';
import { createWordFilters } from './filter/word-filters.ts';
import type { Needle } from './matches.ts';
import { mask } from './redact.ts';

/** Definitions that the database looks through in one statement. Running out of time loses no more work than that. */
const SLICE = 1000;
const READ_AT_ONCE = 64;
/** So few are read without asking which hold the text: how long that took could tell of a redacted credential. */
const FEW = 50;
/** With more texts than this to look for, reading everything once is quicker than a LIKE for each. */
const MAX_LIKES = 4;

interface Scope {
  /** Texts that hold none of these may be skipped. */
  needles: readonly Needle[];
  /** How the names start, in upper case. */
  prefix?: string;
  /** The ID to start at. */
  from?: string;
  /** Told about what share is done, at places that do not depend on what was redacted. */
  onProgress?(share: number): void;
}

export interface Coverage {
  total: number;
  /** The definitions before `next` whose source was searched, by this scan or by those that it carries on. */
  searched: number;
  withoutSource: number;
  /** Where to carry on, if the scan did not finish. It never depends on what was redacted. */
  next?: string;
  timedOut: boolean;
}

/** Texts to read, and the ID before which nothing is left once they are read. */
interface Step {
  ids: string[];
  next: string | undefined;
  /** Of the whole scan, what is done by `next`. */
  share: number;
}

/**
 * Gives `visit` the current text of every definition that may hold a needle, in ID order, until it returns false or
 * the reader's time is up. Undefined if that was before the definitions were even counted.
 */
export async function scanTexts(
  reader: Reader,
  corpus: Corpus,
  scope: Scope,
  visit: (text: Text) => boolean,
): Promise<Coverage | undefined> {
  let census: Census | undefined;
  let next = scope.from ?? '';
  try {
    const filter = await reader.shared(createWordFilters).current(corpus, reader);
    const plan = await planScan(reader, corpus, filter, scope);
    census = plan.census;
    const pace = pacer();
    for await (const step of plan.steps) {
      const texts = await corpus.read(reader, step.ids);
      for (const text of texts.sort((left, right) => compareText(left.id, right.id))) {
        if (!visit(maskedText(text, corpus, filter))) return coverageOf(census, text.id, false);
        await pace();
      }
      if (step.next !== undefined && step.next > next) {
        next = step.next;
        scope.onProgress?.(step.share);
      }
    }
    return coverageOf(census, undefined, false);
  } catch (error) {
    if (!(error instanceof GatewayError) || error.code !== 'TIMEOUT') throw error;
    return census && coverageOf(census, next, true);
  } finally {
    // After a timeout too: a database too slow to count its programs in one call needs the filter most.
    reader.shared(createWordFilters).prepare(corpus);
  }
}

/** The time that this takes tells only whether a text has a redaction, which its readers can see. */
function maskedText(text: StoredText, corpus: Corpus, filter: WordFilter | undefined): Text {
  const { id, variant, stored } = text;
  const recalled = filter?.recall(text);
  if (recalled) return { id, variant, masked: stored, routines: recalled };
  const masked = mask(stored);
  return { id, variant, masked, routines: () => corpus.routinesIn?.(masked) ?? [] };
}

async function planScan(
  reader: Reader,
  corpus: Corpus,
  filter: WordFilter | undefined,
  { needles, prefix = '', from = '' }: Scope,
): Promise<{ census: Census; steps: Iterable<Step> | AsyncIterable<Step> }> {
  const [owner = '', ...deeper] = prefix.split(/[.:]/);
  const all = filter?.census ?? censusOf((await corpus.groups(reader, owner)).sort((a, b) => compareText(a.id, b.id)));
  const starts = deeper.length > 0 ? [`${owner}\t`, prefix] : [prefix];
  const isUnder = ({ id }: Counted): boolean => starts.some((start) => id.toUpperCase().startsWith(start));
  const census = prefix ? censusOf([...groupsFrom(all, '')].filter(isUnder)) : all;
  const isNamed = (id: string): boolean => !prefix || corpus.nameOf(id).toUpperCase().startsWith(prefix);

  if (deeper.length > 0 || tally(census).total <= FEW) {
    const singles = (await singlesOf(reader, corpus, [...groupsFrom(census, '')])).filter(({ id }) => isNamed(id));
    return { census: censusOf(singles), steps: inSteps(singles.map(({ id }) => id).filter((id) => id >= from)) };
  }
  const candidates = await filter?.candidates(needles, from);
  if (candidates) return { census, steps: inSteps(candidates.filter(isNamed)) };
  return { census, steps: askDatabase(reader, corpus, slicesOf(groupsFrom(census, from), SLICE), needles, from) };
}

/** Each definition of the groups as a group of its own, in ID order. */
async function singlesOf(reader: Reader, corpus: Corpus, groups: readonly Counted[]): Promise<Counted[]> {
  const entries = await corpus.entries(
    reader,
    groups.map(({ id }) => id),
  );
  const stored = new Set(entries.filter(({ hasSource }) => hasSource).map(({ id }) => id));
  return sortedNames(entries.map(({ id }) => id)).map((id) => ({
    id,
    count: 1,
    withoutSource: stored.has(id) ? 0 : 1,
  }));
}

function inSteps(ids: readonly string[]): Step[] {
  const chunks = chunksOf(ids, READ_AT_ONCE);
  return chunks.map((chunk, index) => ({
    ids: chunk,
    next: chunks[index + 1]?.[0],
    share: (index + 1) / chunks.length,
  }));
}

async function* askDatabase(
  reader: Reader,
  corpus: Corpus,
  slices: readonly string[][],
  needles: readonly Needle[],
  from: string,
): AsyncGenerator<Step> {
  const anchors = anchorsOf(needles);
  const mayHold = anchors && corpus.mayHold?.bind(corpus);
  for (const [index, slice] of slices.entries()) {
    const found = mayHold
      ? (await Promise.all(anchors.map((anchor) => mayHold(reader, slice, anchor)))).flat()
      : (await corpus.entries(reader, slice)).map(({ id }) => id);
    // The database matched text that is not yet redacted, so its choice must not show in where a scan stops.
    for (const { ids, next } of inSteps(sortedNames(found).filter((id) => id >= from))) {
      yield { ids, next: mayHold ? undefined : next, share: index / slices.length };
    }
    yield { ids: [], next: slices[index + 1]?.[0], share: (index + 1) / slices.length };
  }
}

/** Pieces of the needles that every platform puts in upper case alike, of which each match holds at least one. */
function anchorsOf(needles: readonly Needle[]): string[] | undefined {
  if (needles.length > 2 * MAX_LIKES) return undefined;
  const longestPiece = ({ text }: Needle): string =>
    text.split(/[^ -~]/).reduce((best, piece) => (piece.trim().length > best.length ? piece.trim() : best), '');
  const pieces = [...new Set(needles.map((needle) => longestPiece(needle).toUpperCase()))];
  const anchors = pieces.filter((piece) => !pieces.some((other) => other !== piece && piece.includes(other)));
  return anchors.length <= MAX_LIKES && !anchors.includes('') ? anchors : undefined;
}

function coverageOf(census: Census, next: string | undefined, timedOut: boolean): Coverage {
  return { ...tally(census, next), next, timedOut };
}

/** A reader with most of the time that is left, so that what a scan found can still be answered. */
export function scanningReader(reader: Reader): Reader {
  const now = performance.now();
  return reader.until(now + 0.7 * (reader.context.deadline - now));
}

/** Says in the answer what a scan could not look at. */
export function noteGaps(reader: Reader, { noun }: Corpus, coverage: Coverage | undefined): void {
  if (!coverage) reader.notCovered.add(`The text of ${noun}: time ran out before it was searched.`);
  else if (coverage.timedOut) {
    reader.notCovered.add(`The text of some ${noun}: time ran out after ${coverage.searched} of ${coverage.total}.`);
  }
  if (coverage?.withoutSource) {
    reader.notCovered.add(`${coverage.withoutSource} of ${coverage.total} ${noun}: no stored source to search.`);
  }
}
