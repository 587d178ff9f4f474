import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import replays.fields
import tournaments.models.tournaments


class Migration(migrations.Migration):
    dependencies = [
        ("replays", "0003_merged_labels"),
        ("tournaments", "0012_tally_again"),
    ]

    operations = [
        migrations.CreateModel(
            name="EventWeight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("weight", replays.fields.AmountField()),
            ],
        ),
        migrations.CreateModel(
            name="ReviewCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=tournaments.models.tournaments.new_secret,
                        max_length=40,
                        unique=True,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("contact", models.CharField(blank=True, max_length=200)),
                ("team", models.CharField(blank=True, max_length=60)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("placed", "Placed"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("placed_at", models.DateTimeField(blank=True, null=True)),
                ("player_secret", models.CharField(blank=True, max_length=40)),
                ("in_doubt", models.BooleanField(default=False)),
                ("confirmed", models.BooleanField(default=False)),
                ("made_player", models.BooleanField(default=False)),
                ("made_entry", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["queued_at", "pk"],
            },
        ),
        migrations.CreateModel(
            name="SignUpPage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=tournaments.models.tournaments.new_secret,
                        max_length=40,
                        unique=True,
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open for sign-up"),
                            ("closed", "Shown, but takes no sign-ups"),
                            ("hidden", "Taken down"),
                        ],
                        default="open",
                        max_length=12,
                    ),
                ),
                ("listed", models.BooleanField(default=True)),
                ("venue", models.CharField(blank=True, max_length=200)),
                ("starts", models.TimeField(blank=True, null=True)),
                ("ends", models.TimeField(blank=True, null=True)),
                ("details", models.TextField(blank=True)),
                ("cap", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("asks_team", models.BooleanField(default=False)),
                ("confirms_everybody", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Split",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deal", models.FloatField()),
                ("play", models.FloatField()),
            ],
        ),
        migrations.RemoveField(
            model_name="review",
            name="job",
        ),
        migrations.AddField(
            model_name="club",
            name="ratings_shared",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="came_as_substitute",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="team",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="review",
            name="percent",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="review",
            name="wanted",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "No"), (1, "Unasked"), (2, "With Others"), (3, "By Itself")],
                db_default=0,
                db_index=True,
                default=0,
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="minimum_games",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="season",
            name="revision",
            field=models.PositiveIntegerField(default=tournaments.models.tournaments.new_seed),
        ),
        migrations.AddField(
            model_name="season",
            name="shared",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="bye",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="match",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="match",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="follows",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="standings_hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="table_size",
            field=models.PositiveSmallIntegerField(default=4),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="remainder",
            field=models.CharField(
                choices=[
                    ("threes", "Some tables have an empty seat"),
                    ("sit_outs", "Players take turns to sit out"),
                ],
                default="threes",
                max_length=12,
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(("minimum_games__gte", 1)), name="a_night_needs_a_game"
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("table_size__range", (2, 4))), name="a_table_seats_two_to_four"
            ),
        ),
        migrations.AddField(
            model_name="eventweight",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="weights",
                to="tournaments.season",
            ),
        ),
        migrations.AddField(
            model_name="eventweight",
            name="session",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tournaments.session",
            ),
        ),
        migrations.AddField(
            model_name="eventweight",
            name="tournament",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="reviewcheck",
            name="session",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="review_check",
                to="tournaments.session",
            ),
        ),
        migrations.AddField(
            model_name="signup",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="sign_ups",
                to="tournaments.player",
            ),
        ),
        migrations.AddField(
            model_name="signuppage",
            name="tournament",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sign_up_page",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="signup",
            name="page",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sign_ups",
                to="tournaments.signuppage",
            ),
        ),
        migrations.AddField(
            model_name="split",
            name="participant",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="splits",
                to="replays.participant",
            ),
        ),
        migrations.AddField(
            model_name="split",
            name="review",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="splits",
                to="tournaments.review",
            ),
        ),
        migrations.AddConstraint(
            model_name="eventweight",
            constraint=models.UniqueConstraint(
                fields=("season", "tournament"), name="one_weight_per_cup"
            ),
        ),
        migrations.AddConstraint(
            model_name="eventweight",
            constraint=models.UniqueConstraint(
                fields=("season", "session"), name="one_weight_per_night"
            ),
        ),
        migrations.AddConstraint(
            model_name="eventweight",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("session__isnull", False), ("tournament", None)),
                    models.Q(("session", None), ("tournament__isnull", False)),
                    _connector="OR",
                ),
                name="a_weight_is_of_one_event",
            ),
        ),
        migrations.AddConstraint(
            model_name="eventweight",
            constraint=models.CheckConstraint(
                condition=models.Q(("weight__gt", 0)), name="a_weight_is_positive"
            ),
        ),
        migrations.AddConstraint(
            model_name="signup",
            constraint=models.CheckConstraint(
                condition=models.Q(("in_doubt", False), ("player", None), _connector="OR"),
                name="a_name_in_doubt_is_nobody_yet",
            ),
        ),
        migrations.AddConstraint(
            model_name="split",
            constraint=models.UniqueConstraint(
                fields=("review", "participant"), name="one_split_per_player"
            ),
        ),
    ]
