// Averages and tables, for every report.

/** @param {number[]} values */
export const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** @param {number[]} values */
export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/**
 * Prints the head of a Markdown table, and gives a function that prints a row. A number gets three digits, and a cell
 * that is undefined stays empty.
 * @param {string[]} titles
 * @returns {(...cells: (string | number | undefined)[]) => void}
 */
export function startTable(titles) {
  const widths = titles.map((title, column) => Math.max(title.length, column === 0 ? 26 : 6));
  const show = (cell) => (typeof cell !== 'number' ? cell ?? '' : cell >= 100 ? cell.toFixed(0) : cell.toFixed(cell >= 10 ? 1 : 2));
  const row = (...cells) => console.log(`| ${widths.map((width, column) => show(cells[column]).padEnd(width)).join(' | ')} |`);
  console.log();
  row(...titles);
  row(...titles.map(() => '---'));
  return row;
}
