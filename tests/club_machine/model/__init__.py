"""The club as docs/organising.md and docs/money.md describe it. Entrants go by entry id."""
