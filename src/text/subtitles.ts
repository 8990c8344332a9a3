// WebVTT and SubRip files.
import { decodeHTMLStrict } from "entities/decode";
import { type DocumentBuilder, TOP_LEVEL } from "./builder.js";
import { Prose } from "./prose.js";

const TIMING = String.raw`\d+(?::\d\d?){1,2}[.,]\d{1,3} +--> +\d`;
const FILE_START = new RegExp(String.raw`^(?:WEBVTT(?:[ \t]*\n| .*\n[^]*?${TIMING}|$)|(?:\d+[ \t]*\n)?${TIMING})`);
const TIMING_LINE = new RegExp(`^${TIMING}`);
const METADATA_BLOCK = /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/;
const CUE_TOKEN =
  /<v(?:\.[\w.-]+)? ([^<>]+)>|<\/?(?:[cibuv]|ruby|rt|lang|font)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}|(&#?\w{1,30};)|([^<&{]+|.)/g;
/** A speaker's name as Zoom writes it, or the dash or chevrons that mark another speaker in captions. */
const TURN_PREFIX = /^(?:(\p{Lu}[\p{L}\d .,'’()/-]{0,50}): |- ?(?=\D)|(?:>>|&gt;&gt;) ?)/u;

export const isSubtitleFile = (source: string): boolean => FILE_START.test(source.trimStart());

interface CueLine {
  text: string;
  start: number;
}

/** The lines of speech: those that are not cue identifiers, timings or metadata. */
function* readCueLines(source: string): Generator<CueLine> {
  const lines = Array.from(source.matchAll(/[^\n]*\n?/g), ({ 0: text, index }) => ({
    text: text.trimEnd(),
    start: index,
  }));
  let isMetadata = false;
  for (const [index, line] of lines.entries()) {
    const startsBlock = !lines[index - 1]?.text;
    const isTiming = TIMING_LINE.test(line.text.trimStart());
    if (startsBlock || isTiming) isMetadata = METADATA_BLOCK.test(line.text.trimStart());
    const isIdentifier = (startsBlock || /^\d+$/.test(line.text)) && TIMING_LINE.test(lines[index + 1]?.text ?? "");
    if (line.text && !isMetadata && !isTiming && !isIdentifier) yield line;
  }
}

/** Adds a paragraph for each speaker's turn, so that a sentence can span cues. */
export function readSubtitles(source: string, builder: DocumentBuilder): void {
  let prose = new Prose();
  let currentSpeaker: string | undefined;
  let previousText = "";
  const startTurn = (speaker?: string) => {
    builder.addParagraph(prose, TOP_LEVEL);
    builder.addOtherText(speaker ?? "");
    [prose, currentSpeaker] = [new Prose(), speaker];
  };
  const hasWordTimings = /<\d[\d:.]+><c>/.test(source);
  for (const { text, start } of readCueLines(source)) {
    // Automatic captions scroll: each cue repeats the last line of the one before.
    if (hasWordTimings && text === previousText) continue;
    previousText = text.replace(/<[^<>]*>/g, "");
    const [prefix = "", name] = TURN_PREFIX.exec(text) ?? [];
    const isNewTurn = prefix !== "" && (!name || name !== currentSpeaker);
    if (isNewTurn) startTurn(name);
    const skipped = isNewTurn && name ? 0 : prefix.length;
    prose.addSpace();
    for (const { 1: voice, 2: entity, 3: literal, index } of text.slice(skipped).matchAll(CUE_TOKEN)) {
      const offset = start + skipped + index;
      if (voice && voice !== currentSpeaker) startTurn(voice);
      if (entity) prose.addDecoded(decodeHTMLStrict(entity), offset, offset + entity.length);
      if (literal) prose.addLiteral(literal, offset);
    }
  }
  builder.addParagraph(prose, TOP_LEVEL);
}
