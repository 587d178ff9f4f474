import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0012_tally_again"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="ratings_shared",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="team",
            field=models.CharField(blank=True, max_length=60),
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
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("table_size__range", (2, 4))), name="a_table_seats_two_to_four"
            ),
        ),
    ]
