// Command lines for a POSIX shell.

/** `text` as one word, whatever it holds. */
export function quoted(text: string): string {
  return /^[\w.,:+/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A flag for each of the `fields` that is not blank: `rowLabels` gives `--row-labels`. */
export function flags(fields: Record<string, string | boolean>): string[] {
  return Object.entries(fields).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (typeof value === "boolean") return value ? [flag] : [];
    if (value.trim() === "") return [];
    return [value.startsWith("-") ? `${flag}=${quoted(value)}` : `${flag} ${quoted(value)}`];
  });
}
