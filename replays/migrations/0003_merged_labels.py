from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("replays", "0002_scores_in_points")]

    operations = [
        migrations.AddField(
            model_name="log", name="merged", field=models.TextField(blank=True, default="")
        )
    ]
