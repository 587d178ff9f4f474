"""Apart from the data, since PostgreSQL alters no table that has checks pending."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_fill_rounds_and_tables")]

    operations = [
        migrations.RemoveField(
            model_name="table",
            name="dispute",
        ),
        migrations.RemoveField(
            model_name="table",
            name="disputed_by",
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "ended"), _negated=True),
                fields=("tournament",),
                name="one_round_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("clock_started_at", None),
                        ("ended_at", None),
                        ("published_at", None),
                        ("status", "draft"),
                    ),
                    models.Q(
                        ("ended_at", None), ("published_at__isnull", False), ("status", "in_play")
                    ),
                    models.Q(
                        ("ended_at__isnull", False),
                        ("published_at__isnull", False),
                        ("status", "ended"),
                    ),
                    _connector="OR",
                ),
                name="a_rounds_times_fit_its_status",
            ),
        ),
    ]
