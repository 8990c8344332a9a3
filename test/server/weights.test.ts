import fc from "fast-check";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { HEAT_LEVELS } from "../../src/server/names.js";
import { heatScale } from "../../src/server/weights.js";
import { parseDocument } from "../../src/text/parse.js";
import { FERRY, TINY_TP_EABS, type Client, type File } from "./client.js";
import { connect, eventually } from "./fixtures.js";

const SENTENCES = parseDocument(FERRY, "markdown").sentences.map(({ text }) => text);
const settings = { model: TINY_TP_EABS, sentences: 2 };

const shaded = (client: Client, file: File) =>
  client.views.get(file.uri)?.heat.map(({ range }) => file.document.getText(range));

test("weights follow edits, leave an edited sentence, and come back with the file", async () => {
  const client = await connect({ settings });
  const file = client.open(`\uFEFF${FERRY.replaceAll("\n", "\r\n")}`, "notes.md");
  await file.run("summarize");
  await file.run("shorter");
  expect(shaded(client, file)).toEqual(SENTENCES);
  const hover = () => file.hover(file.rangeOf("weekdays").start);
  const card = /^Sentence weight \*\*[01]\.\d\d\*\* · rank \d+/.exec((await hover())!)![0];

  file.replace("# Ferry", "😀 More text.\r\n\r\n# Ferry");
  file.replace("Deploys will", "Deploys may");
  expect((await hover()) ?? "").not.toContain("Sentence weight");
  expect(shaded(client, file)).toEqual(SENTENCES.filter((text) => !text.startsWith("Deploys")));
  file.replace("Deploys may", "Deploys will");
  await eventually(async () => expect(await hover()).toContain(card));

  file.close();
  const again = client.open(`A new opening.\n\n${FERRY}`, "notes.md");
  await eventually(() => expect(shaded(client, again)).toEqual(SENTENCES));
  await again.run("clear");
  expect(shaded(client, again)).toEqual([]);
});

test("a plain client gets weights as hints, until they are turned off", async () => {
  const client = await connect({ plain: true, settings });
  const file = client.open();
  await file.run("summarize");
  const places = async () =>
    (await file.hints()).filter(({ label }) => /^[01]\.\d\d$/.test(String(label))).map(({ position }) => position);
  expect(await places()).toEqual(SENTENCES.map((text) => file.rangeOf(text).start));
  await client.configure({ heatMap: false });
  await eventually(async () => expect(await places()).toEqual([]));
  expect((await file.hover(file.rangeOf("weekdays").start)) ?? "").not.toContain("Sentence weight");
});

test("a long document keeps only its heaviest weights", async () => {
  const client = await connect({ settings });
  const file = client.open(FERRY + "\nThe ferry is late.\n".repeat(2100));
  await file.run("summarize");
  expect(shaded(client, file)).toHaveLength(2000);
});

test("a heavier sentence never has a lighter shade, and the whole scale is used", () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1 }), (values) => {
      const levels = values.toSorted((a, b) => a - b).map(heatScale(values.map((weight) => ({ weight }))));
      expect(levels).toEqual(levels.toSorted());
      expect([levels[0], levels.at(-1)]).toEqual([0, Math.max(...values) > Math.min(...values) ? HEAT_LEVELS : 0]);
    }),
    { seed: 8 },
  );
});

const channels = (hex: string) => hex.match(/\w\w/g)!.map((pair) => parseInt(pair, 16) / 255);

/** As WCAG 2 defines it. */
function luminance(color: number[]): number {
  const [red, green, blue] = color.map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

// The text and background of VS Code's default themes.
test.each([
  ["dark", "#cccccc", "#1f1f1f", 4.5],
  ["light", "#3b3b3b", "#ffffff", 4.5],
  ["highContrast", "#ffffff", "#000000", 7],
  ["highContrastLight", "#292929", "#ffffff", 7],
] as const)("text on each %s shade keeps its contrast", (theme, text, background, least) => {
  const shades = manifest.contributes.colors.filter(({ id }) => id.includes(".heat"));
  expect(shades).toHaveLength(HEAT_LEVELS);
  for (const { defaults } of shades) {
    const shade = channels(defaults[theme]);
    const mixed = channels(background).map((under, index) => under + (shade[index] - under) * shade[3]);
    const [darker, lighter] = [luminance(channels(text)), luminance(mixed)].sort((a, b) => a - b);
    expect((lighter + 0.05) / (darker + 0.05)).toBeGreaterThanOrEqual(least);
  }
});
