// The table after the waiting taps, as far as that can be told with no rules.

import { fill } from "../phrases.js";
import { endsGame, isUndo, standing } from "./queue.js";

const NEED_PLACES = ["chop", "leftovers", "frozen"];

export function foresee(state, queue) {
  const table = {
    /** The game in hand, or null where undos have made even that unknown. */
    game: state.game,
    /** Null until the phone is told whom a queue has brought in. */
    seats: state.seats,
    /** The last seats that were known, for as long as `seats` are not. */
    seatsBefore: state.seats,
    /** Those seated or waiting. */
    everyone: [...state.seats, ...state.waiting],
    extras: state.extras,
    /** The game before, while it can still be added to. */
    ended: state.ended && { ...state.ended, game: state.game - 1 },
    /** Whether `state` describes this game, but for its waiting taps. */
    described: true,
    /** The waiting result that hands on to this game, winner first. */
    order: null,
    taps: [],
    undone: 0,
  };
  for (const tap of standing(queue)) (isUndo(tap) ? undo : follow)(table, tap, state);
  const duties = table.described ? [] : dutiesAfter(table, state);
  const swaps = table.described ? state.swaps : duties.filter((duty) => duty.count);
  const played = table.taps.some((tap) => tap.kind === "play" || !tap.kind);
  return {
    ...table,
    duties,
    played,
    swaps: played ? [] : swaps.slice(table.taps.filter((tap) => tap.kind === "gift").length),
    settled: table.described ? state.result : { first: [], last: [] },
  };
}

function undo(table, _tap, state) {
  table.undone += 1;
  if (table.undone > 1) {
    Object.assign(table, { game: null, ended: null, described: false });
  } else if (state.undo_reopens) {
    const { game, seats, extras } = table.ended;
    Object.assign(table, { game, seats, extras: unbarred(extras), ended: null, described: false });
  } else if (table.ended) {
    table.ended = { ...table.ended, extras: unbarred(table.ended.extras) };
  }
}

function follow(table, tap, state) {
  if (tap.latecomer) return seatLatecomer(table, tap, state);
  if (tap.game && tap.game < table.game) return addToEnded(table, tap);
  if (tap.game > table.game || (!tap.kind && /^game\b/i.test(tap.line) && !table.ended)) nextGame(table, {}, state);
  if (tap.game || tap.cards) table.ended = null;
  if (tap.game) table.game = tap.game;
  if (tap.seats) table.seats = tap.seats;
  table.taps = [...table.taps, tap];
  table.extras = noting(table.extras, tap);
  if (endsGame(tap)) nextGame(table, tap, state);
}

function seatLatecomer(table, { latecomer, leaves }, state) {
  const replaced = (players) => players?.map((player) => (player.name === leaves ? latecomer : player));
  const others = table.everyone.filter(({ name }) => name !== latecomer.name);
  table.everyone = state.waiting.length ? [...others, latecomer] : replaced(table.everyone);
  Object.assign(table, { seats: replaced(table.seats), described: false });
}

function addToEnded(table, tap) {
  if (table.ended?.game !== tap.game) return;
  table.ended = { ...table.ended, extras: { ...noting(table.ended.extras, tap), likely: {} } };
  // Either can change who deals.
  if (["void", "frozen"].includes(tap.offer)) Object.assign(table, { described: false, order: null });
}

function nextGame(table, ending, state) {
  const { game, seats, extras } = table;
  const barred = ending.kind === "result" ? [] : NEED_PLACES;
  Object.assign(table, {
    ended: game && seats && { game, seats, extras: { ...unbarred(extras), barred } },
    game: game && game + 1,
    seats: state.waiting.length ? null : table.everyone,
    seatsBefore: seats ?? table.seatsBefore,
    extras: { ...unbarred(state.extras), noted: [] },
    described: false,
    order: ending.places ?? null,
    taps: [],
  });
}

const unbarred = (extras) => ({ ...extras, barred: [], likely: {}, urged: [] });

const noting = (extras, tap) => (tap.noted ? { ...extras, noted: [...extras.noted, { said: tap.said, chop: tap.chop }] } : extras);

/** The server's sentences, with names in their places. Nothing is asked of somebody who has left. */
function dutiesAfter({ order, seats }, state) {
  if (!order || !seats) return [];
  return state.handover
    .filter(({ places }) => places.every((place) => seats.some(({ name }) => name === order[place])))
    .map(({ said, places, cards }) => ({ prompt: fill(said, order), count: cards, giver: order[places[0]], receiver: order[places[1]] }));
}
