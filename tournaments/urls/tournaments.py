from django.urls import URLPattern, URLResolver, include, path

from tournaments.views.hall import day, entries, links, printouts, rounds, setup, tables

_table = [
    path("", tables.table_page, name="round-table"),
    path("extra-time/", tables.extra_time, name="extra-time"),
    path("accept/", tables.accept, name="accept-results"),
    path("move-change/", tables.move_change, name="move-change"),
    path("card/", tables.replace_card, name="replace-card"),
]
_round: list[URLPattern | URLResolver] = [
    path("", rounds.round_page, name="round"),
    path("publish/", rounds.publish, name="publish-round"),
    path("take-back/", rounds.take_back, name="take-back-round"),
    path("clock/", rounds.start_clock, name="start-clock"),
    path("end/", rounds.end, name="end-round"),
    path("seating/", printouts.seating_list, name="seating-list"),
    path("sheets/", printouts.score_sheets, name="score-sheets"),
    path("tables/<int:table>/", include(_table)),
]
_entry = [
    path("", entries.entry_page, name="entry"),
    path("check-in/", entries.check_in, name="check-in"),
    path("undo-check-in/", entries.undo_check_in, name="undo-check-in"),
    path("withdraw/", entries.withdraw, name="withdraw"),
    path("substitute/", entries.substitute, name="substitute"),
    path("seat/", entries.seat, name="seat-latecomer"),
    path("change/", entries.change, name="change-entry"),
    path("apart/", entries.keep_apart, name="keep-apart"),
    path("penalties/", entries.penalise, name="penalise"),
    path("penalties/<int:penalty>/lift/", entries.lift_penalty, name="lift-penalty"),
]
_tournament: list[URLPattern | URLResolver] = [
    path("", day.today, name="tournament"),
    path("screen/", day.screen, name="screen"),
    path("standings/", day.standings, name="standings"),
    path("standings.csv", day.standings_file, {"kind": "csv"}, name="standings-csv"),
    path("standings.xlsx", day.standings_file, {"kind": "xlsx"}, name="standings-xlsx"),
    path("games.tln", day.games_file, name="tournament-games"),
    path("settings/", setup.settings, name="tournament-settings"),
    path("stages/", setup.stages, name="stages"),
    path("finish/", setup.finish, name="finish-tournament"),
    path("reopen/", setup.reopen, name="reopen-tournament"),
    path("delete/", setup.delete, name="delete-tournament"),
    path("draw/", rounds.draw, name="draw"),
    path("cards/", printouts.table_cards, name="table-cards"),
    path("slips/", printouts.player_slips, name="player-slips"),
    path("door/", printouts.door_poster, name="door-poster"),
    path("players/", entries.entry_list, name="entries"),
    path("players/check-in/", entries.check_everybody_in, name="check-everybody-in"),
    path("players/<int:pk>/", include(_entry)),
    path("rounds/<int:number>/", include(_round)),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("tournaments/new/", setup.new_tournament, name="new-tournament"),
    path("tournaments/<int:tournament_id>/", include(_tournament)),
    path("t/<slug:secret>/card/", links.table_card, name="table-card"),
    path("t/<slug:secret>/door/", links.door, name="door"),
    path("p/<slug:secret>/", links.own_page, name="own-page"),
    path("p/<slug:secret>/seats/<int:seat>/", links.answer_for_table, name="answer-for-table"),
]
