// Saves the file that the server has just made.
export default function ({ data, key }) {
  const saved = (window.gamecalcSaved ??= new Set());
  if (saved.has(key)) return;
  saved.add(key);
  const bytes = Uint8Array.from(atob(data.contents), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: data.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
