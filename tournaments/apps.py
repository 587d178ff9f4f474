from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from replays import formats
        from replays.store.roster import LogRoster
        from tournaments.common import currencies
        from tournaments.players.matching import are_two_players

        LogRoster.club_has_both = are_two_players
        formats.use_currencies(currencies.look_up)
