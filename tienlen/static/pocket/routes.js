// Which page shows each address, and what that page asks the core first. An evening's addresses are the site's.

const EVENING = "/sessions/[\\w-]+/";
const GAME = `${EVENING}games/\\d+/`;

/** `asks` is relative to the address. */
const ROUTES = [
  ["/", { page: "home" }],
  ["/sessions/new/", { page: "start" }],
  ["/rename/", { page: "rename" }],
  [`${EVENING}record/`, { page: "recorder", isOwn: true }],
  [`${EVENING}end/`, { page: "end", isOwn: true }],
  [`${EVENING}delete/`, { page: "delete", isOwn: true }],
  [`${EVENING}share/`, { page: "share", isOwn: true }],
  [`${EVENING}(seats|table)/`, { page: "table", asks: "", isOwn: true }],
  [`${EVENING}settle/`, { page: "settle", asks: "", isOwn: true }],
  [`${GAME}correct/`, { page: "correct", asks: "", isOwn: true }],
  [`(${EVENING}|${GAME})audit/`, { page: "audit", asks: "" }],
  [GAME, { page: "viewer", asks: "positions/" }],
  [EVENING, { page: "evening", asks: "" }],
];

export const routeOf = (path) => ROUTES.find(([pattern]) => new RegExp(`^${pattern}$`).test(path))?.[1];
