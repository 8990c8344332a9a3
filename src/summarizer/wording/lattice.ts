/** A place in the making of a line. Each path from the first place to one with no edges spells one allowed line. */
export interface Place {
  /** The first edge keeps closest to the source, so following first edges gives a draft. */
  edges: Edge[];
  /** Whether the way here leaves out only what the sentence itself sets aside: a bracket, a reason, an afterthought. */
  trims?: boolean;
  /** The source's own course, where a shorter line is wanted. It is for when no edge makes a likely sentence. */
  lastResort?: Edge;
}

export interface Edge {
  /** A word with its leading space, a mark, or nothing. */
  piece: string;
  to: Place;
}

export const finish = (): Place => ({ edges: [] });

/** A place from which these pieces lead to `to`. */
export const spell = (pieces: readonly string[], to: Place): Place =>
  pieces.reduceRight<Place>((next, piece) => ({ edges: [{ piece, to: next }] }), to);

/** A place from which any of these may be followed. */
export const either = (places: readonly Place[]): Place => ({ edges: places.map((to) => ({ piece: "", to })) });

/** The pieces that can come next. */
export const choices = ({ edges }: Place): Edge[] => edges.flatMap((edge) => (edge.piece ? [edge] : choices(edge.to)));

/** The pieces that can come next as a last resort. */
export const lastResorts = ({ edges, lastResort }: Place): Edge[] => [
  ...(lastResort ? choices({ edges: [lastResort] }) : []),
  ...edges.flatMap(({ piece, to }) => (piece ? [] : lastResorts(to))),
];

/** The line that keeps closest to the source. */
export const draftOf = ({ edges: [first] }: Place): string => (first ? first.piece + draftOf(first.to) : "");

/** The lines that leave the draft no later than its last turning of a given kind, if it has one. */
export function offDraft({ edges: [first, ...others] }: Place, counts: (turning: Place) => boolean): Place | undefined {
  const to = first && offDraft(first.to, counts);
  if (to) return { edges: [{ piece: first.piece, to }, ...others] };
  const turnings = others.filter((edge) => counts(edge.to));
  const edges = [...turnings, ...others.filter((edge) => !counts(edge.to))];
  return turnings.length ? { edges, lastResort: first } : undefined;
}

/** The number of words in the shortest line. */
export function fewestWords(place: Place, known = new Map<Place, number>()): number {
  let fewest = known.get(place);
  if (fewest === undefined) {
    const lengths = place.edges.map(({ piece, to }) => Number(piece.startsWith(" ")) + fewestWords(to, known));
    known.set(place, (fewest = lengths.length ? Math.min(...lengths) : 0));
  }
  return fewest;
}
