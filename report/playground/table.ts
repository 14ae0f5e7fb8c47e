// The program's rows, as a table for people.
import { element } from "./dom";
import type { Row } from "./result";

const MAX_ROWS = 150;

export type Format = (value: number) => string;

export const plain: Format = (value) => String(Number(value.toPrecision(7)));
export const percent: Format = (value) => signed(2)(100 * value) + "%";

export function signed(decimals: number): Format {
  return (value) => {
    const digits = Math.abs(value).toFixed(decimals);
    const sign = value < 0 ? "−" : "+";
    return Number(digits) === 0 ? digits : sign + digits;
  };
}

/** Enough for five digits of a length of this size. */
export function decimalsFor(length: number): number {
  return Math.min(12, Math.max(0, 4 - Math.floor(Math.log10(length))));
}

/** A column with no format holds words. One that is empty throughout is left out. */
export function tableOf(
  label: string,
  rows: Row[],
  all: [key: string, heading: string, format?: Format][],
): HTMLElement {
  const columns = all.filter(([key]) => rows.some((row) => row[key] !== null && row[key] !== undefined));
  const name = columns[0]?.[0] ?? "";
  const repeatsName = (i: number): boolean => i > 0 && rows[i]?.[name] === rows[i - 1]?.[name];
  const cell = (row: Row, [key, , format]: (typeof all)[number]): HTMLElement => {
    const value = row[key] ?? "–";
    return element(
      "td",
      { className: format ? "number" : key },
      typeof value === "number" ? (format ?? plain)(value) : value,
    );
  };
  return element(
    "div",
    { className: "table", tabIndex: 0, role: "group", ariaLabel: label },
    element(
      "table",
      {},
      rows.length > MAX_ROWS &&
        element("caption", {}, `The first ${MAX_ROWS} of ${rows.length} rows. The CSV has them all.`),
      element(
        "thead",
        {},
        element(
          "tr",
          {},
          ...columns.map(([, heading, format]) =>
            element("th", { scope: "col", className: format ? "number" : "" }, heading),
          ),
        ),
      ),
      element(
        "tbody",
        {},
        ...rows
          .slice(0, MAX_ROWS)
          .map((row, i) =>
            element(
              "tr",
              { className: repeatsName(i) ? "same-name" : "" },
              ...columns.map((column) => cell(row, column)),
            ),
          ),
      ),
    ),
  );
}
