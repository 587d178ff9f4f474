// A round's clock. The server says how long is left, since a phone's own clock may be minutes out.

export function showTimeLeft(clock, endsAt, whenOver) {
  const seconds = Math.ceil((endsAt - Date.now()) / 1000);
  const text = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  clock.textContent = seconds > 0 ? text : whenOver;
}
