import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Network, Window } from "../src/model/network.js";
import { Summarizer } from "../src/summarizer/summarizer.js";
import { parseDocument } from "../src/text/parse.js";
import { type Kind, MARKDOWN, NEWS, proseOf, samplesOf } from "./documents.js";
import { inScratchFolder, mean, ms, percent, printTable, ratio, timeCommand, timed } from "./measure.js";
import { type Peer, startPeer } from "./peer.js";
import type { Settings } from "./settings.js";

type Measure =
  | "beams"
  | "greedy"
  | "peerWords"
  | "whole"
  | "first"
  | "words"
  | "forced"
  | "edited"
  | "cold"
  | "tokens"
  | "calls"
  | "rows";
type Run = Record<Measure, number>;

const countWords = (text: string) => text.split(/\s+/).length;

/** Whole summaries beside CTranslate2's, taking turns on each document so that both meet the same load. */
export async function benchSummaries(settings: Settings): Promise<void> {
  const summarizer = new Summarizer({ device: "cpu", threads: settings.threads });
  const work = watch(await summarizer.network());
  const peer = startPeer(settings);
  const columns: Run[][] = [];
  try {
    for (const kind of [NEWS, MARKDOWN]) {
      const runs: Run[] = [];
      for (const { document } of await samplesOf(settings.data, kind, settings.documents + 1)) {
        const theirs = await runPeer(peer, proseOf(document, kind.format));
        runs.push({
          ...theirs,
          ...(await runOurs(summarizer, work, document, kind)),
          cold: await runCold(document, kind),
        });
      }
      // The first document warms both up.
      columns.push(runs.slice(1));
    }
  } finally {
    peer.stop();
    await summarizer.dispose();
  }
  report(columns, settings);
}

/** Notes what the network is asked to do. */
function watch(network: Network) {
  const work = { windows: [] as Window[], rows: [] as number[] };
  const read = network.read.bind(network);
  network.read = async (window) => {
    work.windows.push(window);
    const reading = await read(window);
    return {
      decode(call) {
        work.rows.push(call.rows.length);
        return reading.decode(call);
      },
    };
  };
  return work;
}

async function runPeer(peer: Peer, prose: string) {
  const [beams, greedy] = [await peer.summarize(prose, 4), await peer.summarize(prose, 1)];
  return { beams: beams.ms, greedy: greedy.ms, peerWords: countWords(beams.prediction) };
}

/** Each time includes parsing, where the text is new. A measure that does not apply to the document is NaN. */
async function runOurs(
  summarizer: Summarizer,
  work: ReturnType<typeof watch>,
  text: string,
  { format, profile }: Kind,
) {
  Object.assign(work, { windows: [], rows: [] });
  const start = performance.now();
  const lineTimes: number[] = [];
  const document = parseDocument(text, format);
  const onLine = () => lineTimes.push(performance.now() - start);
  const { sentences: lines } = await summarizer.summarize(document, { profile, onLine });
  const whole = performance.now() - start;
  const counts = {
    words: countWords(lines.map((line) => line.text).join(" ")),
    tokens: work.windows.flatMap((window) => window.tokens).length,
    calls: work.rows.length,
    rows: mean(work.rows),
  };
  const read = new Set(work.windows.flatMap((window) => window.places.map(([number]) => number)));

  // The middle line is forced into the other style, as the editor's code actions do it.
  const at = lines.length >> 1;
  const { style, evidence } = lines[at]!;
  const source = evidence[0]!.number;
  const step =
    style === "rewrite" ? { style: "generate" as const, fuse: [source] } : { style: "rewrite" as const, source };
  const forced = await timed(() =>
    summarizer.writeLine(document, { profile, before: lines.slice(0, at), after: lines.slice(at + 1), step }),
  );

  const unread = document.sentences.findLast(({ number }) => !read.has(number));
  const again = (end: number) =>
    summarizer.summarize(parseDocument(`${text.slice(0, end)} too${text.slice(end)}`, format), { profile });
  const edited = unread ? await timed(() => again(unread.end - 1)) : NaN;
  return { whole, first: lineTimes[0] ?? NaN, forced, edited, ...counts };
}

const runCold = (text: string, { format, profile }: Kind) =>
  inScratchFolder((folder) => {
    const file = join(folder, format === "text" ? "document.txt" : "document.md");
    writeFileSync(file, text);
    return timeCommand(file, "--profile", profile);
  });

function report(columns: Run[][], { documents, threads }: Settings): void {
  const row = (
    name: string,
    target: string,
    cell: (of: (measure: Measure) => number) => string,
    needs: Measure = "whole",
  ) => [
    name,
    target,
    ...columns.map((runs) => {
      const applicable = runs.filter((run) => !Number.isNaN(run[needs]));
      return applicable.length > 0
        ? cell((measure) => mean(applicable.map((run) => run[measure])))
        : "no such document";
    }),
  ];
  const share = (name: string, target: string, measure: Measure) =>
    row(name, target, (of) => `${ms(of(measure))}, ${percent(of(measure) / of("whole"))}`, measure);
  printTable(
    `Summaries: means of ${documents} documents, ${threads} threads`,
    ["what", "target", NEWS.name, MARKDOWN.name],
    [
      row("CTranslate2 int8, four beams", "", (of) => ms(of("beams"))),
      row("CTranslate2 int8, greedy", "", (of) => ms(of("greedy"))),
      row("a whole summary", "", (of) => ms(of("whole"))),
      row("speed against four beams", "5×", (of) => ratio(of("beams") / of("whole"))),
      row("speed against greedy", "3×", (of) => ratio(of("greedy") / of("whole"))),
      share("first line", "50%", "first"),
      share("forcing one line", "33%", "forced"),
      share("again, after an edit outside the window", "33%", "edited"),
      row(
        "cold, from the shell, against warm four beams",
        "under 100%",
        (of) => `${ms(of("cold"))}, ${percent(of("cold") / of("beams"))}`,
      ),
      row("words: GEMINI, BART", "", (of) => `${of("words").toFixed(0)}, ${of("peerWords").toFixed(0)}`),
      row(
        "tokens read, decoder calls, rows a call",
        "",
        (of) => [of("tokens"), of("calls"), of("rows")].map(Math.round).join(", "),
        "rows",
      ),
    ],
  );
}
