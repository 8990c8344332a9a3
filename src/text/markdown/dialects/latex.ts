import { createFencePattern, defineBlock, defineToken, type Dialect } from "../extension.js";

/** After text on its first line, math has no blank line. MyST may put a label after it. */
const DOLLAR_MATH =
  /\$\$(?!.*\$\$(?! *\([\w:-]+\)[ \t]*$).*\S)(?:[ \t]*\n[^]*?|(?:(?!\n[ \t]*\n)[^])*?)\$\$(?: *\([\w:-]+\))?/my;
const BRACKET_MATH = createFencePattern(/\\\[[ \t]*\n/, /\\\]/);

const ARGUMENT = String.raw`\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,500}\}`;
const ARGUMENTS = String.raw`\*?(?:${ARGUMENT}|\[[^[\]\n]{0,100}\]){0,5}`;
const TEXT_COMMAND = String.raw`text(?:bf|it|tt|sc|sf|rm|color\{\w+\})?|emph|underline|hl|mbox|centerline|url|href\{[^{}\s]+\}|(?:eq|auto|page|[cC])?ref`;

/** The body stops at the next environment of the same name. */
const createEnvironmentPattern = (names: string) =>
  new RegExp(String.raw`\\begin\{((?:${names})\*?)\}(?:(?!\\begin\{\1\})[^])*?\\end\{\1\}`, "y");
const TABLE = createEnvironmentPattern("table|sidewaystable|tabular[xy]?|longtable");
const CODE = createEnvironmentPattern("[vV]erbatim|lstlisting|minted|algorithm(?:ic)?");
const MATH_OR_FIGURE = createEnvironmentPattern(
  "(?:sub)?equations?|(?:fl)?align(?:at|ed)?|gather(?:ed)?|multline|eqnarray|(?:display|d)?math|split|cases|array|[pbBvV]?matrix|CD|" +
    "(?:wrap|sideways)?figure|(?:tikz)?picture|tikzcd|circuitikz|comment|thebibliography",
);
/** The body of any other environment is prose. */
const DELIMITER = new RegExp(String.raw`\\(?:begin|end)(?=\{)${ARGUMENTS}|\\(?:item|noindent)\b`, "y");
/** A line of nothing but commands. */
const COMMANDS = new RegExp(
  String.raw`(?:\\(?!(?:${TEXT_COMMAND})\{)(?:[a-z][a-zA-Z]{2,30}|Large|LARGE|Huge)${ARGUMENTS}[ \t]{0,8}){1,10}$(?<![.!?]\}\s*)`,
  "my",
);

/** Math, and the raw LaTeX that Pandoc, R Markdown and Quarto pass through. */
export const latex: Dialect = {
  createBlockParsers: (source) => [
    defineBlock(source, "Hidden", DOLLAR_MATH),
    defineBlock(source, "Hidden", BRACKET_MATH),
    defineBlock(source, "TextTable", TABLE),
    defineBlock(source, "CodeBlock", CODE),
    defineBlock(source, "Hidden", MATH_OR_FIGURE),
    defineBlock(source, "Hidden", DELIMITER),
    defineBlock(source, "Metadata", COMMANDS, { interruptsParagraph: false }),
  ],
  inlineParsers: [
    defineToken("Math", "$", /\$\$[^$]+\$\$|\$(?![\s$])[^$\n]*(?<![\s\\])\$(?![\w$])/y),
    defineToken("Shown", "\\", new RegExp(String.raw`\\(?:${TEXT_COMMAND})\{([^{}]+)\}`, "dy")),
    defineToken(
      "Omitted",
      "\\",
      new RegExp(
        String.raw`\\(?:(?:cite[pt]?|label|index|footnote|[hv]space|end)(?=[{[*])${ARGUMENTS}|(?:newpage|clearpage|pagebreak|newline|linebreak|hfill|vfill|(?:big|med|small)skip)\b)`,
        "y",
      ),
    ),
  ],
};
