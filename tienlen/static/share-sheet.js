// Passing something on to another app. Over plain HTTP a browser has no share sheet and no `clipboard`.

/** Closing the sheet is no fault, and nor is a second tap while it is open. */
export const share = (what, otherwise) => navigator.share(what).catch(({ name }) => ["AbortError", "InvalidStateError"].includes(name) || otherwise());

/** Says whether the field's text was copied. Left selected, it can still be copied by hand. */
export async function copy(field) {
  field.select();
  // iOS selects nothing in a read-only field without this.
  field.setSelectionRange(0, field.value.length);
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(field.value).then(
    () => true,
    () => false,
  );
}
