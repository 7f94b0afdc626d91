// Opens and saves files, which never leave the browser.

const MOST_BYTES = 16 << 20;
const SVG = "image/svg+xml";
/** A saved picture has the page's address in this attribute. */
const QUESTION = "data-gridwork";

export function checkSize(file: File): void {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is past the page's limit of 16 MiB`);
}

/** UTF-8, or UTF-16 with a byte order mark, as on the command line. */
export function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    checkSize(file);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsText(file);
  });
}

export function save(name: string, text: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves a picture with the `address` of its question, so that it can be opened again. */
export function savePicture(name: string, svg: string, address: string): void {
  const picture = new DOMParser().parseFromString(svg, SVG);
  picture.documentElement.setAttribute(QUESTION, address);
  save(name, new XMLSerializer().serializeToString(picture));
}

export const isPicture = (file: File): boolean => /\.svg$/i.test(file.name);

/** Goes to the question of a picture that was saved here. */
export async function openPicture(file: File): Promise<void> {
  const picture = new DOMParser().parseFromString(await readText(file), SVG);
  const address = picture.documentElement.getAttribute(QUESTION);
  if (!address) throw new Error(`${file.name} was not saved by this page, so it holds no question`);
  location.hash = address;
}
