from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_round_constraints"),
    ]

    operations = [
        migrations.AddField(
            model_name="official",
            name="browser_salt",
            field=models.CharField(blank=True, default="", max_length=20),
        ),
    ]
