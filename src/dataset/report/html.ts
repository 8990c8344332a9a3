import { escapeUTF8 } from "entities";

/** Text that is already HTML. */
export class Markup {
  constructor(readonly text: string) {}
}

type Value = string | number | Markup | readonly Value[];

/** A template in which every value stays text, unless it is `Markup`. */
export function markup(strings: TemplateStringsArray, ...values: Value[]): Markup {
  return new Markup(String.raw({ raw: strings }, ...values.map(render)));
}

function render(value: Value): string {
  if (value instanceof Markup) return value.text;
  return typeof value === "object" ? value.map(render).join("") : escapeUTF8(String(value));
}
