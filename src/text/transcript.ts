// Timestamps in the transcripts that meeting and video tools export as Markdown or plain text.
import type { Mask } from "./mask.js";

const TIME = String.raw`(?:\*\*)?[[(]?(?<time>\d{1,3}(?::[0-5]\d){1,2})(?:[.,]\d{1,3}| [AP]M)?[\])]?:?(?:\*\*)?`;
const NAME = String.raw`(?:\*\*)?\[?(?<speaker>\p{Lu}[\p{L}.'’-]{0,30}(?:,? (?:[\p{Lu}\d][\p{L}\d.'’-]{0,30}|van|von|der?|da)){0,3})\]?:?(?:\*\*)?`;
const SEPARATOR = String.raw`[ \t]{1,8}(?:[-–—|·•] )?`;
const LINE_END = String.raw`(?=[ \t]*(?:\n|$))`;

/** Each layout matches the start of a line. `fill` replaces the match: blank lines start a turn, and MASK continues one. */
const LAYOUTS = [
  { pattern: `${NAME}${SEPARATOR}${TIME}:?${LINE_END}`, fill: "\n" },
  { pattern: `${TIME}${SEPARATOR}${NAME}${LINE_END}`, fill: "\n" },
  { pattern: String.raw`${NAME} (?=[[(])${TIME}:? +(?=\S)`, fill: "\n" },
  { pattern: String.raw`${TIME}${SEPARATOR}(?=${NAME}(?<=:\*{0,2}) )`, fill: "\n" },
  { pattern: String.raw`(?=\[|00:\d\d:)${TIME} +(?=[^\s(])`, fill: undefined },
  { pattern: String.raw`${TIME}[ \t]*\n`, fill: undefined },
].map(({ pattern, fill }) => ({ pattern: new RegExp(pattern, "uy"), fill }));

export const MAY_HAVE_TIMESTAMP = /\d:[0-5]\d/;
/** These stand beside a time of day, where a speaker's name would. */
const NOT_A_SPEAKER = /^(?:[AP]\.?M\b|UTC|[A-Z]{2,3}T$|[ECMP]T$|[A-Z][a-z]+day\b)/;
const LINE_WITH_TIME = /^.{0,130}?\d:[0-5]\d/gm;

type Timestamp = Mask & { time: string; speaker?: string };

const toSeconds = (time: string) => time.split(":").reduce((total, part) => total * 60 + Number(part), 0);

/** The timestamps of a transcript, with their speakers. Empty for an agenda or any other text with times of day. */
export function findTimestamps(text: string): Mask[] {
  const timestamps: Timestamp[] = [];
  for (const { index: start } of text.matchAll(LINE_WITH_TIME)) {
    for (const { pattern, fill } of LAYOUTS) {
      pattern.lastIndex = start;
      const groups = pattern.exec(text)?.groups;
      if (!groups || NOT_A_SPEAKER.test(groups.speaker ?? "")) continue;
      const { time = "", speaker } = groups;
      // A summary may cite the time, so it is evidence too.
      const otherText = speaker ? `${speaker} ${time}` : time;
      timestamps.push({ start, end: pattern.lastIndex, fill, time, speaker, otherText });
      break;
    }
  }
  return isTranscript(text, timestamps) ? timestamps : [];
}

function isTranscript(text: string, timestamps: Timestamp[]): boolean {
  const seconds = timestamps.map(({ time }) => toSeconds(time));
  const decreaseCount = seconds.filter((value, index) => value < (seconds[index - 1] ?? 0)).length;
  // A list of chapters has no speech between its timestamps.
  const emptyCount = timestamps.filter(
    ({ end }, index) => !text.slice(end, timestamps[index + 1]?.start).trim(),
  ).length;
  if (decreaseCount * 10 > timestamps.length || emptyCount * 2 >= timestamps.length) return false;
  if (/^00?:/.test(timestamps[0]!.time)) return true;
  // An agenda has round times.
  if (timestamps.length < 2 || seconds.every((value) => value % 5 === 0)) return false;
  const speakers = timestamps.flatMap(({ speaker }) => speaker ?? []);
  const hasRepeatedSpeaker = new Set(speakers).size < speakers.length;
  const hasFullNames = speakers.length > 1 && speakers.every((name) => name.includes(" "));
  return hasRepeatedSpeaker || hasFullNames || timestamps.every(({ time }) => /^\d:\d\d:/.test(time));
}
