// Taps that waited while somebody else gave a seat to another player.

const has = (players, { name }) => players.some((player) => player.name === name);

/** Who has left since this tap was made, each with whoever sits there now. Empty unless that is plain. */
export function seatChanges({ game, seated }, { game: inHand, seats, waiting }) {
  if (game !== inHand || seated?.length !== seats.length) return [];
  const changes = seated.map((gone, seat) => ({ gone, come: seats[seat] })).filter(({ gone }) => !has(seats, gone));
  // Somebody in the queue may be back for a later game.
  return changes.some(({ gone, come }) => has(waiting, gone) || has(seated, come)) ? [] : changes;
}

export function reseated(tap, changes) {
  const { seated = [] } = tap;
  const own = changes.filter(({ gone, come }) => has(seated, gone) && !has(seated, come));
  if (!own.length) return tap;
  const now = (name) => own.find(({ gone }) => gone.name === name)?.come;
  const player = (each) => now(each.name) ?? each;
  const name = (each) => now(each)?.name ?? each;
  const names = (part) => new Map(seated.map((each) => [each[part], player(each)[part]]));
  return {
    ...tap,
    line: renamed(tap.line, names("written")),
    said: tap.said && renamed(tap.said, names("name")),
    seated: seated.map(player),
    seats: tap.seats?.map(player),
    places: tap.places?.map(name),
    chop: tap.chop?.map(name),
    leaves: name(tap.leaves),
  };
}

/** Whole names only, the longest first, and none inside a quoted reason. */
function renamed(text, names) {
  const known = [...names.keys()].sort((a, b) => b.length - a.length).map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`(^|\\s)(${known.join("|")}|"(?:[^"\\\\]|\\\\.)*"|“[^”]*”)(?=$|[\\s,.:])`, "g");
  return text.replace(pattern, (_, before, found) => before + (names.get(found) ?? found));
}
