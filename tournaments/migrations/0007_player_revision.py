from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_allocations"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="revision",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
